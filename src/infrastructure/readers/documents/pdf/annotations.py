"""Form values, typed text and comments, which are not part of a page's text."""

from collections.abc import Iterator
from typing import Any

from .....domain.reading.page_layout.pages.geometry import Frame, Rect
from .....domain.reading.page_layout.pages.marks import TICKED, UNTICKED
from .....domain.reading.page_layout.pages.model import FieldOrComment
from ..converted.notes import comment_label
from .library import pdfium, pypdfium2
from .native import wide_text

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_WRITTEN_FIELDS = (
    pdfium.FPDF_FORMFIELD_TEXTFIELD,
    pdfium.FPDF_FORMFIELD_COMBOBOX,
    pdfium.FPDF_FORMFIELD_LISTBOX,
)
# A link's contents describe it, and a pop-up only shows those of another annotation.
_NO_COMMENTS = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP)


class Annotations:
    """What the annotations of one page add to its text."""

    def __init__(self, page: pypdfium2.PdfPage, frame: Frame) -> None:
        self.fields: list[FieldOrComment] = []
        """Check boxes, radio buttons, and fields that hold a value."""
        self.comments: list[FieldOrComment] = []
        self.typed: list[FieldOrComment] = []
        """What was typed onto the page and is shown there, as when a flat form is filled in."""
        self.strikes: list[Rect] = []
        """The lines with which a reviewer struck text out."""
        self.hidden: list[str] = []
        self._frame = frame
        self._form = page.formenv
        for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
            annotation = pdfium.FPDFPage_GetAnnot(page, index)
            try:
                self._read(annotation, page)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)

    def _read(self, annotation: Any, page: pypdfium2.PdfPage) -> None:
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        if kind == pdfium.FPDF_ANNOT_WIDGET:
            self.fields += self._field(annotation) if self._form else []
            return
        if kind in _NO_COMMENTS:
            return
        text = wide_text(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
        if pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            self.hidden.append(text)
            return
        if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
            self.strikes += map(_line_through, self._marked_areas(annotation))
        if text and kind == pdfium.FPDF_ANNOT_FREETEXT:
            self.typed.append(FieldOrComment(text, self._box(annotation)))
        elif text:
            label = comment_label(wide_text(pdfium.FPDFAnnot_GetStringValue, annotation, b"T"))
            # A note in the left margin is about the text to its right.
            whole, box = self._frame.box(*page.get_bbox()), self._box(annotation)
            box = box._replace(right=max(box.right, (2 * whole.left + whole.right) / 3))
            self.comments.append(FieldOrComment(f"{label}: {text}", box, is_comment=True))

    def _box(self, annotation: Any) -> Rect:
        rect = pdfium.FS_RECTF()
        pdfium.FPDFAnnot_GetRect(annotation, rect)
        return self._frame.box(rect.left, rect.bottom, rect.right, rect.top)

    def _marked_areas(self, annotation: Any) -> list[Rect]:
        """The part of each line that a text markup covers."""
        areas, quad = [], pdfium.FS_QUADPOINTSF()
        for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
            pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            areas.append(self._frame.box(min(xs), min(ys), max(xs), max(ys)))
        return areas or [self._box(annotation)]

    def _field(self, widget: Any) -> Iterator[FieldOrComment]:
        """The field that a widget shows, unless it is a push button or is blank."""
        form = self._form
        kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget)
        name = wide_text(pdfium.FPDFAnnot_GetFormFieldAlternateName, form, widget)
        name = (name or wide_text(pdfium.FPDFAnnot_GetFormFieldName, form, widget)).rstrip(": ")
        value = wide_text(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
        named_value = f"{name}: {value}" if name and value else value
        tick = TICKED if pdfium.FPDFAnnot_IsChecked(form, widget) else UNTICKED
        if kind == pdfium.FPDF_FORMFIELD_CHECKBOX:
            yield FieldOrComment(f"{tick} {name}".rstrip(), self._box(widget), tick)
        elif kind == pdfium.FPDF_FORMFIELD_RADIOBUTTON:
            yield FieldOrComment(named_value if tick == TICKED else "", self._box(widget), tick)
        elif kind in _WRITTEN_FIELDS and value:
            yield FieldOrComment(named_value, self._box(widget))


def _line_through(area: Rect) -> Rect:
    middle = (area.top + area.bottom) / 2
    return Rect(area.left, middle, area.right, middle)
