"""A page as grey pixels: turned, and searched for ink that gave no words."""

from collections.abc import Iterable
from typing import NamedTuple

from .....domain.page_layout.pages.geometry import Frame, Rect

LOWEST_STATED_DOTS_PER_INCH = 100
"""A lower resolution is a program's default, and says nothing about the picture."""

_DARK = bytes(grey < 140 for grey in range(256))
_STROKE = b"\0\1"
_ROWS_SAMPLED = 1000
_TALLER_THAN_TEXT = 0.025
_PADDING = 0.002


class Picture(NamedTuple):
    """A byte for each pixel, from black to white, row by row."""

    greys: bytes
    width: int
    height: int
    dots_per_inch: float

    def as_file(self) -> bytes:
        """In the PGM format."""
        return b"P5 %d %d 255\n%b" % (self.width, self.height, self.greys)

    def upright(self, frame: Frame) -> "Picture":
        """Turned so that text which runs in `frame` runs from left to right."""
        greys = self.greys[::-1] if frame in ((-1, 0), (0, 1)) else self.greys
        if frame.cos:
            return self._replace(greys=greys)
        columns = (greys[x :: self.width] for x in reversed(range(self.width)))
        return Picture(b"".join(columns), self.height, self.width, self.dots_per_inch)


class Ink:
    """Counts the strokes that the rows of a picture cross. Letters have many, and shading none."""

    def __init__(self, picture: Picture, page: Rect) -> None:
        """`page` is the picture's place in the frame of the boxes that will be erased."""
        self._page, self._width = page, picture.width
        step = picture.height // _ROWS_SAMPLED + 1
        starts = range(0, len(picture.greys), step * picture.width)
        self._height = len(starts)
        dark = b"".join(picture.greys[at : at + picture.width] for at in starts).translate(_DARK)
        self._dark = bytearray(_without_rules(dark, self._width, self._height))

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


def _without_rules(dark: bytes, width: int, height: int) -> bytes:
    """`dark` without the strokes that run farther up or down than a letter does."""
    pixels, shift = int.from_bytes(dark), 8 * width * (int(_TALLER_THAN_TEXT * height / 3) + 1)
    tall = pixels & (pixels >> shift) & (pixels >> 2 * shift) & (pixels >> 3 * shift)
    rules = tall | (tall << shift) | (tall << 2 * shift) | (tall << 3 * shift)
    return (pixels & ~rules).to_bytes(len(dark))
