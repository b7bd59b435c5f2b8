"""The formulas of an XLS file that its program did not calculate, as [MS-XLS] stores them."""

from collections.abc import Iterator
from struct import unpack_from
from typing import Any

from ...input_file import InputFile
from ..converted.compound import open_compound

CellPlace = tuple[int, int, int]
"""The number of a sheet, a row and a column, each from 0."""

_BEGINNING, _FORMULA = 0x0809, 0x0006
_WORKSHEET = b"\x10\x00"
_EMPTY_RESULT = bytes.fromhex("03 0000000000 ffff")
# Offsets in a formula's record.
_RESULT, _LENGTH, _TOKENS = 6, 20, 22
_UNREADABLE = "=?"


def uncalculated_formulas(book: Any, file: InputFile) -> dict[CellPlace, str]:
    """The formulas of xlrd's `book` as they were typed, if not one of them has a result.

    A program that cannot calculate stores the empty text, which can also be a true result.
    """
    if _EMPTY_RESULT not in file.data or file.kind != "xls":
        return {}
    with open_compound(file, "XLS") as stream:
        records = dict(_formula_records(stream("Workbook")))
    if not all(record.startswith(_EMPTY_RESULT, _RESULT) for record in records.values()):
        return {}
    return {place: _as_typed(book, place, record) for place, record in records.items()}


def _formula_records(workbook: bytes) -> Iterator[tuple[CellPlace, bytes]]:
    position, sheet = 0, -1
    while position + 4 <= len(workbook):
        kind, size = unpack_from("<HH", workbook, position)
        record = workbook[position + 4 : position + 4 + size]
        position += 4 + size
        if kind == _BEGINNING and record.startswith(_WORKSHEET, 2):
            sheet += 1
        elif kind == _FORMULA:
            row, column = unpack_from("<HH", record)
            yield (sheet, row, column), record


def _as_typed(book: Any, place: CellPlace, record: bytes) -> str:
    from xlrd.formula import FMLA_TYPE_CELL, decompile_formula

    _, row, column = place
    try:
        (length,) = unpack_from("<H", record, _LENGTH)
        text = decompile_formula(book, record[_TOKENS:], length, FMLA_TYPE_CELL, row, column)
    except Exception:  # xlrd raises many kinds of error for tokens that it does not know.
        return _UNREADABLE
    return f"={' '.join(text.split())}" if text else _UNREADABLE
