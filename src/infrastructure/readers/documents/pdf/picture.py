"""A page as grey pixels: turned, and searched for ink that gave no words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .....domain.reading.page_layout.pages.geometry import Frame, Rect

LOWEST_STATED_DOTS_PER_INCH = 100
"""A lower resolution is a program's default, and says nothing about the picture."""

_DARK = bytes(grey < 140 for grey in range(256))
_STROKE = b"\0\1"
_ROWS_SAMPLED = 1000
_WHITE = b"\xff"
_MOST_RULES = 2000
_PADDING = 0.002


class Picture(NamedTuple):
    """A byte for each pixel, from black to white, row by row."""

    greys: bytes
    width: int
    height: int
    dots_per_inch: float

    def as_file(self) -> bytes:
        """The picture as a PGM file."""
        return b"P5 %d %d 255\n%b" % (self.width, self.height, self.greys)

    def upright(self, frame: Frame) -> "Picture":
        """Turned so that text which runs in `frame` runs from left to right."""
        greys = self.greys[::-1] if frame in ((-1, 0), (0, 1)) else self.greys
        if frame.cos:
            return self._replace(greys=greys)
        columns = (greys[x :: self.width] for x in reversed(range(self.width)))
        return Picture(b"".join(columns), self.height, self.width, self.dots_per_inch)

    def without_rules(self, page: Rect, shortest: float) -> tuple["Picture", list[Rect]]:
        """The picture with its straight lines made white, and the lines. It fills `page`."""
        scale = (page.right - page.left) / self.width
        length = max(round(shortest / scale), 1)
        across = _dark_stretches(self.greys, self.width, length)
        columns = b"".join(self.greys[x :: self.width] for x in range(self.width))
        down = _dark_stretches(columns, self.height, length)
        greys, rules = bytearray(self.greys), []
        for y, start, end in across:
            greys[y * self.width + start : y * self.width + end] = _WHITE * (end - start)
            rules.append((start, y, end, y))
        for x, start, end in down:
            greys[start * self.width + x : end * self.width : self.width] = _WHITE * (end - start)
            rules.append((x, start, x, end))
        corner = (page.left, page.top) * 2
        placed = [
            Rect(*(scale * edge + by for edge, by in zip(rule, corner, strict=True)))
            for rule in (rules if len(rules) <= _MOST_RULES else ())
        ]
        return self._replace(greys=bytes(greys)), placed


def _dark_stretches(greys: bytes, width: int, shortest: int) -> Iterator[tuple[int, int, int]]:
    """The row, start and end of each unbroken stretch of dark pixels."""
    dark, rule = greys.translate(_DARK), b"\1" * shortest
    start = dark.find(rule)
    while start >= 0:
        row, column = divmod(start, width)
        limit = (row + 1) * width
        end = found if (found := dark.find(0, start, limit)) >= 0 else limit
        if end - start >= shortest:
            yield row, column, column + end - start
        start = dark.find(rule, end)


class Ink:
    """Counts the strokes that the rows of a picture cross. Letters have many, and shading none."""

    def __init__(self, picture: Picture, page: Rect) -> None:
        """`page` is the picture's place in the frame of the boxes that will be erased."""
        self._page, self._width = page, picture.width
        step = picture.height // _ROWS_SAMPLED + 1
        starts = range(0, len(picture.greys), step * picture.width)
        self._height = len(starts)
        dark = b"".join(picture.greys[at : at + picture.width] for at in starts).translate(_DARK)
        self._dark = bytearray(dark)

    def strokes(self) -> int:
        """How many are left."""
        return self._dark.count(_STROKE)

    def erase(self, boxes: Iterable[Rect]) -> None:
        """Forget the ink in `boxes`."""
        left, top, right, bottom = self._page
        for box in boxes:
            start, end = _pixels(box.left - left, box.right - left, right - left, self._width)
            blank = bytes(end - start)
            for row in range(*_pixels(box.top - top, box.bottom - top, bottom - top, self._height)):
                self._dark[row * self._width + start : row * self._width + end] = blank


def _pixels(start: float, end: float, length: float, count: int) -> tuple[int, int]:
    low, high = start / length - _PADDING, end / length + _PADDING
    return min(max(int(low * count), 0), count), min(max(int(high * count) + 1, 0), count)
