"""Rich Text Format."""

import re
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element, SubElement

from attrs import define, evolve, field

from .....domain.model.document import Document
from .....domain.reading.content.conservation import Evidence
from .....domain.reading.content.ledger import Ledger
from ...charsets import labelled
from ...input_file import InputFile
from ...refusals import MOST_LEVELS, damaged, too_deep
from ..converted.compound import second_reading
from ..converted.metadata import described
from ..docx.body import WordFile, read_body
from . import rtf_words as words
from .rtf_tokens import tokens
from .text_builder import CellEdge, TextBuilder, with_settings

_WESTERN_FONT, _DEFAULT_FONT = re.compile(rb"\\fcharset0(?!\d)"), re.compile(rb"\\fcharset1(?!\d)")
_CODE_PAGE = re.compile(rb"\\ansicpg\d+")


def read(file: InputFile) -> Document:
    """The file as rich text."""
    if file.kind != "rtf":
        raise damaged("RTF")
    ledger = Ledger()
    translator = _RtfTranslator(ledger)
    try:
        parts = read_body(translator.word_file(file.data), ledger)
    except RecursionError:
        raise too_deep("Save it as DOCX.") from None
    return described(ledger.close(parts, "rtf"), translator.properties())


def own_text(file: InputFile) -> Evidence:
    """The text as another program reads it."""
    data = file.data
    # That program reads a Western font in the file's code page, which other fonts do not need.
    if _WESTERN_FONT.search(data) and not _DEFAULT_FONT.search(data):
        data = _CODE_PAGE.sub(rb"\\ansicpg1252", data, count=1)
    return second_reading(InputFile("", data, file.options), "rtf")


@define
class _BraceGroup:
    """What holds between a pair of braces. Its mappings are replaced, never changed."""

    builder: TextBuilder
    run: dict[str, str] = field(factory=dict)
    paragraph: dict[str, str] = field(factory=dict)
    font: int = -1
    place: str = ""
    """The word that opened the group, if its text is gathered apart. `*` if it is skipped."""
    math: Element | None = None
    close: Callable[[], object] | None = None


