"""Excel files. A sheet is read row by row, so that it costs what its cells do."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .....domain.content.conservation import OwnText
from .....domain.content.inline import LOWERED, RAISED, STRUCK, Line
from .....domain.content.ledger import Ledger
from .....domain.content.parts import Cell, Part
from .....domain.documents.model import Document
from .....domain.errors import InputError
from ...input_file import InputFile
from ..cell_formats import BUILT_IN, as_shown
from ..converted import drawings, notes
from ..converted.package import Package, linked_part, open_package, targets
from ..converted.xml import all_text, attribute, number, text_nodes
from .sheet import Merge, Rows, merge, sheet, struck

_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ESCAPE = re.compile(r"_x(00[0-7][0-9A-Fa-f])_")
_PRINT_CODE = re.compile(r'&(?:"[^"&]*+"|K\w{6}|\d++|[A-Z])')
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_TRUTH = {"0": "FALSE", "1": "TRUE"}
# Numbers are stored in another form than they are shown, so the check covers texts.
_NOT_TEXT = frozenset(
    [
        "v",
        "f",
        "rPh",
        "extLst",
        "headerFooter",
        "conditionalFormatting",
        "dataValidations",
        "authors",
        "AlternateContent",
    ]
)


def read(file: InputFile) -> Document:
    """The file as a workbook."""
    with open_package(file, "XLSX") as package:
        main, ledger = package.main_part("xl/workbook.xml"), Ledger()
        if main.endswith(".bin"):
            raise InputError("is an XLSB workbook, which chunkfit does not read. Save it as XLSX.")
        book = _Workbook(package, main, ledger)
        return package.document(book.parts(), "xlsx", ledger)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The workbook's strings, and the text of each sheet and its comments."""
    with open_package(file, "XLSX") as package:
        main = package.main_part("xl/workbook.xml")
        links = package.links(main)
        places = dict.fromkeys(targets(links, "sharedStrings"), "text {} of the workbook")
        for count, entry in enumerate(package.xml(main).findall("sheets/sheet"), 1):
            if name := linked_part(links, entry):
                inner = [name, *targets(package.links(name), "comments")]
                places |= dict.fromkeys(inner, f"sheet {count}")
        for name, place in places.items():
            stream = package.stream(name)
            text = text_nodes(stream, lines={"si", "is", "comment"}, gaps=(), skipped=_NOT_TEXT)
            yield OwnText(place, _unescaped(text))


