"""Tables whose cells are drawn."""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby

from ..pages.marks import CAPTION, is_figure
from ..pages.model import PrintedTable, Run, joined, rows_of
from .cells import table_of
from .columns import Column, Columns, columns_by_walls
from .grids import Grid
from .layout import Layout
from .lookalikes import is_drawn_table
from .pieces import CellPiece, Line, tidied

_WALL_PLAY = 4.0
_LABELLED_SHARE = 0.7
_Rooms = dict[Run, Column]


def take_ruled_tables(runs: list[Run], grids: list[Grid]) -> tuple[list[Run], list[PrintedTable]]:
    """The runs outside tables, and the tables."""
    tables = []
    for grid in grids:
        left, top, right, bottom = grid.box
        level = [run for run in runs if top < run.middle < bottom]
        inside = [run for run in level if left < (run.left + run.right) / 2 < right]
        labels = _labels([run for run in level if run.right <= left], inside)
        bands = _without_title_and_notes(_bands(inside + labels, grid), grid)
        taken = [run for band in bands for run in band]
        if len(bands) > 1 and (layout := _layout(bands, grid)):
            table = table_of(layout, taken)
            if is_drawn_table(table):
                tables.append(table)
                gone = set(taken)
                runs = [run for run in runs if run not in gone]
    return runs, tables


def _labels(beside: list[Run], inside: list[Run]) -> list[Run]:
    """The text to the left of a grid, if the grid holds only the figures of its rows."""
    if not beside:
        return []
    outside = set(beside)
    rows = rows_of(beside + inside)
    starts = [(row[0], run) for row in rows for run in [r for r in row if r not in outside][:1]]
    labelled = sum(label in outside and is_figure(first.text) for label, first in starts)
    is_prose = 3 * sum(run.text[0].islower() for run in beside) > len(beside)
    is_one_each = len(beside) <= len(rows) and not is_prose
    return beside if is_one_each and labelled > max(1, _LABELLED_SHARE * len(rows)) else []


def _bands(runs: list[Run], grid: Grid) -> list[list[Run]]:
    edges = [rule.position for rule in grid.horizontals]
    bands = defaultdict(list)
    for run in runs:
        bands[bisect_left(edges, run.middle)].append(run)
    return [bands[band] for band in sorted(bands)]


def _without_title_and_notes(bands: list[list[Run]], grid: Grid) -> list[list[Run]]:
    """A frame often takes in the caption above the cells and the notes below them."""

    def is_across(band: list[Run]) -> bool:
        if any(len(grid.walls(run.middle)) > 2 for run in band):
            return False
        rows = rows_of(band)
        is_text = all(len(row) == 1 or (len(row) == 2 and len(row[0].text) < 8) for row in rows)
        return is_text or bool(CAPTION.match(rows[0][0].text))

    while bands and is_across(bands[0]):
        bands = bands[1:]
    while bands and is_across(bands[-1]):
        bands = bands[:-1]
    return bands


def _layout(bands: list[list[Run]], grid: Grid) -> Layout | None:
    rooms: _Rooms = {}
    lines = []
    for row in (row for band in bands for row in rows_of(band)):
        walls = [min(row[0].left, grid.box.left) - 1, *grid.walls(row[0].middle)]
        line = []
        places = {run: bisect_left(walls, (run.left + run.right) / 2) for run in row}
        for at, runs in groupby(row, places.__getitem__):
            room = Column(walls[at - 1], walls[at])
            for run in tidied(list(runs)):
                rooms[run] = room
                line.append(run)
        lines += [line] if line else []
    columns = columns_by_walls(lines, rooms.__getitem__)
    if len(columns) < 2:
        return None
    spans = {
        room: columns.covered(room.left + _WALL_PLAY, max(room.right - _WALL_PLAY, room.middle))
        for room in set(rooms.values())
    }
    return Layout(
        [_pieces(n, rooms, spans, columns) for n in lines], columns, grid.horizontals, True
    )


def _pieces(
    line: list[Run], rooms: _Rooms, spans: dict[Column, tuple[int, int]], columns: Columns
) -> Line:
    """Text that is alone in a ruled cell covers all of it."""
    pieces = []
    for room, group in groupby(line, rooms.__getitem__):
        runs = list(group)
        first, last = spans[room]
        placed = columns.pieces(runs) if first < last else []
        if placed[1:] or (placed and placed[0].is_figure and _is_in_line(placed[0], columns)):
            pieces += placed
        else:
            run = joined(runs)
            pieces.append(CellPiece(run, first, last, is_figure(run.text)))
    return pieces


def _is_in_line(piece: CellPiece, columns: Columns) -> bool:
    """Whether a figure stands in one of several columns that no rule parts."""
    at = piece.first
    touching = [
        columns[n - 1].right >= columns[n].left - 1 for n in (at, at + 1) if 0 < n < len(columns)
    ]
    return at == piece.last and not all(touching)