class _RtfTranslator:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._open = [_BraceGroup(TextBuilder("body"))]
        self._file = WordFile(Element("body"), Element("styles"), Element("numbering"), {}, [])
        defaults = SubElement(SubElement(self._file.styles, "docDefaults"), "rPrDefault")
        with_settings(defaults, "rPr", {"sz": str(words.USUAL_SIZE)})
        self._code_page, self._usual_font = "cp1252", 0
        self._fonts: dict[int, str] = {}
        self._encodings: dict[int, str] = {}
        self._gathered: dict[str, list[str]] = {place: [] for place in words.GATHERED}
        self._edges: list[CellEdge] = []
        self._numbers: dict[str, int] = {}
        """The last number of some words whose meaning comes later."""
        self._merge = ""
        self._created = dict.fromkeys(["yr", "mo", "dy"], 0)

    def word_file(self, data: bytes) -> WordFile:
        before = ""
        for word, number, text in tokens(data, self._encoding):
            group = self._open[-1]
            if word == "{":
                if len(self._open) > MOST_LEVELS:
                    raise too_deep("Save it as DOCX.")
                self._open.append(evolve(group, close=None))
            elif word == "}":
                self._open.pop()
                if group.close:
                    group.close()
                if len(self._open) <= 1:
                    return self._file._replace(body=group.builder.close())
            elif group.place == "*" and word != "ud":
                continue
            elif not word:
                self._text(group, text)
            elif not (before in ("{", "*") and self._enter(group, word, is_optional=before == "*")):
                self._format(group, word, number)
                self._mark(group, word, number)
            before = word or (before if not text else "")
        self._ledger.warn("is cut off. The text so far was read", is_loss=True)
        return self._file._replace(body=self._open[0].builder.close())

    def properties(self) -> dict[str, str]:
        """What the file that was read says of itself."""
        day = "{:04}-{:02}-{:02}".format(*self._created.values())
        return {"title": self._take("title"), "author": self._take("author"), "created": day}

    def _encoding(self) -> str:
        font = self._open[-1].font
        return self._encodings.get(self._usual_font if font < 0 else font, self._code_page)

    def _take(self, place: str) -> str:
        text, self._gathered[place] = "".join(self._gathered[place]), []
        return text

    def _text(self, group: _BraceGroup, text: str) -> None:
        if group.math is not None:
            SubElement(group.math, "t").text = text
            group.math.set("val", text.strip())
        elif not group.place:
            font = {"rFonts": self._fonts.get(group.font, "")} if group.font in self._fonts else {}
            group.builder.text(text, group.run | font)
        else:
            self._gathered[group.place].append(text)
            if group.place == "fonttbl" and ";" in text:
                self._fonts[group.font] = self._take("fonttbl").strip("; ")
            elif group.place == "stylesheet" and ";" in text:
                name = {"name": self._take("stylesheet").strip("; ")}
                style = with_settings(self._file.styles, "style", name)
                style.set("styleId", group.paragraph.get("pStyle", ""))
                with_settings(style, "pPr", group.paragraph)

    def _enter(self, group: _BraceGroup, word: str, *, is_optional: bool) -> bool:
        """Take in the word that opens a group, if it says what the group is."""
        if word in words.GATHERED:
            group.place = word
        elif kind := words.SEPARATE_TEXTS.get(word):
            outer, group.builder, group.run, group.paragraph = (
                group.builder,
                TextBuilder(kind),
                {},
                {},
            )
            group.close = partial(self._place, kind, group.builder, outer)
        elif word == "field":
            group.close = partial(self._end_field, group.builder, group.builder.size)
        elif word == "moMath" or (
            group.math is not None and word[0] == "m" and word != "mmathPict"
        ):
            parent = group.math
            group.math = (
                group.builder.run({}, "oMath") if parent is None else SubElement(parent, word[1:])
            )
        elif word == "objdata":
            self._ledger.warn("an embedded object, such as an equation or a chart, was not read")
            group.place = "*"
        elif word in ("upr", "ud"):  # The same text twice, the second time in Unicode.
            group.place = "*" if word == "upr" else ""
        elif word in words.SKIPPED or (is_optional and word not in words.ENTERED):
            group.place = "*"
        else:
            return False
        return True

    def _place(self, kind: str, builder: TextBuilder, outer: TextBuilder) -> None:
        root = builder.close()
        if kind in ("header", "footer"):
            self._file.margins.append((kind, root))
        elif kind == "txbxContent":
            outer.run({}, kind).extend(root)
        else:
            name = str(len(self._file.notes))
            root.set("author", self._take("atnauthor"))
            self._file.notes[kind, name] = root
            outer.run({}, f"{kind}Reference", id=name)

    def _end_field(self, builder: TextBuilder, size: int) -> None:
        instruction = self._take("fldinst")
        states = [self._numbers.pop(word, None) for word in ("ffres", "ffdefres")]
        if "FORMCHECKBOX" in instruction:
            known = [state for state in states if state in (0, 1)]
            builder.check_box(is_checked=bool(known[0])) if known else builder.text("[?]", {})
        builder.field(instruction, has_result=builder.size > size)

    def _format(self, group: _BraceGroup, word: str, number: int | None) -> None:
        if setting := _run_setting(word, number):
            group.run = group.run | setting
        elif word in words.OF_PARAGRAPH:
            group.paragraph = group.paragraph | {words.OF_PARAGRAPH[word]: str(number or 0)}
        elif word == "plain":
            group.run, group.font = {}, -1
        elif word == "pard":
            group.paragraph = {}
        elif word == "f":
            group.font = number or 0
        elif word == "deff":
            self._usual_font = number or 0
        elif word == "fcharset" and number in words.CODE_PAGES:
            self._encodings[group.font] = words.CODE_PAGES[number]
        elif word == "ansicpg":
            self._code_page = labelled(f"cp{number}") or self._code_page

    def _mark(self, group: _BraceGroup, word: str, number: int | None) -> None:
        if word in words.ENDS_PARAGRAPH and not group.place:
            group.builder.end_paragraph(self._ending(group), in_table="inTable" in group.paragraph)
        elif word == "cell":
            group.builder.end_cell(self._ending(group))
        elif word == "row":
            group.builder.end_row(self._edges, is_header="trhdr" in self._numbers)
        elif word == "trowd":
            self._edges, self._numbers = [], {}
        elif word == "cellx":
            self._edges.append(
                CellEdge((number or 0) - self._numbers.get("trleft", 0), self._merge)
            )
            self._merge = ""
        elif word in words.MERGES:
            self._merge = words.MERGES[word]
        elif word in self._created and group.place == "creatim":
            self._created[word] = number or 0
        elif word in ("trhdr", "trleft", "ffres", "ffdefres"):
            self._numbers[word] = number or 0

    def _ending(self, group: _BraceGroup) -> dict[str, str]:
        """A paragraph's settings, with the number that RTF stores as text in front of an item."""
        listed, older = self._take("listtext").strip(), self._take("pntext").strip()
        self._ledger.account_for(f"{listed} {older}")
        marker = listed or older
        is_bullet = len(marker) == 1 and not marker.isdigit()
        return group.paragraph | ({"marker": "-" if is_bullet else marker} if marker else {})


def _run_setting(word: str, number: int | None) -> dict[str, str]:
    if word in words.SWITCHES:
        return {words.SWITCHES[word]: str(int(number != 0))}
    if word in words.SHIFTS:
        return {"vertAlign": words.SHIFTS[word]}
    if word in words.MOVES:
        rise = words.USUAL_MOVE if number is None else number
        return {"position": str(words.MOVES[word] * rise)}
    return {"sz": str(number or words.USUAL_SIZE)} if word == "fs" else {}
