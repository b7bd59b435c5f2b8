"""Columns of text."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from ..pages.marks import RIGHT_TO_LEFT
from ..pages.model import Phrase, Placed

_NARROWEST_COLUMN_EMS = 10
_FEWEST_LINES = 3
_MOST_GUTTERS_TRIED = 3
_OVERHANG = 3.0
_HANGING = 8.0
# Columns that are drawn one after the other change sides this often at most.
_MOST_SIDE_CHANGES = 3
_FULL_LINE_SHARE = 0.75
_PROSE_SHARE = 0.6

_drawing_order = attrgetter("order")


def columns_of(items: list[Placed]) -> list[list[Placed]]:
    """Columns and the stretches that span them, in reading order, each in drawing order."""
    for gutter in _gutters(items):
        found: list[list[Placed]] = []
        spanning: list[Placed] = []
        for crosses, band in _bands(items, gutter):
            columns = [] if crosses else _columns(band, gutter)
            if columns:
                found += [sorted(spanning, key=_drawing_order)] if spanning else []
                found += [region for column in columns for region in columns_of(column)]
                spanning = []
            else:
                spanning += band
        if found:
            return [*found, sorted(spanning, key=_drawing_order)] if spanning else found
    return [items]


def _wide_lines(items: list[Placed]) -> list[Phrase]:
    return [
        item
        for item in items
        if isinstance(item, Phrase) and item.right - item.left > _NARROWEST_COLUMN_EMS * item.size
    ]


def _gutters(items: list[Placed]) -> list[float]:
    """Places where several lines start, to the right of where others end."""
    lines = _wide_lines(items)
    first_end = min((line.right for line in lines), default=0)
    starts = Counter(round(line.left) for line in lines if line.left > first_end)
    common = starts.most_common(_MOST_GUTTERS_TRIED)
    return sorted(
        _column_start(x, items) - _OVERHANG for x, count in common if count >= _FEWEST_LINES
    )


def _column_start(start: float, items: list[Placed]) -> float:
    """The left edge of a column whose lines start at `start`, though its title may stand out."""
    end = max(item.right for item in items if item.right <= start + 1)
    return min([start, *(item.left for item in items if end + _HANGING < item.left)])


def _bands(items: list[Placed], gutter: float) -> Iterator[tuple[bool, list[Placed]]]:
    downward = sorted(items, key=attrgetter("y"))
    crossing = {item.y for item in items if gutter < item.right and _starts_left(item, gutter)}
    # What shares a baseline with a line that crosses, as a clause's mark does, stays with it.
    for crosses, band in groupby(downward, lambda item: item.y in crossing):
        yield crosses, sorted(band, key=_drawing_order)


def _starts_left(item: Placed, gutter: float) -> bool:
    """Whether it starts left of the gutter, by more than a hanging mark or a crooked scan."""
    return item.left < gutter and (item.left < gutter - _HANGING or item.right < gutter + _HANGING)


def _columns(band: list[Placed], gutter: float) -> list[list[Placed]]:
    left = [item for item in band if _starts_left(item, gutter)]
    right = [item for item in band if not _starts_left(item, gutter)]
    if min(len(_wide_lines(left)), len(_wide_lines(right))) < _FEWEST_LINES:
        return []
    drawn = [list(side) for _, side in groupby(band, lambda item: _starts_left(item, gutter))]
    if len(drawn) > _MOST_SIDE_CHANGES + 1:
        # A table is drawn across the gutter too, so only running text is read downward.
        if not (_is_running_text(left) and _is_running_text(right)):
            return []
    elif len(drawn) > 2 and min(map(len, drawn[:2])) > 1:
        return drawn
    is_right_to_left = all(RIGHT_TO_LEFT.search(line.text) for line in _wide_lines(right))
    return [right, left] if is_right_to_left else [left, right]


def _is_running_text(column: list[Placed]) -> bool:
    """Whether most lines fill the column, and sentences run on from line to line."""
    lines = _wide_lines(column)
    widest = max(line.right - line.left for line in lines)
    full = [line for line in lines if line.right - line.left > _FULL_LINE_SHARE * widest]
    running_on = sum(not after.text[0].isupper() for _, after in pairwise(lines))
    return len(full) >= _PROSE_SHARE * len(column) and 3 * running_on >= len(lines)
