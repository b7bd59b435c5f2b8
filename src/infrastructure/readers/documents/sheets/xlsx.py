"""Excel files. A sheet is read row by row, so that it costs what its cells do."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.inline import LOWERED, RAISED, STRUCK, Line
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Cell, Part
from ...input_file import InputFile
from ..cell_formats import BUILT_IN, as_shown, text_as_shown
from ..converted import drawings, notes
from ..converted.charts import CHART_KINDS, chart_words, linked_drawing
from ..converted.package import Link, Package, linked_part, open_package, targets
from ..converted.xml import all_text, attribute, is_true, number, text_nodes
from .references import Formulas, column_of, range_of
from .sheet import Merge, Sheet, merge, one_line, struck

_ESCAPE = re.compile(r"_x(00[0-7][0-9A-Fa-f])_")
_PRINT_CODE = re.compile(r'&(?:"[^"&]*+"|K\w{6}|\d++|[A-Z])')
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_TRUTH = {"0": "FALSE", "1": "TRUE"}
_NOT_TEXT = {
    *("f", "rPh", "extLst", "headerFooter", "conditionalFormatting", "dataValidations"),
    *("authors", "from", "to", "formula1", "formula2"),
}
_OF_CELLS = {"si", "c", "comment", "threadedComment", "p"}


class _CellStyle(NamedTuple):
    code: str = ""
    is_struck: bool = False
    is_bold: bool = False


_USUAL_STYLE = _CellStyle()


def read(file: InputFile) -> Document:
    """The file as a workbook."""
    with open_package(file, "XLSX") as package:
        main, ledger = package.main_part("xl/workbook.xml"), Ledger()
        if main.endswith(".bin"):
            raise InputError(
                "is an XLSB workbook, which chunkfit does not read. Save it as XLSX.", "unsupported"
            )
        book = _Workbook(package, main, ledger)
        return package.document(book.parts(), "xlsx", ledger)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The workbook's strings, and each sheet's values as stored, comments, shapes and charts."""
    with open_package(file, "XLSX") as package:
        main = package.main_part("xl/workbook.xml")
        links = package.links(main)
        places = dict.fromkeys(targets(links, "sharedStrings"), "text {} of the workbook")
        for count, entry in enumerate(package.xml(main).findall("sheets/sheet"), 1):
            if name := linked_part(links, entry):
                inner = package.links(name)
                beside = [n for k in ("comments", "threadedComment") for n in targets(inner, k)]
                places |= dict.fromkeys(
                    [name, *beside, *targets(inner, "drawing")], f"sheet {count}"
                )
                for drawn in map(package.links, targets(inner, "drawing")):
                    for chart in (n for kind in CHART_KINDS for n in targets(drawn, kind)):
                        yield OwnText(
                            f"a chart on sheet {count}", chart_words(package.stream(chart))
                        )
        for name, place in places.items():
            # The value of a cell of type `s` is only the number of a string.
            text = text_nodes(
                package.stream(name),
                lines=_OF_CELLS,
                gaps={"br", "is"},
                skipped=_NOT_TEXT,
                skipped_if=("t", "s"),
            )
            yield OwnText(place, _unescaped(text))


