"""Excel 97 to 2003, read by xlrd. Its XML form often has the same suffix."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from attrs import evolve

from .....domain.model.document import Document
from .....domain.model.notice import Notice
from .....domain.reading.content.conservation import OwnText, Unchecked
from .....domain.reading.content.inline import LOWERED, RAISED, STRUCK, Line
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Cell, Part
from ...input_file import InputFile
from ...refusals import damaged, encrypted
from ...signatures import is_spreadsheet_xml
from ..cell_formats import BUILT_IN, as_shown
from ..converted import notes
from ..converted.compound import second_reading, summarised
from . import spreadsheet_xml
from .sheet import Sheet, merge, one_line, struck
from .xls_formulas import CellPlace, uncalculated_formulas

# The record that opens a chart: BOF, 16 bytes long, BIFF8, of type 0x20.
_CHART_START = bytes.fromhex("0908 1000 0006 2000")
_CHARTS_NOT_READ = Notice("its charts were not read. Save it as XLSX to get their titles")
_USUAL_WEIGHT = 400
_SHIFTS = {1: RAISED, 2: LOWERED}
_CURRENCY_FORMATS = (5, 6, 7, 8, 42, 44)


def read(file: InputFile) -> Document:
    """The file as a workbook."""
    import xlrd

    if is_spreadsheet_xml(file.data):
        return spreadsheet_xml.read(file)
    try:
        book = xlrd.open_workbook(
            file_contents=file.data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # xlrd raises many kinds of error for damage.
        raise encrypted() if "encrypted" in str(error) else damaged("XLS") from None
    ledger = Ledger()
    parts: list[Part] = []
    formulas = uncalculated_formulas(book, file)
    if formulas:
        ledger.warn("has formulas with no saved result, shown as typed")
    for page in book.sheets():
        sheet = _sheet(page, formulas)
        file.spend(sum(len(cell.text) for row in sheet.rows.values() for cell in row))
        comments = [
            part
            for place, note in sorted(page.cell_note_map.items())
            for part in notes.comment(note.author, f"({xlrd.cellname(*place)}) {note.text}")
        ]
        parts += sheet.section(comments, ledger)
    ledger.account_for(" ".join(book.sheet_names()))
    document = summarised(ledger.close(parts, "xls"), file)
    if _CHART_START in file.data:
        document = evolve(document, notices=[*document.notices, _CHARTS_NOT_READ])
    return document


def own_text(file: InputFile) -> Iterator[OwnText | Unchecked]:
    """The cells that hold no number, since two programs may show one number differently."""
    if is_spreadsheet_xml(file.data):
        yield spreadsheet_xml.own_text(file)
        return
    yield Unchecked("numbers")
    for found in second_reading(file, "xlsx"):
        if isinstance(found, OwnText):
            found = OwnText("cell {}", "\n".join(map(_if_wordy, found.text.split("\n"))))
        yield found


def _sheet(page: Any, formulas: dict[CellPlace, str]) -> Sheet:
    rows = {
        at: [
            Cell(text, column, column)
            for column in range(page.row_len(at))
            if (text := _shown(page, at, column) or formulas.get((page.number, at, column)))
        ]
        for at in range(page.nrows)
    }
    merge(rows, ((top, a, bottom - 1, b - 1) for top, bottom, a, b in page.merged_cells))
    return Sheet(
        page.name,
        rows,
        is_hidden=bool(page.visibility),
        hidden_rows={at for at, row in page.rowinfo_map.items() if row.hidden},
        hidden_columns={at for at, column in page.colinfo_map.items() if column.hidden},
        bold_rows={at for at, row in rows.items() if all(_is_bold(page, at, c.first) for c in row)},
    )


def _if_wordy(cell: str) -> str:
    return cell if any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell)) else ""


def _shown(page: Any, row: int, column: int) -> str:
    font = page.book.xf_list[page.cell_xf_index(row, column)].font_index
    if runs := page.rich_text_runlist_map.get((row, column)):
        line, value = Line(), page.cell_value(row, column)
        for (start, own), (end, _) in pairwise([(0, font), *runs, (len(value), 0)]):
            line.add(value[start:end], _style(page.book, own))
        return one_line(found.plain) if (found := line.take()) else ""
    text = _value(page, row, column)
    return struck(text) if _style(page.book, font) & STRUCK else text


def _is_bold(page: Any, row: int, column: int) -> bool:
    index = page.book.xf_list[page.cell_xf_index(row, column)].font_index
    return any(font.weight > _USUAL_WEIGHT for font in page.book.font_list[index : index + 1])


def _style(book: Any, index: int) -> int:
    if index >= len(book.font_list):
        return 0
    font = book.font_list[index]
    return _SHIFTS.get(font.escapement, 0) | (STRUCK if font.struck_out else 0)


def _value(page: Any, row: int, column: int) -> str:
    import xlrd

    book, kind, value = page.book, page.cell_type(row, column), page.cell_value(row, column)
    if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        key = book.xf_list[page.cell_xf_index(row, column)].format_key
        own = book.format_map[key].format_str if key in book.format_map else ""
        code = own if key in _CURRENCY_FORMATS else BUILT_IN.get(key, own)
        return as_shown(repr(value), code or "", from_1904=bool(book.datemode))
    if kind == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if value else "FALSE"
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    return one_line(value)
