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
_LABELLED_SHARE = 0.7
_SAME_ROW = 1.5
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
            panels += _with_their_labels(_panels(grid, inside, are_stacked=True), inside)
        elif holds_passages(_lines_by_band(layout)):
            panels += _panels(grid, inside, are_stacked=False)
        elif bands[1:] and is_drawn_table(table := table_of(layout, taken)):
            if lacks_its_labels(table, level):
                continue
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


def _panels(grid: Grid, runs: list[Run], *, are_stacked: bool) -> list[Rect]:
    """The cells that hold text. With `are_stacked`, those between the same walls are one."""
    panels: list[Rect] = []
    above: dict[tuple[float, float], int] = {}
    for band in _bands(runs, grid):
        previous, above = above if are_stacked else {}, {}
        for run in sorted(band, key=lambda run: run.left):
            walls = grid.walls(run.middle)
            at = bisect_left(walls, (run.left + run.right) / 2)
            sides = walls[at - 1], walls[at]
            index = above.setdefault(sides, previous.get(sides, len(panels)))
            if index == len(panels):
                panels.append(Rect(sides[0], run.y, sides[1], run.y))
            panels[index] = panels[index].around(Rect(sides[0], run.y, sides[1], run.y))
        if are_stacked:
            # A panel stays open beside a row of its neighbour, until another takes its place.
            above |= {
                (left, right): index
                for (left, right), index in previous.items()
                if not any(a < right and left < b for a, b in above)
            }
    return panels


def _with_their_labels(panels: list[Rect], runs: list[Run]) -> list[Rect]:
    """`panels`, with each one of figures joined to the neighbour that holds their labels."""
    joined_up: list[Rect] = []
    for panel in sorted(panels):
        own = [run for run in runs if panel.holds(run.left, run.y)]
        figures = [run for run in own if is_figure(run.text)]
        for index, other in enumerate(joined_up if 2 * len(figures) > len(own) else ()):
            rows = [run.y for run in runs if other.holds(run.left, run.y)]
            level = sum(any(abs(run.y - y) < _SAME_ROW for y in rows) for run in figures)
            if other.left < panel.left and level > _LABELLED_SHARE * len(figures):
                joined_up[index] = other.around(panel)
                break
        else:
            joined_up.append(panel)
    return joined_up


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
