"""Which row names a table's columns, where the file does not say. Words over figures show it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .parts import Cell

Row = Sequence[Cell]

SEARCHED_ROWS = 30
_NUMBER = re.compile(r"\(?[-−+]?[$€£¥]?[\d.,]*\d\)?|[—–-]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DATE = re.compile(r"\d{1,4}(?:[-/.: ]\d{1,4}){1,5}")
_MOST_ROWS_ABOVE = 10
_LONGEST_NAME = 120


def is_number(text: str) -> bool:
    """Whether a cell holds a number, or the dash that stands for none."""
    return _NUMBER.fullmatch(text.strip("$€£¥%~ ")) is not None


def is_amount(text: str) -> bool:
    """Whether a cell holds a number that is no year, and so is no header."""
    return is_number(text) and not _YEAR.fullmatch(text)


def first_full_row(widths: Sequence[int]) -> int:
    """Which of a sheet's first rows is its header, by how many cells each has. Titles have few."""
    return next((index for index, width in enumerate(widths) if 2 * width > max(widths)), 0)


def rows_above_header(rows: Sequence[Row]) -> int:
    """How many titles and totals stand above a full row of names."""
    width = max(map(len, rows[:SEARCHED_ROWS]))
    index = next(index for index, row in enumerate(rows) if len(row) == width)
    if index > min(_MOST_ROWS_ABOVE, len(rows) - 2) or _has_amount(rows[index]):
        return 0
    names, above = rows[index], rows[:index]
    if not _names_figures(names, rows[index + 1]) and (width < 3 or any(r[1:] for r in above)):
        return 0

    def is_aside(row: Row) -> bool:
        """The other thing that it could be is a tier of the header."""
        is_merged = any(cell.last > cell.first or cell.rows > 1 for cell in row)
        is_short = len(row) == 1 or (len(row) <= width - 2 and not is_merged)
        return _has_amount(row) or (is_short and row[0].first <= names[0].first)

    return index if all(map(is_aside, above)) else 0


def opens_with_data(rows: Sequence[Row]) -> bool:
    """Whether the first row is of a kind with the next, so that the table has no header."""
    first, below = rows[0], rows[1:SEARCHED_ROWS]
    if not below or first[0].first > min(row[0].first for row in below):
        return False
    if any(_names_figures(first, row) for row in below[:3]) or _is_scale(first):
        return False
    is_alike = not _figures(first).isdisjoint(figure for row in below for figure in _figures(row))
    is_form = len(first) == 2 and all(row[0].text.endswith(":") for row in (first, below[0]))
    return is_alike or is_form or any(len(cell.text) > _LONGEST_NAME for cell in first)


def as_title(row: Row) -> str:
    """`row` as a line above a table. Two numbers must not read as one."""
    gaps = ("; " if a.text[-1].isdigit() and b.text[0].isdigit() else " " for a, b in pairwise(row))
    return row[0].text + "".join(gap + cell.text for gap, cell in zip(gaps, row[1:], strict=True))


def _kind(text: str) -> str:
    if is_amount(text) and len(text.strip("—–-")):
        return "amount"
    return "date" if _YEAR.fullmatch(text) or _DATE.fullmatch(text) else "words"


def _figures(row: Row) -> set[tuple[int, str]]:
    """The column and the kind of each cell that holds no words."""
    return {(cell.first, kind) for cell in row if (kind := _kind(cell.text)) != "words"}


def _has_amount(row: Row) -> bool:
    return any(_kind(cell.text) == "amount" for cell in row)


def _names_figures(row: Row, below: Row) -> bool:
    """Whether some column has a name in `row`, and an amount or a date in `below`."""
    kinds = {cell.first: _kind(cell.text) for cell in row if cell.text.strip("—–-")}
    pairs = ((kinds.get(cell.first), _kind(cell.text)) for cell in below)
    return any(
        pair in (("words", "amount"), ("words", "date"), ("date", "amount")) for pair in pairs
    )


def _is_scale(row: Row) -> bool:
    """Whether a row's numbers rise in equal steps, as those of weeks, years or rates do."""
    texts = [cell.text.rstrip("%") for cell in row[1:]]
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) >= 3 and len(steps) == 1 and steps.pop() > 0
