"""Tables whose cells are drawn."""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby, pairwise

from ..pages.geometry import Rect
from ..pages.marks import CAPTION, WORD, is_figure
from ..pages.model import Phrase, PrintedTable, joined, rows_of
from ..thresholds import Tables
from .cells import table_of
from .columns import Column, Columns, columns_by_walls
from .grids import RuledGrid
from .labels import lacks_its_labels
from .layout import TableLines
from .lookalikes import is_drawn_table
from .pieces import CellPiece, Line, tidied
from .prose import holds_passages

_WALL_PLAY = 4.0
_COLUMN_GAP_EMS = 2.0
_FEWEST_GAPPED_LINES = 5
_Rooms = dict[Phrase, Column]


def take_ruled_tables(
    phrases: list[Phrase], grids: list[RuledGrid]
) -> tuple[list[Phrase], list[PrintedTable], list[Rect]]:
    """The phrases outside tables, the tables, and the boxes of grids that only arrange the page."""
    tables, ruled_boxes = [], []
    for grid in grids:
        left, top, right, bottom = grid.box
        level = [phrase for phrase in phrases if top < phrase.middle < bottom]
        inside = [phrase for phrase in level if left < (phrase.left + phrase.right) / 2 < right]
        bands = _without_title_and_notes(_bands(inside, grid), grid)
        taken = [phrase for band in bands for phrase in band]
        if not (bands and (layout := _layout(bands, grid))):
            continue
        if _holds_tables(layout):
            # Figures alone between two walls belong with the labels beside them.
            sides = _ruled_boxes(grid, [inside])
            texts = ([r for r in inside if side.holds(r.left, r.y)] for side in sides)
            if all(2 * sum(is_figure(phrase.text) for phrase in own) < len(own) for own in texts):
                ruled_boxes += sides
        elif holds_passages(_lines_by_band(layout)):
            ruled_boxes += _ruled_boxes(grid, _bands(inside, grid))
        elif (
            bands[1:]
            and is_drawn_table(table := table_of(layout, taken))
            and not lacks_its_labels(table, level)
        ):
            tables.append(table)
            gone = set(taken)
            phrases = [phrase for phrase in phrases if phrase not in gone]
    return phrases, tables, ruled_boxes


def _lines_by_band(layout: TableLines) -> list[list[Line]]:
    edges = [rule.position for rule in layout.rules]
    bands = groupby(layout.lines, lambda line: bisect_left(edges, line[0].phrase.middle))
    return [list(band) for _, band in bands]


def _holds_tables(layout: TableLines) -> bool:
    """Whether most lines have columns of their own inside a ruled cell, as in a form's frame."""
    gapped = sum(
        any(
            b.left - a.right > _COLUMN_GAP_EMS * b.size and WORD.search(a.text)
            for piece in line
            if piece.phrase.parts
            for a, b in pairwise(piece.phrase.parts)
        )
        for line in layout.lines
    )
    return gapped >= max(_FEWEST_GAPPED_LINES, Tables.LEAST_GAPPED_SHARE * len(layout.lines))


def _ruled_boxes(grid: RuledGrid, bands: list[list[Phrase]]) -> list[Rect]:
    """For each of `bands`, the part between each two walls of `grid` that holds text."""
    ruled_boxes: dict[tuple[int, float, float], Rect] = {}
    for index, band in enumerate(bands):
        for phrase in band:
            walls = grid.walls(phrase.middle)
            at = bisect_left(walls, (phrase.left + phrase.right) / 2)
            line = Rect(walls[at - 1], phrase.y, walls[at], phrase.y)
            key = index, line.left, line.right
            ruled_boxes[key] = ruled_boxes.get(key, line).around(line)
    return list(ruled_boxes.values())


def _bands(phrases: list[Phrase], grid: RuledGrid) -> list[list[Phrase]]:
    edges = [rule.position for rule in grid.horizontals]
    bands = defaultdict(list)
    for phrase in phrases:
        bands[bisect_left(edges, phrase.middle)].append(phrase)
    return [bands[band] for band in sorted(bands)]


def _without_title_and_notes(bands: list[list[Phrase]], grid: RuledGrid) -> list[list[Phrase]]:
    """`bands`, without the caption above the cells and the notes below, which a frame takes in."""

    def is_across(band: list[Phrase]) -> bool:
        if any(len(grid.walls(phrase.middle)) > 2 for phrase in band):
            return False
        rows = rows_of(band)
        is_text = all(len(row) == 1 or (len(row) == 2 and len(row[0].text) < 8) for row in rows)
        return is_text or bool(CAPTION.match(rows[0][0].text))

    while bands and is_across(bands[0]):
        bands = bands[1:]
    while bands and is_across(bands[-1]):
        bands = bands[:-1]
    return bands


def _layout(bands: list[list[Phrase]], grid: RuledGrid) -> TableLines | None:
    rooms: _Rooms = {}
    lines = []
    for row in (row for band in bands for row in rows_of(band)):
        walls = grid.walls(row[0].middle)
        line = []
        places = {phrase: bisect_left(walls, (phrase.left + phrase.right) / 2) for phrase in row}
        for at, phrases in groupby(row, places.__getitem__):
            room = Column(walls[at - 1], walls[at])
            for phrase in tidied(list(phrases)):
                rooms[phrase] = room
                line.append(phrase)
        lines += [line] if line else []
    columns = columns_by_walls(lines, rooms.__getitem__)
    if len(columns) < 2:
        return None
    spans = {
        room: columns.covered(room.left + _WALL_PLAY, max(room.right - _WALL_PLAY, room.middle))
        for room in set(rooms.values())
    }
    return TableLines(
        [_pieces(n, rooms, spans, columns) for n in lines], columns, grid.horizontals, True
    )


def _pieces(
    line: list[Phrase], rooms: _Rooms, spans: dict[Column, tuple[int, int]], columns: Columns
) -> Line:
    """A line's phrases, with their columns. Text that is alone in a ruled cell covers all of it."""
    pieces = []
    for room, group in groupby(line, rooms.__getitem__):
        phrases = list(group)
        first, last = spans[room]
        placed = columns.pieces(phrases) if first < last else []
        if placed[1:] or (placed and placed[0].is_figure and _is_in_line(placed[0], columns)):
            pieces += placed
        else:
            phrase = joined(phrases)
            pieces.append(CellPiece(phrase, first, last, is_figure(phrase.text)))
    return pieces


def _is_in_line(piece: CellPiece, columns: Columns) -> bool:
    """Whether a figure stands in one of several columns that no rule parts."""
    at = piece.first
    touching = [
        columns[n - 1].right >= columns[n].left - 1 for n in (at, at + 1) if 0 < n < len(columns)
    ]
    return at == piece.last and not all(touching)
