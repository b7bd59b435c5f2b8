"""What a page draws besides text: straight rules, curves and images."""

from ctypes import addressof, c_float, c_int, c_uint, c_void_p, cast, sizeof
from itertools import compress, repeat
from typing import Any

from .....domain.reading.page_layout.pages.additions import Fill, Square
from .....domain.reading.page_layout.pages.geometry import Frame, Rect
from . import native
from .library import pdfium, pypdfium2

_THICKEST_RULE = 3.0
_SLANT = 0.5
_RECTANGLE_SEGMENTS = 5
_ROUNDED_SEGMENTS = 56
_CORNER_SEGMENTS = 12, 24, 48
_LARGEST_TICK = 22.0
_SMALLEST_CELL = 13.0
_SQUARENESS = 0.2
_WHITE, _BLACK = 235, 70
_TEXT = pdfium.FPDF_PAGEOBJ_TEXT
_CURVE = pdfium.FPDF_SEGMENT_BEZIERTO
_UNMOVED = pypdfium2.PdfMatrix()


class Graphics:
    """The rules and images of one page, those inside form XObjects included."""

    def __init__(self, page: pypdfium2.PdfPage, frame: Frame) -> None:
        self.rules: list[Rect] = []
        self.images: list[Rect] = []
        self.curves: list[Rect] = []
        self.squares: list[Square] = []
        self.strokes: list[Rect] = []
        """Small slanted shapes, which may be ticks."""
        self._frame = frame
        self._bounds = (c_float * 4)()
        self._sides = [addressof(self._bounds) + side * sizeof(c_float) for side in range(4)]
        self._mode = (c_int * 2)()
        self._modes = addressof(self._mode), addressof(self._mode) + sizeof(c_int)
        handle = c_void_p(native.address(page.raw))
        count = pdfium.FPDFPage_CountObjects(page)
        self._read(list(map(native.page_object, repeat(handle), range(count))), _UNMOVED)

    def _read(self, objects: list[int], matrix: pypdfium2.PdfMatrix) -> None:
        kinds = list(map(native.object_type, objects))
        for address, kind in compress(zip(objects, kinds, strict=True), map(_TEXT.__ne__, kinds)):
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                form = cast(address, pdfium.FPDF_PAGEOBJECT)
                count = pdfium.FPDFFormObj_CountObjects(form)
                inner = [
                    native.address(pdfium.FPDFFormObj_GetObject(form, n)) for n in range(count)
                ]
                self._read(inner, _matrix(form).multiply(matrix))
                continue
            native.object_bounds(address, *self._sides)
            bounds = self._bounds[:]
            box = self._frame.box(*(bounds if matrix is _UNMOVED else matrix.on_rect(*bounds)))
            width, height = box.right - box.left, box.bottom - box.top
            if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                self.images.append(box)
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                if min(width, height) > _THICKEST_RULE:
                    self._shape(address, box, matrix)
                elif max(width, height) > _THICKEST_RULE:
                    self.rules.append(box)

    def _shape(self, path: int, box: Rect, matrix: pypdfium2.PdfMatrix) -> None:
        """Take a path for rules, a curve, a check box or a tick. A plain background is none."""
        count = native.path_length(path)
        native.path_mode(path, *self._modes)
        is_stroked, width, height = self._mode[1], box.right - box.left, box.bottom - box.top
        is_small = width < _LARGEST_TICK and height < _LARGEST_TICK and count <= _ROUNDED_SEGMENTS
        if not (is_stroked or is_small) and count <= _RECTANGLE_SEGMENTS:
            return
        segments, kinds = [], []
        for index in range(count):
            segments.append(native.path_segment(path, index))
            kinds.append(native.segment_type(segments[-1]))
            if kinds[-1] == _CURVE and not is_small:
                break
        sides = None if _CURVE in kinds else self._sides_of(path, segments, kinds, matrix)
        lines = kinds.count(pdfium.FPDF_SEGMENT_LINETO)
        is_rounded = lines <= 5 and kinds.count(_CURVE) in _CORNER_SEGMENTS
        is_upright = lines >= 3 and (sides is not None or is_rounded)
        is_square = is_small and is_upright and abs(width - height) < _SQUARENESS * width
        if is_square:
            self._square(path, box, kinds)
        elif is_small and not is_upright and (is_stroked or lines):
            self.strokes.append(box)
        if is_stroked or count > _RECTANGLE_SEGMENTS:
            if sides is None:
                self.curves.append(box)
            elif not (is_square and width < _SMALLEST_CELL):
                self.rules += sides

    def _square(self, path: int, box: Rect, kinds: list[int]) -> None:
        is_filled, is_stroked = self._mode
        # Some programs draw an outline by filling between two squares.
        is_outline = not is_filled or kinds.count(pdfium.FPDF_SEGMENT_MOVETO) == 2
        fill = Fill.WHITE if is_outline else _fill(path)
        if is_outline or is_stroked or fill is not Fill.WHITE:
            self.squares.append(Square(box, fill))

    def _sides_of(
        self, path: int, segments: list[int], kinds: list[int], outer: pypdfium2.PdfMatrix
    ) -> list[Rect] | None:
        """The sides of a path of straight lines. `None` if one slopes."""
        matrix = _matrix(cast(path, pdfium.FPDF_PAGEOBJECT))
        matrix = matrix if outer is _UNMOVED else matrix.multiply(outer)
        sides = []
        previous = (0.0, 0.0)
        for kind, segment in zip(kinds, segments, strict=True):
            native.segment_point(segment, *self._sides[:2])
            point = matrix.on_point(*self._bounds[:2])
            if kind != pdfium.FPDF_SEGMENT_MOVETO:
                side = self._frame.box(*previous, *point)
                short, long = sorted((side.right - side.left, side.bottom - side.top))
                if short > _SLANT:
                    return None
                if long > _THICKEST_RULE:
                    sides.append(side)
            previous = point
        return sides


def _fill(path: int) -> Fill:
    red, green, blue, alpha = (c_uint() for _ in range(4))
    pdfium.FPDFPageObj_GetFillColor(cast(path, pdfium.FPDF_PAGEOBJECT), red, green, blue, alpha)
    shades = red.value, green.value, blue.value
    return (
        Fill.WHITE if min(shades) > _WHITE else Fill.BLACK if max(shades) < _BLACK else Fill.OTHER
    )


def _matrix(page_object: Any) -> pypdfium2.PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(page_object, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)
