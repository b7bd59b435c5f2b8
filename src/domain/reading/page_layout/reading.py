"""The steps from pages to a document."""

from attrs import evolve

from ...model.document import Document
from ..content.ledger import Ledger
from ..content.writer import Writer
from .as_parts import PartMaker
from .flow.body import body_type
from .flow.hyphens import Hyphens
from .flow.interruptions import finish_paragraphs
from .flow.paragraphs import paragraphs, with_fields
from .flow.reading_order import reading_order
from .headings import bookmark_headings, mark_headings
from .margins.headers_and_footers import remove_headers_and_footers
from .margins.line_numbers import remove_line_numbers
from .margins.sides import remove_side_headers
from .margins.table_headers import remove_repeated_headers
from .pages.model import Bookmark, Element, Page, PrintedTable, lines_of
from .placing import WrittenElement, placed_words
from .tags import tagged_headings


def read_pages(
    pages: list[Page], bookmarks: list[Bookmark], format: str, ledger: Ledger, *, boxes: bool
) -> Document:
    """The text of `pages` with its structure. With `boxes`, also where each word is printed."""
    laid_out = _lay_out(pages, bookmarks, ledger)
    remove_repeated_headers(laid_out, ledger)
    continuing = finish_paragraphs(laid_out)
    elements = [element for page in laid_out for element in page]
    hyphens = Hyphens([line for element in elements for line in lines_of(element)])
    maker, writer, sources = PartMaker(hyphens, continuing, ledger), Writer(len(elements)), []
    for number, (page, on_page) in enumerate(zip(pages, laid_out, strict=True), 1):
        writer.add(maker.page_start())
        goes_on = number < len(pages) and not continuing.isdisjoint(laid_out[number][:1])
        written = with_fields(on_page, page.fields, goes_on=goes_on) if page.fields else on_page
        for element in written:
            start = writer.add(maker.part(element))
            sources.append(WrittenElement(element, number, start))
    ledger.count("line_end_hyphens", "-" * hyphens.removed)
    ledger.count("table_leaders", "." * sum(_filler(element) for element in elements))
    document = ledger.attached_to(writer.document(format))
    if boxes:
        return evolve(document, placed=list(placed_words(document.text, sources, pages)))
    return document


def _lay_out(pages: list[Page], bookmarks: list[Bookmark], ledger: Ledger) -> list[list[Element]]:
    for page in pages:
        for kind, text in page.unseen.items():
            ledger.drop(kind, text)
    remove_line_numbers(pages, ledger)
    body = body_type(pages)
    remove_headers_and_footers(pages, body.size, ledger)
    remove_side_headers(pages, ledger)
    ordered = [reading_order(page) for page in pages]
    tagged = tagged_headings(pages, ordered)
    headings = bookmark_headings(
        tagged if 2 * len(tagged) >= len(bookmarks) else bookmarks, ordered
    )
    laid_out = [paragraphs(items, body, headings) for items in ordered]
    if not headings:
        mark_headings(laid_out, pages, body)
    return laid_out


def _filler(element: Element) -> int:
    return element.filler if isinstance(element, PrintedTable) else 0
