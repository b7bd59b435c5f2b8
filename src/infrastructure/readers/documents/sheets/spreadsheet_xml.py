"""XML Spreadsheet 2003, which many programs export under the suffix of an Excel file."""

import io
import re
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.inline import LOWERED, RAISED, STRUCK, Line
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Cell, Part
from ...input_file import InputFile
from ..cell_formats import as_shown
from ..converted import notes
from ..converted.metadata import described
from ..converted.package import refusing_damage
from ..converted.xml import attribute, each_element, is_true, number, text_nodes
from .sheet import Sheet, one_line, struck

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_WANTED = {"DocumentProperties", "Style", "Column", "Row", "WorksheetOptions"}
_NOT_TEXT = {
    *("DocumentProperties", "CustomDocumentProperties", "OfficeDocumentSettings", "ExcelWorkbook"),
    *("WorksheetOptions", "DataValidation", "ConditionalFormatting", "PageBreaks", "Sorting"),
    *("PivotTable", "PivotCache", "QueryTable"),
}
_NAMED_FORMATS = {
    "Fixed": "0.00",
    "Percent": "0.00%",
    "Scientific": "0.00E+00",
    **dict.fromkeys(["Standard", "Currency"], "#,##0.00"),
    "Euro Currency": '"€"#,##0.00',
    **dict.fromkeys(["Short Date", "Medium Date", "Long Date"], "yyyy-mm-dd"),
    **dict.fromkeys(["Short Time", "Medium Time"], "hh:mm"),
    "Long Time": "hh:mm:ss",
    **dict.fromkeys(["General Number", "General Date", "Yes/No", "True/False", "On/Off"], ""),
}
_INLINE_STYLES = {"Sup": RAISED, "Sub": LOWERED, "S": STRUCK}
_DAY_ZERO = datetime(1899, 12, 30)


def read(file: InputFile) -> Document:
    """The file as a workbook."""
    book = _XmlWorkbook()
    with refusing_damage("XML spreadsheet"):
        for element in each_element(_as_utf8(file), _WANTED, around={"Worksheet"}):
            book.add(element)
    return described(book.ledger.close(book.parts, "xls"), book.properties)


def own_text(file: InputFile) -> OwnText:
    """Every value as it is stored, and every comment."""
    stream = io.BytesIO(_as_utf8(file))
    return OwnText("cell {}", text_nodes(stream, lines={"Data"}, gaps=(), skipped=_NOT_TEXT))


def _as_utf8(file: InputFile) -> bytes:
    return _DECLARATION.sub("", file.text).lstrip().encode()


class _XmlWorkbook:
    """Takes the file's elements in order. A sheet's own comes after those in it."""

    def __init__(self) -> None:
        self.ledger = Ledger()
        self.parts: list[Part] = []
        self.properties: dict[str, str] = {}
        self._styles: dict[str, Element] = {}
        self._start_sheet()

    def _start_sheet(self) -> None:
        self._sheet = Sheet("")
        self._comments: list[Part] = []
        self._column_styles: dict[int, str] = {}
        self._next_row = self._next_column = 0

    def add(self, element: Element) -> None:
        """Take in one of the wanted elements."""
        match element.tag:
            case "DocumentProperties":
                self.properties = {each.tag.lower(): each.text or "" for each in element}
            case "Style":
                self._styles[attribute(element, "ID")] = element
            case "Column":
                self._add_columns(element)
            case "Row":
                self._add_row(element)
            case "WorksheetOptions":
                self._sheet.is_hidden = element.findtext("Visible", "").endswith("Hidden")
            case "Worksheet":
                self._sheet.name = attribute(element, "Name")
                self.parts += self._sheet.section(self._comments, self.ledger)
                self._start_sheet()

    def _add_columns(self, columns: Element) -> None:
        first = number(columns, "Index", self._next_column + 1) - 1
        count = number(columns, "Span", 0) + 1
        self._column_styles[first] = attribute(columns, "StyleID")
        if is_true(columns, "Hidden"):
            self._sheet.hide_columns(first, count)
        self._next_column = first + count

    def _add_row(self, row: Element) -> None:
        at, column = number(row, "Index", self._next_row + 1) - 1, 0
        self._next_row = at + number(row, "Span", 0) + 1
        if is_true(row, "Hidden"):
            self._sheet.hidden_rows.add(at)
        for cell in row.iterfind("Cell"):
            first = number(cell, "Index", column + 1) - 1
            column = first + number(cell, "MergeAcross", 0) + 1
            style = attribute(cell, "StyleID") or attribute(row, "StyleID")
            if text := self._shown(cell, style or self._column_styles.get(first, "")):
                height = number(cell, "MergeDown", 0) + 1
                self._sheet.rows.setdefault(at, []).append(Cell(text, first, column - 1, height))
            for comment in cell.iterfind("Comment"):
                words = " ".join("".join(comment.itertext()).split())
                self._comments += notes.comment(attribute(comment, "Author"), words)

    def _shown(self, cell: Element, style_name: str) -> str:
        data, style = cell.find("Data"), self._styles.get(style_name, Element("Style"))
        stored = "" if data is None else "".join(data.itertext()).strip()
        if data is None or not stored:
            if formula := attribute(cell, "Formula"):
                self.ledger.warn("has formulas with no saved result, shown as typed")
            return one_line(formula)
        code = attribute(style.find("NumberFormat"), "Format")
        text = _formatted(data, stored, _NAMED_FORMATS.get(code, code))
        if attribute(data, "Type") in ("Number", "DateTime", "Boolean") and text != stored:
            self.ledger.account_for(stored)
        return struck(text) if is_true(style.find("Font"), "StrikeThrough") else text


def _formatted(data: Element, stored: str, code: str) -> str:
    match attribute(data, "Type"):
        case "Number":
            return as_shown(stored, code)
        case "DateTime" if code and code != "General":
            days = (datetime.fromisoformat(stored.removesuffix("Z")) - _DAY_ZERO) / timedelta(1)
            return as_shown(repr(days), code)
        case "DateTime":
            return stored.partition(".")[0].removesuffix("T00:00:00")
        case "Boolean":
            return "FALSE" if stored == "0" else "TRUE"
    _add_text(line := Line(), data, 0)
    return one_line(found.plain) if (found := line.take()) else ""


def _add_text(line: Line, element: Element, style: int) -> None:
    line.add(element.text or "", style)
    for child in element:
        _add_text(line, child, style | _INLINE_STYLES.get(child.tag, 0))
        line.add(child.tail or "", style)
