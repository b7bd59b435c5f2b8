"""Direct calls into pdfium.

Those made for every word or object take and return plain addresses. That spares ctypes a pointer
object for each call, and lets a handle be a dictionary key.
"""

from collections.abc import Callable
from ctypes import (
    POINTER,
    PYFUNCTYPE,
    c_double,
    c_int,
    c_ulong,
    c_ushort,
    c_void_p,
    cast,
    create_string_buffer,
)
from typing import Any

from .library import pdfium


def address(handle: Any) -> int:
    return c_void_p.from_buffer(handle).value or 0


def wide_text(getter: Callable[..., int], *handles: Any) -> str:
    """The string that a pdfium getter writes as UTF-16, on one line."""
    size = getter(*handles, None, 0)
    buffer = create_string_buffer(size)
    getter(*handles, cast(buffer, POINTER(c_ushort)), size)
    text = buffer.raw.decode("utf-16-le", "replace")
    return " ".join(text.replace("\0", "").replace("\ufffe", "").split())


def _bind(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    return PYFUNCTYPE(result, *arguments)(address(function))


def _unchecked(function: Any, result: Any) -> Callable[..., Any]:
    """For the most frequent calls, ctypes is spared its checks: pointers must be given as such."""
    bound = _bind(function, result)
    bound.argtypes = None  # type: ignore[attr-defined]
    return bound


char_box = _unchecked(pdfium.FPDFText_GetLooseCharBox, c_int)
char_index = _unchecked(pdfium.FPDFText_GetCharIndexFromTextIndex, c_int)
char_is_generated = _unchecked(pdfium.FPDFText_IsGenerated, c_int)
char_matrix = _unchecked(pdfium.FPDFText_GetMatrix, c_int)
char_object = _unchecked(pdfium.FPDFText_GetTextObject, c_void_p)
char_origin = _unchecked(pdfium.FPDFText_GetCharOrigin, c_int)
char_size = _unchecked(pdfium.FPDFText_GetFontSize, c_double)
object_font = _bind(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
object_type = _bind(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
object_bounds = _bind(pdfium.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
object_content_id = _bind(pdfium.FPDFPageObj_GetMarkedContentID, c_int, c_void_p)
page_object = _unchecked(pdfium.FPDFPage_GetObject, c_void_p)
path_length = _bind(pdfium.FPDFPath_CountSegments, c_int, c_void_p)
path_mode = _bind(pdfium.FPDFPath_GetDrawMode, c_int, *[c_void_p] * 3)
path_segment = _bind(pdfium.FPDFPath_GetPathSegment, c_void_p, c_void_p, c_int)
segment_point = _bind(pdfium.FPDFPathSegment_GetPoint, c_int, *[c_void_p] * 3)
segment_type = _bind(pdfium.FPDFPathSegment_GetType, c_int, c_void_p)
tag_child = _bind(pdfium.FPDF_StructElement_GetChildAtIndex, c_void_p, c_void_p, c_int)
tag_child_content_id = _bind(
    pdfium.FPDF_StructElement_GetChildMarkedContentID, c_int, c_void_p, c_int
)
tag_child_count = _bind(pdfium.FPDF_StructElement_CountChildren, c_int, c_void_p)
tag_attribute_count = _bind(pdfium.FPDF_StructElement_GetAttributeCount, c_int, c_void_p)
tag_root = _bind(pdfium.FPDF_StructTree_GetChildAtIndex, c_void_p, c_void_p, c_int)
tag_type = _bind(pdfium.FPDF_StructElement_GetType, c_ulong, c_void_p, c_void_p, c_ulong)
