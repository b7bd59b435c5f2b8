"""Word 97 to 2003, as [MS-DOC] describes it. The file is translated into a DOCX's elements."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, cycle, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.conservation import Evidence
from .....domain.reading.content.ledger import Ledger
from ...input_file import InputFile
from ...refusals import encrypted
from ..converted.compound import open_compound, second_reading, summarised
from ..docx.body import WordFile, read_body
from . import doc_formatting as formatting
from .doc_bytes import Properties, read_properties, read_ranges, read_string, read_unsigned
from .doc_formatting import Formatting
from .text_builder import TextBuilder

# Offsets in the file's header, and what is found there.
_VERSION_AT, _FLAGS_AT, _TEXT_LENGTHS_AT, _STRUCTURES_AT = 0x02, 0x0A, 0x4C, 0x9A
_WORD_97 = 0xC0
_IS_ENCRYPTED, _USES_SECOND_TABLE = 0x100, 0x200
_TEXTS = ("body", "footnote", "margins", "macros", "comment", "endnote", "boxes", "margin boxes")
"""The kinds of text, in the order in which they are stored."""

# Indexes in the header's list of structures.
_STYLES, _MARGINS, _CHARACTER_FORMATS, _PARAGRAPH_FORMATS, _FONTS = 1, 11, 12, 13, 15
_PIECES, _AUTHORS, _LISTS, _LIST_USES = 33, 36, 73, 74
_NOTES = {"footnote": (2, 2), "comment": (4, 30), "endnote": (46, 2)}
"""For each kind of note, the index of its references and the size of one. Its texts come next."""

# The codes of properties.
_IN_TABLE, _ENDS_ROW, _IS_HEADER_ROW, _MORE_PROPERTIES = 0x2416, 0x2417, 0x3404, 0x6646
_SYMBOL, _DATA_OFFSET, _IS_OBJECT = 0x6A09, 0x6A03, 0x080A

# Control characters in the text.
_PLACEHOLDER, _CELL_END = "\x01", "\x07"
_FIELD_START, _FIELD_RESULT, _FIELD_END = "\x13", "\x14", "\x15"
_PARAGRAPH_ENDS = ("\r", "\f", _CELL_END)
_ELEMENTS = {"\t": "tab", "\v": "br", "\x0e": "br", "\x1e": "noBreakHyphen"}
_TEXT_OR_CONTROL = re.compile(r"[^\x00-\x1f]+|.", re.DOTALL)

_HAS_ONE_BYTE_CHARACTERS = 1 << 30
_AUTHOR_INDEX_AT = 20
_SEPARATORS = 6
_MARGINS_OF_A_SECTION = ("header", "header", "footer", "footer", "header", "footer")
_FORM_FIELD_AT, _FORM_FIELD_END, _CHECK_BOX = 0x44, 0x200, 1
_DEEPEST_FIELD = 100


def read(file: InputFile) -> Document:
    """The file as a Word document."""
    ledger = Ledger()
    with open_compound(file, "DOC") as stream:
        parts = read_body(_DocTranslator(stream, ledger).word_file(), ledger)
    return summarised(ledger.close(parts, "doc"), file)


def own_text(file: InputFile) -> Evidence:
    """The text as another program reads it."""
    return second_reading(file, "doc")


class _Fragment(NamedTuple):
    """Text that is set alike, or one control character."""

    text: str
    position: int
    """Where it starts in the document, in characters."""
    offset: int
    """Where it starts in the file, in bytes."""
    properties: Properties


class _DocTranslator:
    """Reads a file's streams, and gives what a DOCX with the same content would hold."""

    def __init__(self, stream: Callable[[str], bytes], ledger: Ledger) -> None:
        self._ledger = ledger
        self._main, self._data = stream("WordDocument"), stream("Data")
        flags = read_unsigned(self._main, _FLAGS_AT, size=2)
        if flags & _IS_ENCRYPTED:
            raise encrypted()
        if 0 < read_unsigned(self._main, _VERSION_AT, size=2) < _WORD_97:
            raise InputError(
                "is from Word 95 or earlier. Open it and save it as DOCX.", "unsupported"
            )
        self._table = stream("1Table" if flags & _USES_SECOND_TABLE else "0Table")
        self._fonts = formatting.font_names(self._structure(_FONTS))
        self._characters = Formatting(
            self._main, self._structure(_CHARACTER_FORMATS), of_paragraphs=False
        )
        self._paragraphs = Formatting(
            self._main, self._structure(_PARAGRAPH_FORMATS), of_paragraphs=True
        )
        self._piece_starts, self._pieces = _read_pieces(self._structure(_PIECES))
        # Pieces may overlap, so a small damaged file could otherwise yield endless text.
        self._characters_left = 2 * len(self._main)
        self._note_kinds: dict[int, str] = {}
        """For each position that refers to a note, the note's kind."""

    def word_file(self) -> WordFile:
        """The body, styles, lists, notes, headers and footers."""
        lengths = (read_unsigned(self._main, _TEXT_LENGTHS_AT + 4 * n) for n in range(len(_TEXTS)))
        bounds = list(accumulate(lengths, initial=0))
        starts = dict(zip(_TEXTS, bounds, strict=False))
        ranges = dict(zip(_TEXTS, pairwise(bounds), strict=True))
        notes = self._notes(starts)
        # The separators of notes come first, and an empty text comes last.
        of_sections = self._texts(starts["margins"], _MARGINS)[_SEPARATORS:-1]
        margins = list(zip(cycle(_MARGINS_OF_A_SECTION), of_sections))
        body = self._text(*ranges["body"])
        body.extend(self._text(*ranges["boxes"]))
        margins.append(("header", self._text(*ranges["margin boxes"])))
        styles = formatting.styles(self._structure(_STYLES), self._fonts)
        lists_at, _ = self._locate(_LISTS)
        numbering = formatting.numbering(self._table, lists_at, self._structure(_LIST_USES))
        return WordFile(body, styles, numbering, notes, margins)

    def _locate(self, index: int) -> tuple[int, int]:
        """The offset and the size of a structure in the table stream."""
        entry = _STRUCTURES_AT + 8 * index
        return read_unsigned(self._main, entry), read_unsigned(self._main, entry + 4)

    def _structure(self, index: int) -> bytes:
        start, size = self._locate(index)
        return self._table[start : start + size]

    def _notes(self, starts: dict[str, int]) -> dict[tuple[str, str], Element]:
        """Footnotes, comments and endnotes, by their kind and the position of their reference."""
        notes = {}
        for kind, (index, entry_size) in _NOTES.items():
            positions, entries = read_ranges(self._structure(index), entry_size)
            texts = self._texts(starts[kind], index + 1)
            for position, entry, note in zip(positions, entries, texts, strict=False):
                note.set("author", self._author(read_unsigned(entry, _AUTHOR_INDEX_AT, size=2)))
                self._note_kinds[position] = kind
                notes[kind, str(position)] = note
        return notes

    def _author(self, index: int) -> str:
        names = self._structure(_AUTHORS)
        name, position = read_string(names, 0)
        for _ in range(min(index, len(names))):
            name, position = read_string(names, position)
        return name

    def _texts(self, origin: int, index: int) -> list[Element]:
        """The texts whose starts, counted from `origin`, are listed in a structure."""
        starts, _ = read_ranges(self._structure(index), entry_size=0)
        return [self._text(origin + start, origin + end) for start, end in pairwise(starts)]

    def _fragments(self, position: int, end: int) -> Iterator[_Fragment]:
        """The text between two positions, gathered from the pieces in which it is stored."""
        while position < min(end, self._piece_starts[-1]):
            index = bisect_right(self._piece_starts, position) - 1
            piece_offset, width = _offset_and_width(self._pieces[index])
            offset = piece_offset + width * (position - self._piece_starts[index])
            properties, properties_end = self._characters.at(offset)
            count = min(end, self._piece_starts[index + 1]) - position
            if properties_end:
                count = min(count, (properties_end - offset) // width)
            count = max(count, 1)
            data = self._main[offset : offset + width * count]
            self._characters_left -= count
            if self._characters_left < 0 or not data:
                raise ValueError("the pieces are not in the file")
            decoded, at = data.decode("cp1252" if width == 1 else "utf-16-le", "replace"), 0
            for text in _TEXT_OR_CONTROL.findall(decoded):
                yield _Fragment(text, position + at, offset + width * at, properties)
                at += len(text.encode("utf-16-le")) // 2
            position += count

    def _text(self, start: int, end: int) -> Element:
        """The paragraphs and tables between two positions."""
        builder = TextBuilder("text")
        # The instruction of each open field, or `None` once its result has begun.
        fields: list[list[str] | None] = []
        for fragment in self._fragments(start, end):
            text = fragment.text
            instruction = next((field for field in fields[-_DEEPEST_FIELD:] if field), None)
            if text == _FIELD_START:
                fields.append([""])
            elif text in (_FIELD_RESULT, _FIELD_END) and fields:
                builder.field("".join(fields.pop() or ()), has_result=text == _FIELD_RESULT)
                if text == _FIELD_RESULT:
                    fields.append(None)
            elif text in _PARAGRAPH_ENDS:
                self._end_paragraph(builder, fragment)
            elif instruction:
                instruction.append(text)
                if text == _PLACEHOLDER and _DATA_OFFSET in fragment.properties:
                    self._add_form_field(builder, read_unsigned(fragment.properties[_DATA_OFFSET]))
            else:
                self._add(builder, fragment)
        return builder.close()

    def _add(self, builder: TextBuilder, fragment: _Fragment) -> None:
        """Add text, or what a character stands for: a note's mark, a symbol or a break."""
        text, position, _, properties = fragment
        settings = formatting.settings(properties, self._fonts)
        symbol = properties.get(_SYMBOL, b"")
        font, code = read_unsigned(symbol, 0, size=2), read_unsigned(symbol, 2, size=2)
        if kind := self._note_kinds.get(position):
            builder.run(settings, f"{kind}Reference", id=str(position))
            self._ledger.account_for(text)
        elif symbol and font < len(self._fonts):
            self._ledger.account_for(text)
            for _ in text:
                builder.run(settings, "sym", font=self._fonts[font], char=f"{code:X}")
        elif text in _ELEMENTS:
            builder.run(settings, _ELEMENTS[text])
        elif text == _PLACEHOLDER and _IS_OBJECT in properties:
            self._ledger.warn("an embedded object, such as an equation or a chart, was not read")
        elif text >= " ":
            builder.text(text, settings)

    def _add_form_field(self, builder: TextBuilder, offset: int) -> None:
        """Add the state of the field at `offset` in the data stream, if it is a check box."""
        data = self._data[offset + _FORM_FIELD_AT : offset + _FORM_FIELD_END]
        state, kind = divmod(read_unsigned(data, 4, size=1) & 0x7F, 4)
        if data.startswith(b"\xff" * 4) and kind == _CHECK_BOX:
            _, name_end = read_string(data, 10)
            default = read_unsigned(data, name_end + 2, size=2)
            builder.check_box(is_checked=bool(state if state in (0, 1) else default))

    def _end_paragraph(self, builder: TextBuilder, mark: _Fragment) -> None:
        """End a paragraph, a cell or a row, as `mark` and its properties say."""
        properties, _ = self._paragraphs.at(mark.offset)
        if pointer := properties.get(_MORE_PROPERTIES):
            offset = read_unsigned(pointer)
            start, size = offset + 2, read_unsigned(self._data, offset, size=2)
            properties |= read_properties(self._data[start : start + size])
        settings = formatting.settings(properties, self._fonts)
        if mark.text != _CELL_END:
            builder.end_paragraph(settings, in_table=properties.get(_IN_TABLE) == b"\1")
        elif properties.get(_ENDS_ROW) == b"\1":
            is_header = properties.get(_IS_HEADER_ROW) == b"\1"
            builder.end_row(formatting.cell_edges(properties), is_header=is_header)
        else:
            builder.end_cell(settings)


def _read_pieces(data: bytes) -> tuple[list[int], list[bytes]]:
    """The position at which each piece of the text starts, and the pieces' entries."""
    position = 0
    while data[position] == 1:  # Lists of properties come first, each after its length.
        position += 3 + read_unsigned(data, position + 1, size=2)
    return read_ranges(data[position + 5 :], entry_size=8)


def _offset_and_width(piece: bytes) -> tuple[int, int]:
    """Where a piece's text is in the file, and how many bytes a character takes."""
    stored = read_unsigned(piece, 2)
    if stored & _HAS_ONE_BYTE_CHARACTERS:
        return (stored - _HAS_ONE_BYTE_CHARACTERS) // 2, 1
    return stored, 2
