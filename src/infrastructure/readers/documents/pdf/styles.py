"""The size, weight and direction of single characters."""

import re
from ctypes import addressof, c_double, c_float, cast, create_string_buffer, sizeof
from math import hypot
from typing import NamedTuple

from . import native
from .library import pdfium
from .model import USUAL_SIZE, Frame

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


class Style(NamedTuple):
    size: float
    baseline: float
    bold: bool
    monospaced: bool
    upright: bool
    slanted: bool


class Styles:
    """Looks up characters of one page by their index."""

    def __init__(self, text_page: int, samples: list[int]) -> None:
        self._text_page = text_page
        self._matrix = (c_float * 6)()
        self._matrix_address = addressof(self._matrix)
        self._origin = (c_double * 2)()
        self._origin_x = addressof(self._origin)
        self._origin_y = self._origin_x + sizeof(c_double)
        self._faces: dict[int | None, tuple[bool, bool]] = {None: (False, False)}
        directions = [self._direction(index) for index in samples]
        self.frame = max(directions, key=directions.count, default=Frame(1, 0))

    def __call__(self, index: int) -> Style:
        page = self._text_page
        native.char_matrix(page, index, self._matrix_address)
        native.char_origin(page, index, self._origin_x, self._origin_y)
        a, b, c, d, _, _ = self._matrix[:]
        font = native.object_font(native.char_object(page, index))
        if font not in self._faces:
            self._faces[font] = _face(font)
        bold, monospaced = self._faces[font]
        cos, sin = self.frame
        x, y = self._origin[:]
        scale = abs(a * d - b * c) / (hypot(a, b) or 1)
        size = abs(native.char_size(page, index)) * scale
        size = size if size > _SMALLEST_SIZE else USUAL_SIZE
        along, across = a * cos + b * sin, abs(a * sin - b * cos)
        upright = along > 4 * across
        slanted = not upright and across < 4 * abs(along) < 16 * across
        return Style(size, x * sin - y * cos, bold, monospaced, upright, slanted)

    def _direction(self, index: int) -> Frame:
        native.char_matrix(self._text_page, index, self._matrix_address)
        a, b = self._matrix[:2]
        if abs(a) >= abs(b):
            return Frame(1 if a >= 0 else -1, 0)
        return Frame(0, 1 if b > 0 else -1)


def _face(address: int) -> tuple[bool, bool]:
    """Whether a font is bold, and whether it is monospaced."""
    font = cast(address, pdfium.FPDF_FONT)
    buffer = create_string_buffer(_LONGEST_NAME)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, _LONGEST_NAME)
    if _MEANINGLESS_NAME.fullmatch(buffer.value):
        return pdfium.FPDFFont_GetWeight(font) >= _BOLD_WEIGHT, False
    name = buffer.value.rpartition(b"+")[2]
    return bool(_BOLD_NAME.search(name)), bool(_MONOSPACED_NAME.search(name))
