"""Tables without a grid: lines whose gaps lie one below the other."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple

from .marks import LEADER, LIST_MARK
from .model import Item, Run, Table, rows_of, table_of

_FEWEST_ROWS = 3
_FARTHEST_ROW_EMS = 3.2
_WRAPPED_LINE_EMS = 1.5
_STAGGER_EMS = 0.85
_MOST_LONE_LINES = 4
_MOST_LINES_RETRIED = 8
_NARROWEST_GAP_EMS = 0.5
_LEAST_FILLED_SHARE = 0.6
_MOST = 0.7
_MONOSPACED_SHARE = 0.9
_LONGEST_MEAN_CELL_OF_PAIRS = 30
_LETTER_OR_DIGIT = re.compile(r"\w")
_SECTION_NUMBER = re.compile(r"[\dA-Z]+(?:\.\d+)+\.?|\[\w+\]")

_Row = list[list[Run]]
_drawing_order = attrgetter("order")


class _Column(NamedTuple):
    left: float
    right: float
    lines: int
    """A bit for each line that has text here. The first line's is the lowest."""


def with_aligned_tables(region: list[Item]) -> list[Item]:
    """`region`, with a table in place of the runs that form one."""
    lines = rows_of(item for item in region if isinstance(item, Run) and item.upright)
    taken: set[Item] = set()
    tables = []
    start = 0
    while start < len(lines):
        if len(lines[start]) == 1 and not _is_staggered(lines, start + 1):
            start += 1
            continue
        end, columns = _extent(lines, start)
        is_long = end - start > _MOST_LINES_RETRIED
        for stretch, shared in _trimmings(lines[start:end], columns, is_long):
            if table := _table(stretch, shared):
                tables.append(table)
                taken.update(run for line in stretch for run in line)
                start = end
                break
        else:
            start = end if is_long else start + 1
    if not tables:
        return region
    return sorted([*(i for i in region if i not in taken), *tables], key=_drawing_order)


def _trimmings(
    lines: list[list[Run]], columns: list[_Column], is_long: bool
) -> Iterator[tuple[list[list[Run]], list[_Column]]]:
    """The lines, then the lines less an end: one stray line must not cost a long table."""
    yield lines, columns
    for trimmed in (lines[:-1], lines[1:]) if is_long else ():
        end, shared = _extent(trimmed, 0)
        yield trimmed[:end], shared


def _drop(above: Run, below: Run) -> float:
    return (below.y - above.y) / above.size


def _is_staggered(lines: list[list[Run]], index: int) -> bool:
    """Whether a line overlaps the one above, as where cells are centred beside a wrapped one."""
    return index < len(lines) and _drop(lines[index - 1][0], lines[index][0]) < _STAGGER_EMS


def _extent(lines: list[list[Run]], start: int) -> tuple[int, list[_Column]]:
    """Where the lines stop sharing their gaps, and the columns between the gaps."""
    columns = reached = _widened([], lines[start], 1) or []
    end = start + 1
    for index in range(start + 1, len(lines)):
        line = lines[index]
        drop = _drop(lines[index - 1][0], line[0])
        widened = _widened(reached, line, 1 << index - start)
        if not widened or drop > _FARTHEST_ROW_EMS or index - end > _MOST_LONE_LINES:
            break
        reached = widened
        # A lone line belongs to the table only if it is a wrapped cell, or rows follow it.
        is_wrapped = drop < _WRAPPED_LINE_EMS and (
            line[0].left > reached[0].right or (end == index and _is_staggered(lines, index))
        )
        if len(line) > 1 or is_wrapped:
            columns, end = reached, index + 1
    return end, _under_their_headers(columns)


def _widened(columns: list[_Column], line: list[Run], bit: int) -> list[_Column] | None:
    """The columns with `line` in them, or None if it would close a gap in any line."""
    gap = _NARROWEST_GAP_EMS * line[0].size
    merged: list[_Column] = []
    for column in sorted([*columns, *(_Column(run.left, run.right, bit) for run in line)]):
        if not merged or column.left >= merged[-1].right + gap:
            merged.append(column)
        elif merged[-1].lines & column.lines & ~bit:
            return None
        else:
            merged[-1] = _union(merged[-1], column)
    return merged


def _union(one: _Column, other: _Column) -> _Column:
    return _Column(one.left, max(one.right, other.right), one.lines | other.lines)


