"""Where single characters of a page stand, by their offset in pdfium's text."""

import re
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from itertools import repeat
from operator import neg

from . import native
from .library import pypdfium2
from .model import WordBoxes
from .styles import Style, Styles

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_FLOATS_IN_BOX = 4


class Characters:
    """`samples` are the characters that decide which way up the page is read."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, text: str, samples: list[int]) -> None:
        self._handle = native.address(text_page.raw)
        units = len(text.encode("utf-16-le")) // 2
        self._is_one_to_one = len(text) == units == text_page.count_chars()
        self._astral = [] if len(text) == units else [m.start() for m in _ASTRAL.finditer(text)]
        self._styles = Styles(self._handle, list(map(self._index, samples)))
        self.frame = self._styles.frame

    def style(self, offset: int) -> Style:
        return self._styles(offset if self._is_one_to_one else self._index(offset))

    def boxes(self, offsets: Sequence[int]) -> WordBoxes:
        indexes = offsets if self._is_one_to_one else map(self._index, offsets)
        boxes = array("f", [0]) * (_FLOATS_IN_BOX * len(offsets))
        first, step = boxes.buffer_info()[0], _FLOATS_IN_BOX * boxes.itemsize
        addresses = range(first, first + step * len(offsets), step)
        deque(map(native.char_box, repeat(self._handle), indexes, addresses), maxlen=0)
        left, top, right, bottom = (boxes[side::_FLOATS_IN_BOX] for side in range(_FLOATS_IN_BOX))
        match self.frame:
            case (1, 0):
                return WordBoxes(left, _negated(top), right, _negated(bottom))
            case (0, 1):
                return WordBoxes(bottom, left, top, right)
            case (-1, 0):
                return WordBoxes(_negated(right), bottom, _negated(left), top)
            case _:
                return WordBoxes(*map(_negated, (top, right, bottom, left)))

    def _index(self, offset: int) -> int:
        """pdfium counts UTF-16 units, and has characters that it leaves out of the text."""
        index: int = native.char_index(self._handle, offset + bisect_left(self._astral, offset))
        return index


def _negated(values: Sequence[float]) -> Sequence[float]:
    return array("f", list(map(neg, values)))
