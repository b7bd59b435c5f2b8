"""Everything that is read from pdfium, as plain data."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from .....domain.errors import InputError
from .fields import read_fields
from .graphics import Graphics
from .grids import find_grids
from .library import pdfium, pypdfium2
from .model import Bookmark, Page
from .native import wide_text
from .opening import DAMAGED, open_pdf
from .ruled_tables import take_ruled_tables
from .words import Words

# pdfium is not thread-safe, even across documents. Objects are closed under the lock as well,
# since the garbage collector would close them on any thread.
_PDFIUM = threading.Lock()
_SCAN_SHARE_OF_PAGE = 0.8


class Extraction(NamedTuple):
    pages: list[Page]
    bookmarks: list[Bookmark]
    was_repaired: bool


def extract(data: bytes) -> Extraction:
    with _PDFIUM, closing(open_pdf(data)) as pdf:
        try:
            pdf.init_forms()
            pages = [_page(pdf, index) for index in range(len(pdf))]
        except pypdfium2.PdfiumError:
            raise InputError(DAMAGED) from None
        was_repaired = not pdfium.FPDF_DocumentHasValidCrossReferenceTable(pdf)
        return Extraction(pages, list(_bookmarks(pdf, pages)), was_repaired)


def _page(pdf: pypdfium2.PdfDocument, index: int) -> Page:
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
        words = Words(text_page)
        graphics = Graphics(page, words.frame)
        grids = find_grids(graphics.rules)
        runs, tables = take_ruled_tables(words.runs(grids), grids)
        box = words.frame.box(*page.get_bbox())
        area = (box.right - box.left) * (box.bottom - box.top)
        return Page(
            words.frame,
            box,
            runs,
            tables,
            read_fields(page, words.frame),
            has_pictures=graphics.has_pictures,
            is_one_image=graphics.largest_image_area > _SCAN_SHARE_OF_PAGE * area,
        )


def _bookmarks(pdf: pypdfium2.PdfDocument, pages: list[Page]) -> Iterator[Bookmark]:
    for entry in pdf.get_toc():
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        title = wide_text(pdfium.FPDFBookmark_GetTitle, entry)
        if index is None or index >= len(pages) or not title:
            continue
        mode, view = destination.get_view()
        y = None
        if mode == pdfium.PDFDEST_VIEW_XYZ and len(view) > 1 and view[1]:
            y = pages[index].frame.point(view[0], view[1])[1]
        yield Bookmark(entry.level + 1, title, index, y)