class _Workbook:
    def __init__(self, package: Package, main: str, ledger: Ledger) -> None:
        self._package = package
        self._ledger = ledger
        links, root = package.links(main), package.xml(main)
        self._sheets = [(entry, linked_part(links, entry)) for entry in root.iter("sheet")]
        self._from_1904 = attribute(root.find("workbookPr"), "date1904") in ("1", "true")
        self._string_parts = targets(links, "sharedStrings")
        self._strings = [_text(si) for n in self._string_parts for si in package.each(n, {"si"})]
        self._unused = set(range(len(self._strings)))
        self._codes: list[str] = []
        self._struck_styles: set[str] = set()
        for styles in map(package.xml, targets(links, "styles")):
            own = styles.findall("numFmts/numFmt")
            codes = BUILT_IN | {number(e, "numFmtId", 0): e.get("formatCode", "") for e in own}
            used = styles.findall("cellXfs/xf")
            self._codes = [codes.get(number(style, "numFmtId", 0), "") for style in used]
            fonts = {n for n, font in enumerate(styles.findall("fonts/font")) if _is_struck(font)}
            self._struck_styles = {
                str(n) for n, style in enumerate(used) if number(style, "fontId", 0) in fonts
            }

    def parts(self) -> list[Part]:
        parts: list[Part] = []
        for count, (entry, name) in enumerate(self._sheets, 1):
            if name is None:
                self._ledger.warn(f"sheet {count} is not in the file", is_loss=True)
                continue
            rows, beside = self._rows(name, count), list(self._beside(name))
            is_hidden = entry.get("state", "visible") != "visible"
            parts += sheet(entry.get("name", ""), rows, beside, self._ledger, is_hidden=is_hidden)
        unused = " ".join(self._strings[index] for index in self._unused)
        self._ledger.drop("unused_strings", unused)
        return parts

    def _rows(self, name: str, count: int) -> Rows:
        rows: Rows = {}
        merges: list[Merge] = []
        at = -1
        for element in self._package.each(name, {"row", "mergeCell", "headerFooter"}):
            if element.tag == "row":
                at = number(element, "r", at + 2) - 1
                if cells := list(self._cells(element, count)):
                    rows.setdefault(at, []).extend(cells)
            elif element.tag == "headerFooter":
                self._ledger.count("page_furniture", _PRINT_CODE.sub("", all_text(element)))
            elif len(corners := _ADDRESS.findall(element.get("ref", ""))) == 2:
                (first, top), (last, bottom) = corners
                merges.append((int(top) - 1, _column(first), int(bottom) - 1, _column(last)))
        merge(rows, merges)
        return rows

    def _cells(self, row: Element, count: int) -> Iterator[Cell]:
        column = -1
        for cell in row:
            address = _ADDRESS.match(cell.get("r", ""))
            column = _column(address[1]) if address else column + 1
            if len(cell) and (text := self._value(cell, count)):
                is_struck = cell.get("s") in self._struck_styles
                yield Cell(struck(text) if is_struck else text, column, column)

    def _value(self, cell: Element, count: int) -> str:
        kind, stored = cell.get("t", "n"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _text(inline)
        if not stored:
            formula = cell.findtext("f") if kind != "str" else None
            if formula:
                self._ledger.warn(
                    f"sheet {count} has formulas with no saved result, shown as typed"
                )
            return f"={' '.join(formula.split())}" if formula else ""
        if kind == "s":
            self._unused.discard(int(stored))
            self._package.file.spend(len(self._strings[int(stored)]))
            return self._strings[int(stored)]
        if kind != "n":
            return (
                _TRUTH.get(stored, stored) if kind == "b" else " ".join(_unescaped(stored).split())
            )
        style = int(cell.get("s", "0"))
        code = self._codes[style] if style < len(self._codes) else ""
        return as_shown(stored.strip(), code, from_1904=self._from_1904)

    def _beside(self, name: str) -> Iterator[Part]:
        package = self._package
        links = package.links(name)
        for root in map(package.xml, targets(links, "comments")):
            authors = dict(enumerate(author.text or "" for author in root.iter("author")))
            for entry in root.iter("comment"):
                text = " ".join(map(_text, entry.findall("text")))
                author = authors.get(number(entry, "authorId", 0), "")
                yield from notes.comment(author, text and f"({entry.get('ref')}) {text}")
        for drawing in targets(links, "drawing"):
            inner = package.links(drawing)
            for element in package.xml(drawing).iter():
                if element.tag in ("chart", "relIds"):
                    yield from drawings.linked_drawing(package, inner, element)
                elif element.tag == "txBody":
                    yield from filter(None, map(drawings.drawn_paragraph, element.iter("p")))


def _column(letters: str) -> int:
    index = 0
    for letter in letters:
        index = 26 * index + ord(letter) - ord("@")
    return index - 1


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _text(element: Element) -> str:
    """A cell's text, which may be in runs. The phonetic keys that it was typed with are not."""
    line = Line()
    for run in element:
        text = run.text if run.tag == "t" else run.findtext("t") if run.tag == "r" else ""
        if len(element) == 1 and run.tag == "t":
            return " ".join(_unescaped(text or "").split())
        shift = _SHIFTS.get(attribute(run.find("rPr/vertAlign"), "val"), 0)
        line.add(_unescaped(text or ""), shift | STRUCK * _is_struck(run.find("rPr")))
    return " ".join(found.plain.split()) if (found := line.take()) else ""


def _is_struck(font: Element | None) -> bool:
    strike = None if font is None else font.find("strike")
    return strike is not None and strike.get("val") not in ("0", "false")
