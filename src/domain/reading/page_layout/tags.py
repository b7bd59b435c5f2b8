"""What the author's tags state: tables, headings and order. Each must agree with the page."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from .pages.marks import CURRENCY_SIGN, is_figure
from .pages.model import Bookmark, CellLines, Item, Page, Phrase, PrintedTable, joined, rows_of
from .tables import printed_table
from .thresholds import Tables

_OVERLAP = 3.0
_LEAST_TAGGED_SHARE = 0.8
_LONGEST_HEADING = 200
_FEWEST_HEADINGS = 2


class TaggedCell(NamedTuple):
    """A cell: the numbers of its blocks, and how many columns and rows it spans."""

    blocks: range
    columns: int = 1
    rows: int = 1
    is_header: bool = False


TaggedRow = list[TaggedCell]


class Tags(NamedTuple):
    """The headings and tables of a page, by the numbers of their blocks."""

    heading_levels: dict[int, int]
    tables: list[list[TaggedRow]]


def take_tagged_tables(
    phrases: list[Phrase], tags: Tags
) -> tuple[list[Phrase], list[PrintedTable]]:
    """The phrases outside the tagged tables that agree with the page, and those tables."""
    by_block = defaultdict(list)
    for phrase in phrases:
        by_block[phrase.block].append(phrase)
    tables, taken = [], set()
    for rows in tags.tables:
        cells = {
            cell: [r for n in cell.blocks for r in by_block[n]] for row in rows for cell in row
        }
        inside = [phrase for cell in cells.values() for phrase in cell]
        lines = {cell: list(map(joined, rows_of(own))) for cell, own in cells.items()}
        grid = [row for row in _grid(rows) if any(lines[cell] for cell in row)]
        holds_sections = any(phrase.block in tags.heading_levels for phrase in inside)
        if holds_sections or not _agrees(grid, lines):
            continue
        head = takewhile(lambda row: all(c.is_header for c in row if c.blocks), grid[:-1])
        header_rows = len(list(head))
        texts = [_texts(row, lines, n < header_rows) for n, row in enumerate(grid)]
        columns = [column for column in zip(*texts, strict=True) if any(column)]
        table = printed_table(list(map(list, zip(*columns, strict=True))), header_rows or 1, inside)
        # A header that is printed again on a later page has no tags.
        above = [r for r in by_block[0] if 0 < table.y - r.y < Tables.FARTHEST_ROW_EMS * r.size]
        if header_rows or len(above) < len(columns):
            tables.append(table)
            taken.update(inside)
    return [phrase for phrase in phrases if phrase not in taken], tables


def _grid(rows: list[TaggedRow]) -> list[TaggedRow]:
    """`rows`, with each cell in every place that it spans. Empty if they differ in width."""
    grid: list[TaggedRow] = []
    for row in rows:
        places = [cell for cell in row for _ in range(cell.columns)]
        for column, above in enumerate(grid[-1] if grid else ()):
            if above.rows > 1 and not (
                len(grid) >= above.rows and grid[-above.rows][column] == above
            ):
                places.insert(column, above)
        if grid and len(places) != len(grid[0]):
            return []
        grid.append(places)
    return grid


def _agrees(grid: list[TaggedRow], lines: dict[TaggedCell, CellLines]) -> bool:
    """Whether the cells are printed as rows and columns, and each holds one value."""
    columns = [
        [r for c in cells if c.columns == 1 for r in lines[c]] for cells in zip(*grid, strict=True)
    ]
    rows = [[r for c in row if c.rows == 1 for r in lines[c]] for row in grid]
    across = [(min(r.left for r in c), max(r.right for r in c)) for c in columns if c]
    down = [(min(r.y for r in row), max(r.y for r in row)) for row in rows if row]
    if across[1:] and across[0] > across[-1]:
        across.reverse()
    return (
        min(len(across), len(down)) > 1
        and all(a[1] < b[0] + _OVERLAP for edges in (across, down) for a, b in pairwise(edges))
        and all(len(lines[row[0]]) < Tables.FEWEST_PASSAGE_LINES for row in grid)
        and all(_is_one_value(cell) for cell in lines.values())
    )


def _is_one_value(cell: CellLines) -> bool:
    """Whether a cell is no stack of labels or amounts, and no sign parted from its amount."""
    if len(cell) == 1:
        return not CURRENCY_SIGN.fullmatch(cell[0].text)
    return not cell or not all(line.text[-1] == ":" or is_figure(line.text) for line in cell)


def _texts(row: TaggedRow, lines: dict[TaggedCell, CellLines], is_head: bool) -> list[CellLines]:
    """A heading stands above each column that it spans, and a value only in the first."""
    return [
        lines[cell] if is_head or not n or cell is not row[n - 1] else []
        for n, cell in enumerate(row)
    ]


def is_covered_by_tags(items: list[Item]) -> bool:
    """Whether nearly all of a page's text is tagged."""
    return sum(1 for item in items if item.block) > _LEAST_TAGGED_SHARE * len(items)


def in_tagged_order(items: Iterable[Item]) -> list[Item]:
    """`items` in the author's order. One without a tag stays after the one before it."""
    places, block = {}, 0
    for item in items:
        places[item] = block = item.block or block
    return sorted(places, key=places.__getitem__)


def tagged_headings(pages: list[Page], ordered: list[list[Item]]) -> list[Bookmark]:
    """The tagged headings as an outline. Empty if the author tagged no more than a title."""
    outline = []
    for index, (page, items) in enumerate(zip(pages, ordered, strict=True)):
        titles = defaultdict(list)
        for item in items:
            if isinstance(item, Phrase) and item.block in page.heading_levels:
                titles[item.block].append(item)
        for block, lines in titles.items():
            if len(title := " ".join(line.text for line in lines)) <= _LONGEST_HEADING:
                outline.append(Bookmark(page.heading_levels[block], title, index, lines[0].y))
    return outline if len(outline) >= _FEWEST_HEADINGS else []
