"""Where single characters of a page stand, by their offset in pdfium's text."""

import re
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from ctypes import byref, c_char, c_void_p
from itertools import pairwise, repeat

from .....domain.reading.page_layout.pages.geometry import WordBoxes
from .....domain.reading.page_layout.pages.model import Lettering
from . import native
from .library import pypdfium2
from .styles import CharacterStyles

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_FLOATS_IN_BOX = 4
_SIGN_BYTE = array("f", [-0.0]).tobytes().index(0x80)
_FLIPPED = bytes(byte ^ 0x80 for byte in range(256))


class Characters:
    """`samples` are the characters that decide which way up the page is read."""

    def __init__(
        self,
        text_page: pypdfium2.PdfTextPage,
        text: str,
        samples: list[int],
        blocks: dict[int, int],
    ) -> None:
        self._handle = c_void_p(native.address(text_page.raw))
        self._blocks = blocks
        units = len(text.encode("utf-16-le")) // 2
        self._is_one_to_one = len(text) == units == text_page.count_chars()
        self._astral = [] if len(text) == units else [m.start() for m in _ASTRAL.finditer(text)]
        self._styles = CharacterStyles(self._handle, self._indexes(samples), blocks)
        self.frame = self._styles.frame

    def styles(self, offsets: list[int]) -> Callable[[int], Lettering]:
        """Looks up the style of the character at the nth of these offsets."""
        indexes, style = self._indexes(offsets), self._styles.of
        return lambda n: style(indexes[n])

    def text_objects(self, offsets: list[int]) -> list[int | None]:
        """The address of the text object that draws each character."""
        return list(map(native.char_object, repeat(self._handle), self._indexes(offsets)))

    def block_starts(self, offsets: list[int]) -> list[int]:
        """The indexes of the offsets at which another tagged block starts."""
        if not self._blocks:
            return []
        blocks = map(self._blocks.get, map(native.object_content_id, self.text_objects(offsets)))
        return [n for n, (before, block) in enumerate(pairwise(blocks), 1) if before != block]

    def count_inferred(self, offsets: list[int]) -> int:
        """How many of these characters pdfium added, which the page does not draw."""
        answers = map(native.char_is_generated, repeat(self._handle), self._indexes(offsets))
        return list(answers).count(1)

    def boxes(self, offsets: list[int]) -> WordBoxes:
        """The rectangle that each character takes in its line."""
        if not (indexes := self._indexes(offsets)):
            return WordBoxes([], [], [], [])
        boxes = array("f", [0]) * (_FLOATS_IN_BOX * len(offsets))
        memory = c_char.from_address(boxes.buffer_info()[0])
        step = _FLOATS_IN_BOX * boxes.itemsize
        places = map(byref, repeat(memory), range(0, step * len(offsets), step))
        deque(map(native.char_box, repeat(self._handle), indexes, places), maxlen=0)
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

    def _indexes(self, offsets: list[int]) -> list[int]:
        """pdfium counts UTF-16 units, and has characters that it leaves out of the text."""
        if self._is_one_to_one:
            return offsets
        astral = self._astral
        units = [at + bisect_left(astral, at) for at in offsets] if astral else offsets
        return list(map(native.char_index, repeat(self._handle), units))


def _negated(values: "array[float]") -> Sequence[float]:
    """Flipping the sign bits is many times faster than negating each number."""
    raw = bytearray(values)
    raw[_SIGN_BYTE :: values.itemsize] = raw[_SIGN_BYTE :: values.itemsize].translate(_FLIPPED)
    return array("f", raw)
