"""What is the same for a sheet in every format: its tables, and their headers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from attrs import Factory, define

from .....domain.reading.content.headers import SEARCHED_ROWS, as_title, first_full_row, is_amount
from .....domain.reading.content.inline import paragraph
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Cell, Part, Table, heading, text_of

Rows = dict[int, list[Cell]]
"""The rows that have cells, by their number from 0. Empty ones cost nothing."""
Merge = tuple[int, int, int, int]
"""The first row and column, and the last."""
_MOST_COLUMNS = 16_384
_Range = list[tuple[int, list[Cell]]]


@define
class Sheet:
    """What a reader found on one sheet. Rows and columns count from 0."""

    name: str
    rows: Rows = Factory(dict)
    is_hidden: bool = False
    hidden_rows: set[int] = Factory(set)
    hidden_columns: set[int] = Factory(set)
    bold_rows: set[int] = Factory(set)

    def hide_columns(self, first: int, count: int) -> None:
        """Record `count` columns as hidden, as far as a sheet has them."""
        self.hidden_columns.update(range(first, min(first + count, _MOST_COLUMNS)))

    def section(self, beside: Sequence[Part], ledger: Ledger) -> list[Part]:
        """The sheet's heading and tables, then `beside`: its comments, charts and text boxes."""
        if self.is_hidden:
            cells = " ".join(cell.text for row in self.rows.values() for cell in row)
            ledger.drop("hidden_sheets", f"{cells.replace('<br>', ' ')} {text_of(beside, ' ')}")
            return []
        whole = sorted((number, row) for number, row in self.rows.items() if row)
        stacked = (each for side in _side_by_side(whole) for each in _stacked(side))
        ranges = sorted((inner for each in stacked for inner in _side_by_side(each)), key=_corner)
        parts = [part for cells in ranges for part in self._tables(cells)]
        return [heading(self.name, 1), *parts, *beside] if parts or beside else []

    def _tables(self, cells: _Range) -> list[Part]:
        """A range as a table under its titles. Rows with several cells above it are a table too."""
        head = [row for _, row in cells[:SEARCHED_ROWS]]
        widths = [sum(c.last - c.first + 1 for c in row) if len(row) > 1 else 1 for row in head]
        count = first_full_row(widths)
        if any(len(row) > 2 and below[1:] for row, below in combinations(head[:count], 2)):
            # The titles just above the full row are its own.
            count = max(n for n, row in enumerate(head[:count], 1) if len(row) > 1)
            return self._tables(cells[:count]) + self._tables(cells[count:])
        if self.hidden_rows or self.hidden_columns:
            cells = [(number, self._marked(number, row)) for number, row in cells]
        if len(cells) == 1 and len(head[0]) == 1:
            return [*paragraph(cells[0][1][0].text.replace("<br>", "\n"))]
        titles = "<br>".join(as_title(row) for _, row in cells[:count])
        are_bold = [number in self.bold_rows for number, _ in cells[count : count + 2]]
        rows = list(_with_gaps(cells[count:]))
        return [Table(rows, caption=titles, has_header=are_bold == [True, False])]

    def _marked(self, number: int, row: list[Cell]) -> list[Cell]:
        """`row` with marks on what is hidden. It is kept, since a filter hides real data."""
        if number in self.hidden_rows:
            return [row[0]._replace(text=f"(hidden row) {row[0].text}"), *row[1:]]
        return [
            cell._replace(text=f"{cell.text} (hidden)")
            if cell.first in self.hidden_columns and cell.last in self.hidden_columns
            else cell
            for cell in row
        ]


def one_line(text: str) -> str:
    """A cell's text as a row holds it. With a space for a line break, two numbers would be one."""
    return "<br>".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def struck(text: str) -> str:
    """The text of a cell that is struck through, which would otherwise pass for a current value."""
    return f"~~{text}~~" if text and "~~" not in text else text


def merge(rows: Rows, merges: Iterable[Merge]) -> None:
    """Let the cell in the corner of each of `merges` span it."""
    for top, first, bottom, last in merges:
        row = rows.get(top, [])
        index = bisect_right(row, first, key=lambda cell: cell.first) - 1
        if index >= 0 and row[index].first == first and last >= first:
            row[index] = row[index]._replace(last=last, rows=bottom - top + 1)


def _corner(cells: _Range) -> tuple[int, int]:
    return cells[0][0], cells[0][1][0].first


def _side_by_side(cells: _Range) -> list[_Range]:
    """An empty column parts two tables only if they start in different rows."""
    spans = sorted({(c.first, c.last) for _, row in cells if len(row) > 1 for c in row})
    starts, reach = [], -2
    for first, last in spans:
        if first > reach + 1:
            starts.append(first)
        reach = max(reach, last)
    if len(starts) < 2:
        return [cells] if cells else []
    sides: list[dict[int, list[Cell]]] = [defaultdict(list) for _ in starts]
    for number, row in cells:
        for cell in row:
            sides[max(bisect_right(starts, cell.first) - 1, 0)][number].append(cell)
    tops = [next((n for n, row in side.items() if len(row) > 1), None) for side in sides]
    if None in tops or any(a == b for a, b in pairwise(tops)):
        return [cells]
    return [list(side.items()) for side in sides]


def _stacked(cells: _Range) -> Iterator[_Range]:
    """An empty row parts two tables only if a new header follows, perhaps under a title."""
    start, body = 0, None
    for index, ((above, earlier), (number, row)) in enumerate(pairwise(cells), 1):
        body = earlier if len(earlier) > 1 else body
        is_table = body and (index - start > 1 or any(is_amount(cell.text) for cell in body))
        if number > above + 1 and body and is_table:
            titled = [r for _, r in cells[index + 1 : index + 2] if len(row) == 1]
            if _is_new_header(titled[0] if titled else row, body):
                yield cells[start:index]
                start, body = index, None
    yield cells[start:]


def _is_new_header(row: list[Cell], body: list[Cell]) -> bool:
    if len(row) < 2 or any(is_amount(cell.text) for cell in row):
        return False
    amounts = {cell.first for cell in body if is_amount(cell.text)}
    return any(cell.first in amounts for cell in row) or row[0].first > body[-1].last


def _with_gaps(cells: _Range) -> Iterator[list[Cell]]:
    """The rows, in which a cell spans only those rows that are there."""
    numbers = [number for number, _ in cells]
    for index, (number, row) in enumerate(cells):
        if any(cell.rows > 1 for cell in row):
            row = [c._replace(rows=bisect_right(numbers, number + c.rows - 1) - index) for c in row]
        yield row
