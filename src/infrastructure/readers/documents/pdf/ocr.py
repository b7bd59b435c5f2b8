"""Pages that are read from their pictures."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor

from .....domain.base.errors import InputError
from .....domain.reading.page_layout.pages.geometry import Frame, Rect
from .....domain.reading.page_layout.pages.model import Page, ink, lines_of
from .....domain.reading.page_layout.pages.page import page_of
from .doubt import Doubt
from .extraction import render
from .hocr import Scan, read_hocr
from .second_look import checked
from .tesseract import Tesseract

_DOTS_PER_INCH = 300
_MOST_AT_ONCE = 4

_log = logging.getLogger("chunkfit")


def read_again(
    data: bytes, pages: list[Page], numbers: list[int], language: str
) -> dict[int, Doubt | None]:
    """Put what OCR reads in place of these pages of a PDF.

    The result has the pages on which it found more text, and any doubt about each.
    """
    tesseract = Tesseract(language)

    def scan(number: int) -> tuple[Scan, Doubt | None]:
        picture = render(data, number - 1, _DOTS_PER_INCH)
        (first,) = read_hocr(tesseract.hocr(picture), picture.dots_per_inch)
        return checked(first, picture, tesseract)

    read = {}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
    try:
        for done, (number, (found, doubt)) in enumerate(
            zip(numbers, pool.map(scan, numbers), strict=True), 1
        ):
            _log.info("OCR: read page %d (%d of %d)", number, done, len(numbers))
            old = pages[number - 1]
            page = _page(found)
            if _ink(page) > (0 if old.is_garbled else _ink(old)):
                pages[number - 1] = _with_text_of(old, page)
                read[number] = doubt
    finally:
        pool.shutdown(cancel_futures=True)
    return read


def read_picture_file(data: bytes, language: str) -> tuple[list[Page], dict[int, Doubt | None]]:
    """The pages of a PNG, JPEG or TIFF file, and any doubt about each."""
    tesseract = Tesseract(language)
    _log.info("OCR: reading the picture")
    hocr, pdf = tesseract.hocr_and_pdf(data)
    if not (scans := read_hocr(hocr)):
        raise InputError("is a damaged picture. Download or save it again.")
    pages, doubts = [], {}
    for index, first in enumerate(scans):
        picture = render(pdf, index, first.dots_per_inch or _DOTS_PER_INCH)
        scan, doubts[index + 1] = checked(first, picture, tesseract)
        pages.append(_page(scan))
    return pages, doubts


def _page(scan: Scan) -> Page:
    page = page_of(scan.words(), scan.rules, scan.box, scan.frame, Frame.of_turn(0))
    page.is_garbled = False
    return page


def _ink(page: Page) -> int:
    return ink(page.phrases) + sum(ink(lines_of(table)) for table in page.tables)


def _with_text_of(old: Page, page: Page) -> Page:
    """`page` with the form values of `old`, which are not drawn for OCR."""
    corner = old.frame.turned(old.box, old.shown)
    for field in old.fields:
        left, top, right, bottom = old.frame.turned(field.box, old.shown)
        box = Rect(left - corner.left, top - corner.top, right - corner.left, bottom - corner.top)
        page.fields.append(field._replace(box=page.shown.turned(box, page.frame)))
    return page
