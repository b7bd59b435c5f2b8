"""The order in which a slide is read, and its title, from where its shapes stand."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .....domain.reading.content.parts import Paragraph, Part, text_of

_ACROSS, _DOWN = 0, 1
_USUAL_SIZE, _LEAST_TITLE_SIZE = 18, 20
_LONGEST_TITLE = 150
_LONGEST_FIGURE = 8
# Boxes are often drawn a little over each other.
_OVERLAP = 0.1
_LIKENESS = 1.15
_DEEPEST_CUT = 20


class Placement(NamedTuple):
    """Where a shape stands, in any unit."""

    left: float
    top: float
    width: float
    height: float


class SlideShape(NamedTuple):
    """Something on a slide that has content."""

    parts: Sequence[Part]
    frame: Placement | None = None
    size: float = 0
    """The size of its first paragraph's type, in points, if that is known."""


class _Band(NamedTuple):
    """Shapes that stand in one row or column."""

    start: float
    end: float
    shapes: list[SlideShape]


def in_reading_order(shapes: Sequence[SlideShape]) -> list[Part]:
    """The parts of `shapes`, by rows and columns. Those with no place come last."""
    placed = [shape for shape in shapes if shape.frame and shape.parts]
    letters = [unicodedata.bidirectional(c) for shape in placed for c in text_of(shape.parts, "")]
    if letters.count("R") + letters.count("AL") > letters.count("L"):
        placed = [
            s._replace(frame=f._replace(left=-f.left - f.width)) for s in placed if (f := s.frame)
        ]
    ordered = [*_ordered(placed, _DEEPEST_CUT), *(shape for shape in shapes if not shape.frame)]
    return [part for shape in ordered for part in shape.parts]


def with_title_taken(shapes: Sequence[SlideShape]) -> tuple[str, list[SlideShape]]:
    """The large line at the top, if there is one, and the shapes without it."""
    placed = [(shape, shape.frame) for shape in shapes if shape.frame and shape.parts]
    if not placed:
        return "", list(shapes)
    lowest = max(
        min(frame.top for _, frame in placed), max(f.top + f.height for _, f in placed) / 4
    )
    lines = (shape for shape, frame in placed if frame.top <= lowest and _opens_with_line(shape))
    title = max(lines, key=lambda shape: shape.size, default=None)
    others = [s.size or _USUAL_SIZE for s, _ in placed if s is not title and not _is_key_figure(s)]
    if title is None or title.size < _LEAST_TITLE_SIZE or title.size <= median(others or [0]):
        return "", list(shapes)
    rest = [s._replace(parts=s.parts[1:]) if s is title else s for s in shapes]
    return text_of(title.parts[:1], " "), rest


def _is_key_figure(shape: SlideShape) -> bool:
    """Whether it opens with a number by itself, which is often set larger than the title."""
    line = text_of(shape.parts[:1], " ")
    return len(line) <= _LONGEST_FIGURE and any(map(str.isdecimal, line))


def _opens_with_line(shape: SlideShape) -> bool:
    line = shape.parts[0]
    if not isinstance(line, Paragraph) or line.marker or len(line.plain) > _LONGEST_TITLE:
        return False
    return any(map(str.isalpha, line.plain))


def _ordered(shapes: list[SlideShape], cuts_left: int) -> list[SlideShape]:
    rows, columns = _bands(shapes, _DOWN), _bands(shapes, _ACROSS)
    if len(columns) > 1 and (len(rows) == 1 or _are_columns(columns, rows)):
        groups = [column.shapes for column in columns]
    else:
        groups = [row.shapes for row in rows] if len(columns) > 1 else _with_columns_whole(rows)
    if len(groups) <= 1 or not cuts_left:
        return sorted(shapes, key=lambda s: (_extent(s, _DOWN)[0], _extent(s, _ACROSS)[0]))
    return [shape for group in groups for shape in _ordered(group, cuts_left - 1)]


def _extent(shape: SlideShape, axis: int) -> tuple[float, float]:
    assert shape.frame is not None
    return shape.frame[axis], shape.frame[axis] + shape.frame[axis + 2]


def _bands(shapes: list[SlideShape], axis: int) -> list[_Band]:
    bands: list[_Band] = []
    for shape in sorted(shapes, key=lambda shape: _extent(shape, axis)):
        start, end = _extent(shape, axis)
        if bands and bands[-1].end - start > _OVERLAP * min(end - start, _breadth(bands[-1])):
            bands[-1].shapes.append(shape)
            bands[-1] = bands[-1]._replace(end=max(end, bands[-1].end))
        else:
            bands.append(_Band(start, end, [shape]))
    return bands


def _breadth(band: _Band) -> float:
    return band.end - band.start


def _are_columns(columns: list[_Band], rows: list[_Band]) -> bool:
    """Whether a grid's items are its columns, by their type, their likeness or else their gaps."""
    if _are_cards(columns):
        return True

    def are_alike(bands: list[_Band]) -> bool:
        return max(map(_breadth, bands)) <= _LIKENESS * min(map(_breadth, bands))

    def gap(bands: list[_Band]) -> float:
        return max(after.start - before.end for before, after in pairwise(bands))

    if are_alike(columns) != are_alike(rows):
        return are_alike(columns)
    return gap(columns) > gap(rows)


def _are_cards(columns: list[_Band]) -> bool:
    """Whether every column has the same sizes of type from top to bottom, and each only once."""
    stacks = (sorted(column.shapes, key=lambda s: _extent(s, _DOWN)) for column in columns)
    sizes, *others = {tuple(shape.size for shape in stack) for stack in stacks}
    return not others and len(set(sizes)) == len(sizes) > 1


def _with_columns_whole(rows: list[_Band]) -> list[list[SlideShape]]:
    """Between shapes that span the slide, rows stay together while a gutter runs through them."""
    groups: list[list[SlideShape]] = []
    columns: list[SlideShape] = []
    """One shape for each column of the last group."""
    for row in rows:
        joined = _bands([*columns, *row.shapes], _ACROSS)
        if len(columns) > 1 and len(joined) > 1:
            groups[-1] += row.shapes
        else:
            groups.append(list(row.shapes))
            joined = _bands(row.shapes, _ACROSS)
        columns = [SlideShape((), Placement(band.start, 0, _breadth(band), 0)) for band in joined]
    return groups
