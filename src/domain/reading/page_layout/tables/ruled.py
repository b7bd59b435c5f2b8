"""Tables whose cells are drawn."""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby, pairwise

from ..pages.geometry import Rect
from ..pages.marks import CAPTION, WORD, is_figure
from ..pages.model import PrintedTable, Run, joined, rows_of
from ..thresholds import Tables
from .cells import table_of
from .columns import Column, Columns, columns_by_walls
from .grids import Grid
from .labels import lacks_its_labels
from .layout import Layout
from .lookalikes import is_drawn_table
from .pieces import CellPiece, Line, tidied
from .prose import holds_passages

_WALL_PLAY = 4.0
_COLUMN_GAP_EMS = 2.0
_FEWEST_GAPPED_LINES = 5
_Rooms = dict[Run, Column]


def take_ruled_tables(
    runs: list[Run], grids: list[Grid]
) -> tuple[list[Run], list[PrintedTable], list[Rect]]:
    """The runs outside tables, the tables, and the panels of grids that only arrange the page."""
    tables, panels = [], []
    for grid in grids:
        left, top, right, bottom = grid.box
        level = [run for run in runs if top < run.middle < bottom]
        inside = [run for run in level if left < (run.left + run.right) / 2 < right]
        bands = _without_title_and_notes(_bands(inside, grid), grid)
        taken = [run for band in bands for run in band]
        if not (bands and (layout := _layout(bands, grid))):
            continue
        if _holds_tables(layout):
            # Figures alone between two walls belong with the labels beside them.
            sides = _panels(grid, [inside])
            texts = ([r for r in inside if side.holds(r.left, r.y)] for side in sides)
            if all(2 * sum(is_figure(run.text) for run in own) < len(own) for own in texts):
                panels += sides
        elif holds_passages(_lines_by_band(layout)):
            panels += _panels(grid, _bands(inside, grid))
        elif (
            bands[1:]
            and is_drawn_table(table := table_of(layout, taken))
            and not lacks_its_labels(table, level)
        ):
            tables.append(table)
            gone = set(taken)
            runs = [run for run in runs if run not in gone]
    return runs, tables, panels


def _lines_by_band(layout: Layout) -> list[list[Line]]:
    edges = [rule.position for rule in layout.rules]
    bands = groupby(layout.lines, lambda line: bisect_left(edges, line[0].run.middle))
    return [list(band) for _, band in bands]


def _holds_tables(layout: Layout) -> bool:
    """Whether most lines have columns of their own inside a ruled cell, as in a form's frame."""
    gapped = sum(
        any(
            b.left - a.right > _COLUMN_GAP_EMS * b.size and WORD.search(a.text)
            for piece in line
            if piece.run.parts
            for a, b in pairwise(piece.run.parts)
        )
        for line in layout.lines
    )
    return gapped >= max(_FEWEST_GAPPED_LINES, Tables.LEAST_GAPPED_SHARE * len(layout.lines))


def _panels(grid: Grid, bands: list[list[Run]]) -> list[Rect]:
    """For each of `bands`, the part between each two walls of `grid` that holds text."""
    panels: dict[tuple[int, float, float], Rect] = {}
    for index, band in enumerate(bands):
        for run in band:
            walls = grid.walls(run.middle)
            at = bisect_left(walls, (run.left + run.right) / 2)
            line = Rect(walls[at - 1], run.y, walls[at], run.y)
            key = index, line.left, line.right
            panels[key] = panels.get(key, line).around(line)
    return list(panels.values())


def _bands(runs: list[Run], grid: Grid) -> list[list[Run]]:
    edges = [rule.position for rule in grid.horizontals]
    bands = defaultdict(list)
    for run in runs:
        bands[bisect_left(edges, run.middle)].append(run)
    return [bands[band] for band in sorted(bands)]


def _without_title_and_notes(bands: list[list[Run]], grid: Grid) -> list[list[Run]]:
    """`bands`, without the caption above the cells and the notes below, which a frame takes in."""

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
        walls = grid.walls(row[0].middle)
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
    """A line's runs, with their columns. Text that is alone in a ruled cell covers all of it."""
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
