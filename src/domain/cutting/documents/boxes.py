"""Where a stretch of a document is printed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from ...model.document import Box, PlacedText

# A wider gap, in heights of the line, parts two columns.
_WIDEST_SPACE = 2


def boxes_between(placed: Sequence[PlacedText], start: int, end: int) -> list[Box]:
    """A rectangle for each printed line of the text between `start` and `end`."""
    first = bisect_right(placed, start, key=attrgetter("end"))
    last = bisect_left(placed, end, key=attrgetter("start"))
    boxes: list[Box] = []
    for _, _, box in placed[first:last]:
        if boxes and _goes_on(boxes[-1], box):
            box = _around(boxes.pop(), box)
        boxes.append(box)
    return [Box(page, *(round(edge, 1) for edge in edges)) for page, *edges in boxes]


def _goes_on(line: Box, box: Box) -> bool:
    gap = max(box.left - line.right, line.left - box.right)
    is_level = line.top <= (box.top + box.bottom) / 2 <= line.bottom
    return line.page == box.page and is_level and gap <= _WIDEST_SPACE * (box.bottom - box.top)


def _around(one: Box, other: Box) -> Box:
    return Box(
        one.page,
        min(one.left, other.left),
        min(one.top, other.top),
        max(one.right, other.right),
        max(one.bottom, other.bottom),
    )
