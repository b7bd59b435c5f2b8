"""The steps from a PDF's bytes to a document."""

from collections.abc import Iterator

from .....domain.documents.model import Document
from .....domain.errors import InputError
from ...input_file import InputFile
from .body import Body, body_type
from .bookmark_headings import bookmark_headings
from .extraction import extract
from .furniture import remove_furniture
from .hyphens import Hyphens
from .model import Bookmark, Element, Page, Table
from .notices import OCR_ADVICE, notices
from .paragraphs import paragraphs, with_fields
from .reading_order import reading_order
from .type_headings import mark_headings_by_type
from .words import UNREADABLE
from .writing import Writer


def read(file: InputFile) -> Document:
    """The file as a PDF."""
    return read_pdf(file.data)


def read_pdf(data: bytes) -> Document:
    """The text of a PDF with its structure. `dropped` counts characters."""
    pages, bookmarks, was_repaired = extract(data)
    body = body_type(pages)
    furniture = remove_furniture(pages, body.size)
    if not any(page.runs or page.tables or page.fields for page in pages):
        raise InputError(f"has no text layer. {OCR_ADVICE}")
    laid_out = _lay_out(pages, bookmarks, body)
    hyphens = Hyphens(_lines(laid_out))
    writer = Writer(hyphens)
    for page, elements in zip(pages, laid_out, strict=True):
        writer.write_page(with_fields(elements, page.fields) if page.fields else elements)
    text, blocks = writer.finish()
    dropped = {"page_furniture": furniture, "line_end_hyphens": hyphens.removed}
    return Document(
        text,
        "pdf",
        writer.headings,
        blocks,
        writer.page_starts,
        extracted=True,
        notices=list(notices(pages, was_repaired, text.count(UNREADABLE))),
        dropped={kind: count for kind, count in dropped.items() if count},
    )


def _lay_out(pages: list[Page], bookmarks: list[Bookmark], body: Body) -> list[list[Element]]:
    ordered = [reading_order(page) for page in pages]
    headings = bookmark_headings(bookmarks, ordered)
    laid_out = [paragraphs(items, body, headings) for items in ordered]
    if not headings:
        mark_headings_by_type(laid_out, body)
    return laid_out


def _lines(pages: list[list[Element]]) -> Iterator[str]:
    for page in pages:
        for element in page:
            if isinstance(element, Table):
                yield from (line for row in element.rows for cell in row for line in cell)
            else:
                yield from (line.text for line in element.lines)