def _under_their_headers(columns: list[_Column]) -> list[_Column]:
    """A centred header can stand clear of the short cells below it."""
    merged = columns[:1]
    for column in columns[1:]:
        if 1 in (merged[-1].lines, column.lines) and not merged[-1].lines & column.lines:
            merged[-1] = _union(merged[-1], column)
        else:
            merged.append(column)
    return merged


def _table(lines: list[list[Run]], columns: list[_Column]) -> Table | None:
    if len(lines) < _FEWEST_ROWS or len(columns) < 2:
        return None
    starts = [column.left for column in columns]
    places = {run: bisect_right(starts, run.left) - 1 for line in lines for run in line}
    groups = _rows_as_drawn(lines, places)
    # An index in columns lines up as well, but it is drawn downward, and has holes.
    if not all(_is_below(below, above) for above, below in pairwise(groups)) or len(groups) < 2:
        if len(columns) == 2 or any(len(line) != len(columns) for line in lines):
            return None
        groups = lines
    rows: list[_Row] = []
    for index, group in enumerate(groups):
        if not index or not _is_wrapped(group, groups[index - 1], places, len(columns)):
            rows.append([[] for _ in columns])
        for run in group:
            rows[-1][places[run]].append(run)
    return table_of(rows) if _is_tabular(rows) and not _is_something_else(rows) else None


def _rows_as_drawn(lines: list[list[Run]], places: dict[Run, int]) -> list[list[Run]]:
    """Most programs draw a row cell by cell, so a step to the left starts the next row."""
    lone = {line[0] for line in lines if len(line) == 1}
    drawn = sorted(places, key=_drawing_order)
    rows = [drawn[:1]]
    for before, run in pairwise(drawn):
        is_label = before in lone and run not in lone and not run.text[0].islower()
        if places[run] < places[before] or (
            places[run] == places[before] == 0
            and (is_label or _drop(before, run) > _WRAPPED_LINE_EMS)
        ):
            rows.append([])
        rows[-1].append(run)
    return rows


def _is_below(row: list[Run], above: list[Run]) -> bool:
    return min(run.y for run in row) > max(run.y for run in above)


def _is_wrapped(group: list[Run], above: list[Run], places: dict[Run, int], width: int) -> bool:
    """Whether `group` only continues cells of the row above, in a table drawn line by line."""
    if _drop(above[-1], group[0]) > _WRAPPED_LINE_EMS:
        return False
    if places[group[0]] == 0:
        return len(group) == 1 and group[0].text[0].islower()
    return 2 * len(group) <= width or group[0].text[0].islower()


def _is_tabular(rows: list[_Row]) -> bool:
    width = len(rows[0])
    filled = [sum(map(bool, row)) for row in rows]
    if sum(count > 1 for count in filled) < max(_FEWEST_ROWS, _MOST * len(rows)):
        return False
    if sum(filled) < _LEAST_FILLED_SHARE * width * len(rows):
        return False
    return all(_is_aligned(column) for column in zip(*rows[1:], strict=True))


def _is_aligned(column: tuple[list[Run], ...]) -> bool:
    """Whether most cells share their left edge, right edge or middle, to within a digit or so."""
    cells = [cell[0] for cell in column if cell]
    if not cells:
        return True
    for weight in (0, 1, 0.5):
        places = [cell.left + weight * (cell.right - cell.left) for cell in cells]
        usual = median_low(places)
        if sum(abs(place - usual) < cells[0].size for place in places) >= _MOST * len(cells):
            return True
    return False


def _is_something_else(rows: list[_Row]) -> bool:
    """Whether this is aligned code, a formula, a table of contents, a list or a glossary."""
    runs = [run for row in rows for cell in row for run in cell]
    characters = sum(len(run.text) for run in runs)
    if sum(len(run.text) for run in runs if run.monospaced) > _MONOSPACED_SHARE * characters:
        return True
    if any(LEADER.search(run.text) for run in runs):
        return True
    if 2 * sum(1 for run in runs if _LETTER_OR_DIGIT.search(run.text)) <= len(runs):
        return True
    if len(rows[0]) > 2:
        return False
    labels = [row[0][0].text for row in rows if row[0]]
    if all(
        LIST_MARK.fullmatch(f"{label} ") or _SECTION_NUMBER.fullmatch(label) for label in labels
    ):
        return True
    is_headed = all(run.bold for cell in rows[0] for run in cell)
    mean_cell = characters / (2 * len(rows))
    return not is_headed and mean_cell > _LONGEST_MEAN_CELL_OF_PAIRS
