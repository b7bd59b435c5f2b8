"""The size, weight and direction of single characters."""

import re
from array import array
from ctypes import c_void_p, cast, create_string_buffer
from functools import lru_cache
from math import hypot

from .....domain.reading.page_layout.pages.geometry import Frame
from .....domain.reading.page_layout.pages.model import USUAL_SIZE, Lettering
from . import native
from .library import pdfium

# Names are surer than the weight that pdfium guesses from a font's stem width.
_BOLD_NAME = re.compile(
    rb"bold|black|heavy|demi|-medi(?!um)|(?:cm|sf|ec)(?:ss)?bx|cmb\d|xbtt|-bd|-b$|Lin\w+[OT]B", re.I
)
_MEANINGLESS_NAME = re.compile(rb"(?:\w+\+)?(?:[A-Z]{1,2}\d\w*)?")
_MONOSPACED_NAME = re.compile(
    rb"mono(?!type)|courier|consol|menlo|monl|typewriter|sourcecode|(?:cm|sf|ec|x)(?:sl|i|b)?tt",
    re.I,
)
_BOLD_WEIGHT = 600
_LONGEST_NAME = 256
# Bitmap fonts state a size of 1 or less, and pdfium does not report how they are scaled.
_SMALLEST_SIZE = 1.5

_TypeKey = tuple[int | None, float, bytes]
_Type = tuple[float, bool, bool, bool, bool]


class CharacterStyles:
    """Looks up characters of one page by their index."""

    def __init__(self, text_page: c_void_p, samples: list[int], blocks: dict[int, int]) -> None:
        """`blocks` has the number of the tagged block for the id of each piece of content."""
        self._blocks = blocks
        self._text_page = text_page
        matrix, self._origin = array("f", [0] * 6), array("d", [0, 0])
        self._scaling = memoryview(matrix).cast("B").cast("f")[:4]
        self._matrix_address = c_void_p(matrix.buffer_info()[0])
        origin = self._origin.buffer_info()[0]
        self._origin_x, self._origin_y = c_void_p(origin), c_void_p(origin + self._origin.itemsize)
        self._types: dict[_TypeKey, _Type] = {}
        self._styles: dict[int | None, Lettering] = {}
        directions = [self._direction(index) for index in samples]
        self.frame = max(directions, key=directions.count, default=Frame(1, 0))

    def of(self, index: int) -> Lettering:
        """The style of a character. Those of one text object share theirs."""
        page = self._text_page
        text_object = native.char_object(page, index)
        if style := self._styles.get(text_object):
            return style
        native.char_matrix(page, index, self._matrix_address)
        native.char_origin(page, index, self._origin_x, self._origin_y)
        # A page has few kinds of type, and each is worked out once.
        key = (
            native.object_font(text_object),
            native.char_size(page, index),
            self._scaling.tobytes(),
        )
        size, bold, monospaced, upright, slanted = self._types.get(key) or self._type(key)
        cos, sin = self.frame
        x, y = self._origin
        block = self._blocks.get(native.object_content_id(text_object), 0) if self._blocks else 0
        style = Lettering(size, x * sin - y * cos, bold, monospaced, upright, slanted, block)
        if text_object and upright:
            self._styles[text_object] = style
        return style

    def _type(self, key: _TypeKey) -> _Type:
        font, size, _ = key
        a, b, c, d = self._scaling
        cos, sin = self.frame
        size = abs(size * (a * d - b * c)) / (hypot(a, b) or 1)
        along, across = a * cos + b * sin, abs(a * sin - b * cos)
        upright = along > 4 * across
        slanted = not upright and across < 4 * abs(along) < 16 * across
        face = _face(font) if font else (False, False)
        self._types[key] = size if size > _SMALLEST_SIZE else USUAL_SIZE, *face, upright, slanted
        return self._types[key]

    def _direction(self, index: int) -> Frame:
        native.char_matrix(self._text_page, index, self._matrix_address)
        a, b = self._scaling[:2]
        if abs(a) >= abs(b):
            return Frame(1 if a >= 0 else -1, 0)
        return Frame(0, 1 if b > 0 else -1)


def _face(address: int) -> tuple[bool, bool]:
    """Whether a font is bold, and whether it is monospaced."""
    font = cast(address, pdfium.FPDF_FONT)
    buffer = create_string_buffer(_LONGEST_NAME)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, _LONGEST_NAME)
    return _named_face(buffer.value) or (pdfium.FPDFFont_GetWeight(font) >= _BOLD_WEIGHT, False)


@lru_cache(maxsize=256)
def _named_face(name: bytes) -> tuple[bool, bool] | None:
    if _MEANINGLESS_NAME.fullmatch(name):
        return None
    name = name.rpartition(b"+")[2]
    return bool(_BOLD_NAME.search(name)), bool(_MONOSPACED_NAME.search(name))