class _Workbook:
    def __init__(self, package: Package, main: str, ledger: Ledger) -> None:
        self._package = package
        self._ledger = ledger
        links, root = package.links(main), package.xml(main)
        self._sheets = [
            (entry, linked_part(links, entry)) for entry in root.findall("sheets/sheet")
        ]
        self._from_1904 = is_true(root.find("workbookPr"), "date1904")
        # A program that cannot calculate stores 0, and leaves the rest to the one that opens it.
        self._no_results = {"", "0"} if is_true(root.find("calcPr"), "fullCalcOnLoad") else {""}
        string_parts = targets(links, "sharedStrings")
        self._strings = [_text(si) for name in string_parts for si in package.each(name, {"si"})]
        self._unused = set(range(len(self._strings)))
        self._styles = {k: v for n in targets(links, "styles") for k, v in _styles(package.xml(n))}
        self._people = {
            person.get("id"): person.get("displayName", "")
            for name in targets(links, "person")
            for person in package.xml(name)
        }
        self._count = 0
        """The number of the sheet that is being read."""
        self._formulas = Formulas()

    def parts(self) -> list[Part]:
        parts: list[Part] = []
        for entry, name in self._sheets:
            self._count += 1
            if name is None:
                self._ledger.warn(f"sheet {self._count} is not in the file", is_loss=True)
                continue
            is_hidden = entry.get("state", "visible") != "visible"
            self._fill(sheet := Sheet(entry.get("name", ""), is_hidden=is_hidden), name)
            links = self._package.links(name)
            parts += sheet.section([*self._comments(links), *self._drawings(links)], self._ledger)
        unused = " ".join(self._strings[index] for index in self._unused)
        self._ledger.drop("unused_strings", unused.replace("<br>", " "))
        return parts

    def _fill(self, sheet: Sheet, name: str) -> None:
        """Read the part `name` into `sheet`."""
        merges: list[Merge] = []
        at, self._formulas = -1, Formulas()
        for element in self._package.each(name, {"row", "col", "mergeCell", "headerFooter"}):
            if element.tag == "row":
                at = number(element, "r", at + 2) - 1
                self._add_row(sheet, element, at)
            elif element.tag == "col" and is_true(element, "hidden"):
                first = number(element, "min", 1)
                sheet.hide_columns(first - 1, number(element, "max", first) - first + 1)
            elif element.tag == "headerFooter":
                self._ledger.count("page_furniture", _PRINT_CODE.sub("", all_text(element)))
            elif span := range_of(element.get("ref", "")):
                merges.append(span)
        merge(sheet.rows, merges)

    def _add_row(self, sheet: Sheet, row: Element, at: int) -> None:
        if cells := list(self._cells(row, at)):
            sheet.rows.setdefault(at, []).extend(cell for cell, _ in cells)
            if all(style.is_bold for _, style in cells):
                sheet.bold_rows.add(at)
            if row.get("hidden") in ("1", "true"):
                sheet.hidden_rows.add(at)

    def _cells(self, row: Element, at: int) -> Iterator[tuple[Cell, _CellStyle]]:
        column = -1
        for cell in row:
            stated = column_of(cell.get("r", ""))
            column = column + 1 if stated is None else stated
            style = self._styles.get(cell.get("s", "0"), _USUAL_STYLE)
            if len(cell) and (text := self._formula(cell, at, column) or self._value(cell, style)):
                yield Cell(struck(text) if style.is_struck else text, column, column), style

    def _formula(self, cell: Element, row: int, column: int) -> str:
        """The formula of a cell that has no true result."""
        formula, stored = cell.find("f"), cell.findtext("v")
        if formula is not None:
            self._formulas.note(formula, row, column)
        is_result = stored is not None and cell.get("t") in ("str", "s", "b")
        if is_result or (stored or "") not in self._no_results or cell.find("is") is not None:
            return ""
        if text := self._formulas.typed(formula, row, column):
            self._package.file.spend(len(text))
            self._ledger.account_for(stored or "")
            message = f"sheet {self._count} has formulas with no saved result, shown as typed"
            self._ledger.warn(message)
        return text

    def _value(self, cell: Element, style: _CellStyle) -> str:
        kind, stored = cell.get("t", "n"), cell.findtext("v", "").strip()
        if kind == "s" and stored:
            self._unused.discard(int(stored))
            self._package.file.spend(len(self._strings[int(stored)]))
            return text_as_shown(self._strings[int(stored)], style.code)
        if (inline := cell.find("is")) is not None:
            text = text_as_shown(_text(inline), style.code)
        elif kind == "n":
            text = as_shown(stored, style.code, from_1904=self._from_1904)
        else:
            text = _TRUTH.get(stored, stored) if kind == "b" else one_line(_unescaped(stored))
        if stored and text != stored:
            self._ledger.account_for(_unescaped(stored))
        return text

    def _comments(self, links: dict[str, Link]) -> Iterator[Part]:
        threads = [e for name in targets(links, "threadedComment") for e in self._package.xml(name)]
        threaded = {entry.get("ref") for entry in threads}
        for root in map(self._package.xml, targets(links, "comments")):
            authors = dict(enumerate(author.text or "" for author in root.iter("author")))
            for entry in root.iter("comment"):
                text = " ".join(map(_text, entry.findall("text"))).replace("<br>", " ")
                author = authors.get(number(entry, "authorId", 0), "")
                if entry.get("ref") in threaded:
                    self._ledger.count("notes_for_old_programs", text)
                    self._ledger.account_for(text)
                else:
                    yield from notes.comment(author, text and f"({entry.get('ref')}) {text}")
        for entry in threads:
            author, text = self._people.get(entry.get("personId"), ""), entry.findtext("text", "")
            yield from notes.comment(author, text and f"({entry.get('ref')}) {text}")

    def _drawings(self, links: dict[str, Link]) -> Iterator[Part]:
        for name in targets(links, "drawing"):
            inner = self._package.links(name)
            for element in self._package.xml(name).iter():
                if element.tag in ("chart", "relIds"):
                    yield from linked_drawing(self._package, inner, element)
                elif element.tag == "pic":
                    yield from drawings.description(attribute(element.find("*/cNvPr"), "descr"))
                elif element.tag == "txBody":
                    yield from filter(None, map(drawings.drawn_paragraph, element.iter("p")))


def _styles(root: Element) -> Iterator[tuple[str, _CellStyle]]:
    """Each style, with its number as a cell gives that."""
    own = root.findall("numFmts/numFmt")
    codes = BUILT_IN | {number(entry, "numFmtId", 0): entry.get("formatCode", "") for entry in own}
    fonts = dict(enumerate(root.findall("fonts/font")))
    for index, style in enumerate(root.findall("cellXfs/xf")):
        code, font = (
            codes.get(number(style, "numFmtId", 0), ""),
            fonts.get(number(style, "fontId", 0)),
        )
        yield str(index), _CellStyle(code, _is_set(font, "strike"), _is_set(font, "b"))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _text(element: Element) -> str:
    """A cell's text, which may be in runs. The phonetic keys that it was typed with are not."""
    line = Line()
    for run in element:
        text = run.text if run.tag == "t" else run.findtext("t") if run.tag == "r" else ""
        if len(element) == 1 and run.tag == "t":
            return one_line(_unescaped(text or ""))
        shift = _SHIFTS.get(attribute(run.find("rPr/vertAlign"), "val"), 0)
        strike = STRUCK if _is_set(run.find("rPr"), "strike") else 0
        line.add(_unescaped(text or ""), shift | strike)
    return one_line(found.plain) if (found := line.take()) else ""


def _is_set(font: Element | None, name: str) -> bool:
    switch = None if font is None else font.find(name)
    return switch is not None and switch.get("val") not in ("0", "false")
