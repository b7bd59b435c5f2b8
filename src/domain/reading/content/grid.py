"""A table with merged and empty cells to a grid in which each row can be read alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .headers import Row, as_title, is_amount, is_number, opens_with_data, rows_above_header
from .parts import Cell, Table

# Financial statements give these a cell of their own, to line the digits up.
_BEFORE_NUMBER = frozenset(["$", "€", "£", "¥", "(", "$("])
_AFTER_NUMBER = frozenset([")", "%", ")%", "%)"])
_MOST_HEADER_ROWS = 5
# Repeats and padding are bounded, so that a table's text grows in step with its cells.
_LONGEST_REPEAT = 500
_LONGEST_LABEL = 100
_MOST_SLOTS_PER_CELL = 32
_FREE_SLOTS = 100_000


class Grid(NamedTuple):
    """What is written of a table."""

    titles: list[str]
    header: list[str]
    """All blank, if the table has none."""
    body: Iterator[list[str]]


def lay_out(table: Table) -> Grid:
    """The grid of a table that has cells. Empty rows and columns are left out."""
    slots = _FREE_SLOTS + _MOST_SLOTS_PER_CELL * sum(map(len, table.rows))
    rows = _with_signs_joined(list(_merged_downward(table.rows, slots)))
    marked = sum(1 for row in rows[: table.header_rows] if row)
    rows = [row for row in rows if row]
    columns = _needed_columns(rows)
    titles = [table.caption] if table.caption else []
    while len(rows) > 1 and len(titles) < _MOST_HEADER_ROWS and _is_title(rows[0], columns):
        titles.append(rows.pop(0)[0].text)
        marked = max(marked - 1, 0)
    if not marked and (above := rows_above_header(rows)):
        titles += map(as_title, rows[:above])
        rows = rows[above:]
        columns = _needed_columns(rows)
    count = min(
        marked if 0 < marked < len(rows) else _header_rows(rows, columns), _MOST_HEADER_ROWS
    )
    if not (marked or table.has_header) and opens_with_data(rows):
        count = 0
    header = _header(rows[:count], columns)
    if len(rows) * len(columns) > slots:
        if any(header):
            titles.append(f"Columns: {'; '.join(filter(None, header))}")
        blank = [""] * max(map(len, rows[count:] or rows))
        return Grid(titles, blank, (_labelled(row, columns, header) for row in rows[count:]))
    return Grid(titles, header, (_placed(row, columns) for row in rows[count:]))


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


def _with_signs_joined(rows: list[Row]) -> list[Row]:
    """A sign joins its number, and takes that number's place, if its column holds only signs."""
    if not any(c.text in _BEFORE_NUMBER or c.text in _AFTER_NUMBER for row in rows for c in row):
        return rows
    ends = {cell.last for row in rows for cell in row if cell.text not in _BEFORE_NUMBER}
    starts = {cell.first for row in rows for cell in row if cell.text not in _AFTER_NUMBER}
    ordered_ends = sorted(ends)

    def joined(left: Cell, right: Cell) -> Cell | None:
        if bisect_right(ordered_ends, left.last) < bisect_left(ordered_ends, right.first):
            return None  # Another column stands between them.
        if left.text in _BEFORE_NUMBER and left.last not in ends and is_amount(right.text):
            return right._replace(text=left.text + right.text)
        if right.text in _AFTER_NUMBER and right.first not in starts and is_number(left.text):
            return left._replace(text=left.text + right.text)
        return None

    def row_joined(row: Row) -> Row:
        cells: list[Cell] = []
        for cell in row:
            if cells and (whole := joined(cells[-1], cell)):
                cells[-1] = whole
            else:
                cells.append(cell)
        return cells

    return list(map(row_joined, rows))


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


def _labelled(row: Row, columns: list[int], header: list[str]) -> list[str]:
    """A row's cells, each after its column's name, for a table that is nearly all gaps."""
    places = [bisect_left(columns, cell.first) for cell in row]
    labels = (header[at][:_LONGEST_LABEL] or f"Column {at + 1}" for at in places)
    return [f"{label}: {cell.text}" for label, cell in zip(labels, row, strict=True)]
