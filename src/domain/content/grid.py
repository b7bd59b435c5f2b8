"""A table with merged and empty cells to a grid in which each row can be read alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .parts import Cell, Table

Row = Sequence[Cell]

# Financial statements give these a cell of their own, to line the digits up.
_BEFORE_NUMBER = frozenset(["$", "€", "£", "¥", "(", "$("])
_AFTER_NUMBER = frozenset([")", "%", ")%", "%)"])
_AMOUNT = re.compile(r"\(?[-−]?[\d.,]*\d\)?|[—–-]")
_YEAR = re.compile(r"(?:19|20)\d\d")
SEARCHED_ROWS = 30
_MOST_HEADER_ROWS = 5
# Repeats and padding are bounded, so that a table's text grows in step with its cells.
_LONGEST_REPEAT = 500
_MOST_SLOTS_PER_CELL = 32
_FREE_SLOTS = 100_000


class Grid(NamedTuple):
    """What is written of a table."""

    titles: list[str]
    header: list[str]
    body: Iterator[list[str]]


def lay_out(table: Table) -> Grid:
    """The grid of a table that has cells. Empty rows and columns are left out."""
    slots = _FREE_SLOTS + _MOST_SLOTS_PER_CELL * sum(map(len, table.rows))
    rows = [_with_affixes_joined(row) for row in _merged_downward(table.rows, slots)]
    marked = sum(1 for row in rows[: table.header_rows] if row)
    rows = [row for row in rows if row]
    columns = _needed_columns(rows)
    titles = [table.caption] if table.caption else []
    while len(rows) > 1 and len(titles) < _MOST_HEADER_ROWS and _is_title(rows[0], columns):
        titles.append(rows.pop(0)[0].text)
        marked = max(marked - 1, 0)
    count = marked if 0 < marked < len(rows) else _header_rows(rows, columns)
    count = min(count, _MOST_HEADER_ROWS)
    if len(rows) * len(columns) > slots:
        header, *body = ([cell.text for cell in row] for row in rows)
        return Grid(titles, header, iter(body))
    return Grid(titles, _header(rows[:count], columns), (_placed(r, columns) for r in rows[count:]))


def first_full_row(widths: Sequence[int]) -> int:
    """Which of a sheet's first rows is its header, by how many cells each has. Titles have few."""
    return next((index for index, width in enumerate(widths) if 2 * width > max(widths)), 0)


def _merged_downward(rows: Sequence[Row], allowance: int) -> Iterator[Row]:
    """A cell that spans rows stands in each, so that a cut between them loses nothing."""
    carried: list[Cell] = []
    for row in rows:
        allowance -= len(carried)
        if carried and row and allowance > 0:
            row = sorted([*row, *carried], key=lambda cell: cell.first)
        elif allowance <= 0:
            carried = []
        yield row
        carried = [
            cell._replace(rows=cell.rows - 1)
            for cell in row or carried
            if cell.rows > 1 and len(cell.text) <= _LONGEST_REPEAT
        ]


def _with_affixes_joined(row: Row) -> Row:
    if not any(cell.text in _BEFORE_NUMBER or cell.text in _AFTER_NUMBER for cell in row):
        return row
    joined = [row[0]]
    for cell in row[1:]:
        left = joined[-1]
        if left.text in _BEFORE_NUMBER and _AMOUNT.fullmatch(cell.text):
            joined[-1] = Cell(left.text + cell.text, left.first, cell.last)
        elif cell.text in _AFTER_NUMBER and _AMOUNT.fullmatch(left.text.lstrip("$€£¥")):
            joined[-1] = left._replace(text=left.text + cell.text)
        else:
            joined.append(cell)
    return joined


def _needed_columns(rows: Sequence[Row]) -> list[int]:
    """The fewest columns such that each cell covers one."""
    columns: list[int] = []
    for last, first in sorted({(cell.last, cell.first) for row in rows for cell in row}):
        if not columns or columns[-1] < first:
            columns.append(last)
    return columns


def _covered(cell: Cell, columns: list[int]) -> range:
    return range(bisect_left(columns, cell.first), bisect_right(columns, cell.last))


def _is_title(row: Row, columns: list[int]) -> bool:
    return len(row) == 1 and len(_covered(row[0], columns)) == len(columns) > 1


def _header_rows(rows: Sequence[Row], columns: list[int]) -> int:
    """The first row, and those that its merged cells, or a blank corner, tie to it."""
    count = 1
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS):
        above, row = rows[count - 1], rows[count]
        is_grouped = any(len(_covered(cell, columns)) > 1 for cell in above)
        is_tied = (
            any(cell.rows > 1 for cell in above)
            or (count == 1 and len(row) > len(above) and is_grouped)
            or min(above[0].first, row[0].first) > columns[0]
        )
        if not is_tied or any(is_amount(cell.text) for cell in row):
            break
        count += 1
    return count


def is_amount(text: str) -> bool:
    """Whether a cell holds a number that is no year, and so is no header."""
    return bool(_AMOUNT.fullmatch(text.strip("$€£¥%~"))) and not _YEAR.fullmatch(text)


def _header(rows: Sequence[Row], columns: list[int]) -> list[str]:
    """One line, in which each column has all the names that stand above it."""
    names: list[list[str]] = [[] for _ in columns]
    for row in rows:
        for cell in row:
            covered = _covered(cell, columns)
            for index in covered if len(cell.text) <= _LONGEST_REPEAT else covered[:1]:
                if cell.text not in names[index][-1:] or not _goes_on(cell, rows):
                    names[index].append(cell.text)
    return [" ".join(name).replace("<br>", " ") for name in names]


def _goes_on(cell: Cell, rows: Sequence[Row]) -> bool:
    """Whether `cell` is the lower part of one that is merged downward."""
    return any(cell._replace(rows=cell.rows + 1) in row for row in rows)


def _placed(row: Row, columns: list[int]) -> list[str]:
    texts = [""] * len(columns)
    for cell in row:
        index = bisect_left(columns, cell.first)
        texts[index] = f"{texts[index]} {cell.text}" if texts[index] else cell.text
    return texts
