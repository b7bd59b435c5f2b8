"""Places on a page. Lengths are points, with x along the text and y down the page."""

from collections.abc import Sequence
from typing import NamedTuple


class Rect(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        """The area in square points."""
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        """Whether a point lies in it."""
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def around(self, other: "Rect") -> "Rect":
        """The smallest rectangle that holds both."""
        lefts, tops, rights, bottoms = zip(self, other, strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

    def meets(self, other: "Rect") -> bool:
        """Whether the two overlap."""
        left, top, right, bottom = other
        return self.left < right and left < self.right and self.top < bottom and top < self.bottom


class Frame(NamedTuple):
    """The direction of a page's text, as a quarter turn."""

    cos: int
    sin: int

    @classmethod
    def of_turn(cls, degrees: int) -> "Frame":
        """The frame of text that is turned this far counterclockwise."""
        return cls(*((1, 0), (0, 1), (-1, 0), (0, -1))[round(degrees / 90) % 4])

    def point(self, x: float, y: float) -> tuple[float, float]:
        """A point of the PDF, in this frame."""
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

    def box(self, left: float, bottom: float, right: float, top: float) -> Rect:
        """A rectangle of the PDF, in this frame."""
        cos, sin = self
        x0, y0 = left * cos + top * sin, left * sin - top * cos
        x1, y1 = right * cos + bottom * sin, right * sin - bottom * cos
        x0, x1 = (x0, x1) if x0 < x1 else (x1, x0)
        return Rect(x0, y0, x1, y1) if y0 < y1 else Rect(x0, y1, x1, y0)

    def turned(self, box: Rect, other: "Frame") -> Rect:
        """A box of this frame, in `other`."""
        # `point` is a reflection, so it is its own inverse.
        return other.box(*self.point(box.left, box.top), *self.point(box.right, box.bottom))


class Rule(NamedTuple):
    """A straight line that is drawn across or down the page."""

    position: float
    start: float
    end: float


class WordBoxes(NamedTuple):
    """The edges of a page's words, in drawing order."""

    lefts: Sequence[float]
    tops: Sequence[float]
    rights: Sequence[float]
    bottoms: Sequence[float]
