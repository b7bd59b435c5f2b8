"""Form values and typed text, which are not part of a page's text."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .....domain.reading.page_layout.pages.geometry import Frame
from .....domain.reading.page_layout.pages.model import Field
from .library import pdfium, pypdfium2
from .native import wide_text

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TICKED_KINDS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_WRITTEN_KINDS = (
    pdfium.FPDF_FORMFIELD_TEXTFIELD,
    pdfium.FPDF_FORMFIELD_COMBOBOX,
    pdfium.FPDF_FORMFIELD_LISTBOX,
)


def read_fields(page: pypdfium2.PdfPage, frame: Frame) -> list[Field]:
    """Check boxes, chosen radio buttons, and fields that hold a value."""
    return _annotations(page, frame, partial(_line, page.formenv)) if page.formenv else []


def read_typed_text(page: pypdfium2.PdfPage, frame: Frame) -> list[Field]:
    """What was typed onto the page and is shown there, as when a flat form is filled in."""
    return _annotations(page, frame, _typed)


def _annotations(page: pypdfium2.PdfPage, frame: Frame, read: Callable[[Any], str]) -> list[Field]:
    fields = []
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        try:
            if text := read(annotation):
                rect = pdfium.FS_RECTF()
                pdfium.FPDFAnnot_GetRect(annotation, rect)
                fields.append(Field(text, frame.box(rect.left, rect.bottom, rect.right, rect.top)))
        finally:
            pdfium.FPDFPage_CloseAnnot(annotation)
    return fields


def _typed(annotation: Any) -> str:
    if pdfium.FPDFAnnot_GetSubtype(annotation) != pdfium.FPDF_ANNOT_FREETEXT:
        return ""
    if pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    return wide_text(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")


def _line(form: Any, widget: Any) -> str:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget)
    if kind not in _TICKED_KINDS + _WRITTEN_KINDS:
        return ""
    name = wide_text(pdfium.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    name = (name or wide_text(pdfium.FPDFAnnot_GetFormFieldName, form, widget)).rstrip(": ")
    if kind == pdfium.FPDF_FORMFIELD_CHECKBOX:
        return f"[{'x' if pdfium.FPDFAnnot_IsChecked(form, widget) else ' '}] {name}".rstrip()
    if kind == pdfium.FPDF_FORMFIELD_RADIOBUTTON and not pdfium.FPDFAnnot_IsChecked(form, widget):
        return ""
    value = wide_text(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
    return f"{name}: {value}" if name and value else value
