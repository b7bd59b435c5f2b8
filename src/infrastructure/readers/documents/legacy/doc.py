"""Word 97 to 2003, as [MS-DOC] describes it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.conservation import Evidence
from .....domain.reading.content.ledger import Ledger
from ...input_file import InputFile
from ...refusals import encrypted
from ..converted.compound import open_compound, second_reading, summarised
from ..docx.body import WordFile, read_body
from . import doc_tables
from .doc_tables import Formatting, Properties, plex, whole
from .story import Story

_FIRST_VERSION, _IS_ENCRYPTED, _SECOND_TABLE, _IS_NARROW = 0xC0, 0x100, 0x200, 1 << 30
_STORIES = ("body", "footnote", "margins", "macros", "comment", "endnote", "boxes", "margin boxes")
# Places in the header's list of structures.
_STYLES, _MARGINS, _RUNS, _PARAGRAPHS, _FONTS, _PIECES, _AUTHORS = 1, 11, 12, 13, 15, 33, 36
_LISTS, _LIST_USES = 73, 74
_NOTES = {"footnote": (2, 2), "comment": (4, 30), "endnote": (46, 2)}
"""For each kind, the place of its references, which its texts follow, and their size."""
_IN_TABLE, _ENDS_ROW, _IS_HEADER, _SYMBOL, _DATA, _IS_OBJECT, _LARGE = (
    *(0x2416, 0x2417, 0x3404, 0x6A09, 0x6A03, 0x080A, 0x6646),
)
_TOKEN = re.compile(r"[^\x00-\x1f]+|.", re.DOTALL)
_CHARACTERS = {"\t": "tab", "\v": "br", "\x0e": "br", "\x1e": "noBreakHyphen"}
_DEEPEST_FIELD = 100


def read(file: InputFile) -> Document:
    """The file as a Word document."""
    ledger = Ledger()
    with open_compound(file, "DOC") as stream:
        parts = read_body(_Translator(stream, ledger).word_file(), ledger)
    return summarised(ledger.close(parts, "doc"), file)


def own_text(file: InputFile) -> Evidence:
    """The text as another program reads it."""
    return second_reading(file, "doc")


class _Translator:
    def __init__(self, stream: Callable[[str], bytes], ledger: Ledger) -> None:
        self._ledger = ledger
        self._main, self._data = stream("WordDocument"), stream("Data")
        flags = whole(self._main, 10, 2)
        if flags & _IS_ENCRYPTED:
            raise encrypted()
        if 0 < whole(self._main, 2, 2) < _FIRST_VERSION:
            raise InputError(
                "is from Word 95 or earlier. Open it and save it as DOCX.", "unsupported"
            )
        self._table = stream("1Table" if flags & _SECOND_TABLE else "0Table")
        self._fonts = doc_tables.font_names(self._structure(_FONTS))
        self._runs = Formatting(self._main, self._structure(_RUNS), of_paragraphs=False)
        self._paragraphs = Formatting(self._main, self._structure(_PARAGRAPHS), of_paragraphs=True)
        pieces, position = self._structure(_PIECES), 0
        while pieces[position] == 1:
            position += 3 + whole(pieces, position + 1, 2)
        self._piece_starts, self._pieces = plex(pieces[position + 5 :], 8)
        self._room = 2 * len(self._main)
        self._references: dict[int, str] = {}

    def word_file(self) -> WordFile:
        ends = accumulate((whole(self._main, 0x4C + 4 * n) for n in range(8)), initial=0)
        spans = dict(zip(_STORIES, pairwise(ends), strict=True))
        notes = {}
        for kind, (place, size) in _NOTES.items():
            places, entries = plex(self._structure(place), size)
            texts = self._stories(spans[kind][0], place + 1)
            for at, entry, note in zip(places, entries, texts, strict=False):
                self._references[at], notes[kind, str(at)] = kind, note
                note.set("author", self._author(whole(entry, 20, 2)))
        # After six separators, each section has three headers and three footers.
        margins = [
            ("header" if index % 6 in (0, 1, 4) else "footer", story)
            for index, story in enumerate(self._stories(spans["margins"][0], _MARGINS)[6:-1])
        ]
        body = self._story(*spans["body"])
        body.extend(self._story(*spans["boxes"]))
        margins.append(("header", self._story(*spans["margin boxes"])))
        lists = whole(self._main, 0x9A + 8 * _LISTS)
        return WordFile(
            body,
            doc_tables.styles(self._structure(_STYLES), self._fonts),
            doc_tables.numbering(self._table, lists, self._structure(_LIST_USES)),
            notes,
            margins,
        )

    def _structure(self, place: int) -> bytes:
        start = whole(self._main, 0x9A + 8 * place)
        return self._table[start : start + whole(self._main, 0x9E + 8 * place)]

    def _author(self, index: int) -> str:
        names, position = self._structure(_AUTHORS), 0
        for _ in range(min(index, len(names))):
            position += 2 + 2 * whole(names, position, 2)
        name = names[position + 2 : position + 2 + 2 * whole(names, position, 2)]
        return name.decode("utf-16-le", "replace")

    def _stories(self, origin: int, place: int) -> list[Element]:
        starts = plex(self._structure(place), 0)[0]
        return [self._story(origin + start, origin + end) for start, end in pairwise(starts)]

    def _tokens(self, position: int, end: int) -> Iterator[tuple[str, int, int, Properties]]:
        """Runs of text and single marks, each with its position, offset and properties."""
        while position < min(end, self._piece_starts[-1]):
            index = bisect_right(self._piece_starts, position) - 1
            stored = whole(self._pieces[index], 2)
            width, first = (1, (stored - _IS_NARROW) // 2) if stored & _IS_NARROW else (2, stored)
            offset = first + width * (position - self._piece_starts[index])
            found, limit = self._runs.at(offset)
            count = min(end, self._piece_starts[index + 1]) - position
            count = max(min(count, (limit - offset) // width if limit else count), 1)
            data = self._main[offset : offset + width * count]
            self._room -= count
            if self._room < 0 or not data:
                raise ValueError("the pieces are not in the file")
            at = 0
            for token in _TOKEN.findall(
                data.decode("cp1252" if width == 1 else "utf-16-le", "replace")
            ):
                yield token, position + at, offset + width * at, found
                at += len(token.encode("utf-16-le")) // 2
            position += count

    def _story(self, start: int, end: int) -> Element:
        story = Story("story")
        fields: list[list[str] | None] = []
        """The instruction of each open field, or `None` once its result has begun."""
        for token, position, offset, found in self._tokens(start, end):
            instruction = next((field for field in fields[-_DEEPEST_FIELD:] if field), None)
            if token == "\x13":
                fields.append([""])
            elif token in "\x14\x15" and fields:
                story.field("".join(fields.pop() or ()), has_result=token == "\x14")
                fields += [None] * (token == "\x14")
            elif token in "\r\x07\f":
                self._end(story, token, offset)
            elif instruction:
                instruction.append(token)
                if token == "\x01" and _DATA in found:
                    self._form_field(story, whole(found[_DATA]))
            else:
                self._add(story, token, position, found)
        return story.close()

    def _add(self, story: Story, token: str, position: int, found: Properties) -> None:
        settings = doc_tables.settings(found, self._fonts)
        if kind := self._references.get(position):
            story.run(settings, f"{kind}Reference", id=str(position))
            self._ledger.account_for(token)
        elif (symbol := found.get(_SYMBOL)) and whole(symbol, 0, 2) < len(self._fonts):
            self._ledger.account_for(token)
            for _ in token:
                font, code = self._fonts[whole(symbol, 0, 2)], whole(symbol, 2, 2)
                story.run(settings, "sym", font=font, char=f"{code:X}")
        elif token in _CHARACTERS:
            story.run(settings, _CHARACTERS[token])
        elif token == "\x01" and _IS_OBJECT in found:
            self._ledger.warn("an embedded object, such as an equation or a chart, was not read")
        elif token >= " ":
            story.text(token, settings)

    def _form_field(self, story: Story, offset: int) -> None:
        data = self._data[offset + 0x44 : offset + 0x200]
        state, kind = divmod(whole(data, 4, 1) & 0x7F, 4)
        if data.startswith(b"\xff" * 4) and kind == 1:
            default = whole(data, 14 + 2 * whole(data, 10, 2), 2)
            story.check_box(is_checked=bool(state if state < 2 else default))

    def _end(self, story: Story, mark: str, offset: int) -> None:
        found = self._paragraphs.at(offset)[0]
        if large := found.get(_LARGE):
            start = whole(large) + 2
            found |= doc_tables.properties(self._data[start:][: whole(self._data, start - 2, 2)])
        settings = doc_tables.settings(found, self._fonts)
        if mark != "\x07":
            story.end_paragraph(settings, in_table=found.get(_IN_TABLE) == b"\1")
        elif found.get(_ENDS_ROW) == b"\1":
            story.end_row(doc_tables.boxes(found), is_header=found.get(_IS_HEADER) == b"\1")
        else:
            story.end_cell(settings)
