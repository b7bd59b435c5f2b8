"""Opening a PDF, or saying why it cannot be read whole."""

import re

from .....domain.base.errors import InputError
from .....domain.base.limits import MAX_PDF_PAGES
from ...refusals import encrypted
from .library import pdfium, pypdfium2

DAMAGED = "is a damaged PDF. Download or export it again."

_MARKER_WITHIN_BYTES = 1024 + len(b"%PDF-")
_END = b"%%EOF"
_OBJECT = re.compile(rb"\d\s+obj\b")


def open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    if b"%PDF-" not in data[:_MARKER_WITHIN_BYTES]:
        raise InputError("is not a PDF. Check the file, or name its format with --format.")
    # pdfium would read what is left, or an earlier revision, without a word.
    end = data.rfind(_END)
    if end < 0 or _OBJECT.search(data, end):
        raise InputError("is truncated: the end of the PDF is missing. Download or copy it again.")
    try:
        is_padded = len(data) - end > _MARKER_WITHIN_BYTES
        pdf = pypdfium2.PdfDocument(data[: end + len(_END)] if is_padded else data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise encrypted() from None
        raise InputError(DAMAGED) from None
    pages = len(pdf)
    if pages > MAX_PDF_PAGES:
        pdf.close()
        raise InputError(
            f"has {pages:,} pages, more than the limit of {MAX_PDF_PAGES:,}. Split it into parts.",
            "too_large",
        )
    return pdf
