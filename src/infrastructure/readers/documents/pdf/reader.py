"""The steps from a PDF's or a picture's bytes to a document."""

from collections import Counter

from attrs import evolve

from .....application.settings.read_options import ReadOptions
from .....domain.documents.model import Document
from .....domain.errors import InputError
from ...formats import PICTURE_KINDS
from ...input_file import InputFile
from . import notices
from .body import Body, body_type
from .extraction import Extraction, extract
from .furniture import remove_furniture
from .headings import bookmark_headings, mark_headings
from .hyphens import Hyphens
from .line_numbers import remove_line_numbers
from .model import Element, Table, lines_of
from .paragraphs import paragraphs, with_fields
from .placing import placed_words
from .reading_order import reading_order
from .unread import is_mostly_pictures
from .writing import Writer

_DEFAULTS = ReadOptions()
_NOTHING_FOUND = "has no text that OCR could find."


def read(file: InputFile) -> Document:
    """The file as a PDF."""
    return read_pdf(file.data, file.options)


def read_pdf(data: bytes, options: ReadOptions = _DEFAULTS) -> Document:
    """The text of a PDF with its structure. `dropped` counts characters."""
    extraction = extract(data)
    pages = extraction.pages
    garbled = [number for number, page in enumerate(pages, 1) if page.is_garbled]
    pictures = [
        n for n, page in enumerate(pages, 1) if is_mostly_pictures(page) and not page.is_garbled
    ]
    scanned: dict[int, bool] = {}
    if options.ocr and (pictures or garbled):
        from .ocr import read_again

        scanned = read_again(data, pages, sorted(pictures + garbled), options.ocr_language)
        pictures, garbled = [], [number for number in garbled if number not in scanned]
    refusal = (
        _NOTHING_FOUND if options.ocr else "has no text layer. Give --ocr to read its pictures."
    )
    document = _document(extraction, "pdf", scanned, refusal, boxes=options.boxes)
    unread = notices.unread_pages(data, pages, pictures, garbled)
    return evolve(document, notices=[*unread, *document.notices])


def read_picture(file: InputFile) -> Document:
    """The text in a PNG, JPEG or TIFF file."""
    if file.kind not in PICTURE_KINDS:
        raise InputError("is not a PNG, JPEG or TIFF picture. Name its format with --format.")
    if not file.options.ocr:
        raise InputError(f"is a {file.kind.upper()} picture. Give --ocr to read the text in it.")
    from .ocr import read_picture_file

    pages, scanned = read_picture_file(file.data, file.options.ocr_language)
    extraction = Extraction(pages, [])
    return _document(extraction, "image", scanned, _NOTHING_FOUND, boxes=file.options.boxes)


def _document(
    extraction: Extraction, format: str, scanned: dict[int, bool], refusal: str, *, boxes: bool
) -> Document:
    """`scanned` has the pages that OCR read, and whether each is doubtful."""
    pages = extraction.pages
    dropped = sum((Counter(page.dropped) for page in pages), Counter[str]())
    dropped["line_numbers"] = remove_line_numbers(pages)
    body = body_type(pages)
    dropped["page_furniture"] = remove_furniture(pages, body.size)
    if not any(page.runs or page.tables or page.fields for page in pages):
        raise InputError(refusal)
    laid_out = _lay_out(extraction, body)
    elements = [element for page in laid_out for element in page]
    hyphens = Hyphens(line.text for element in elements for line in lines_of(element))
    writer = Writer(hyphens)
    for page, on_page in zip(pages, laid_out, strict=True):
        writer.write_page(with_fields(on_page, page.fields) if page.fields else on_page)
    text, blocks = writer.finish()
    dropped["line_end_hyphens"] = hyphens.removed
    dropped["table_leaders"] = sum(e.filler for e in elements if isinstance(e, Table))
    doubtful = [number for number, is_doubtful in scanned.items() if is_doubtful]
    return Document(
        text,
        format,
        writer.headings,
        blocks,
        writer.page_starts,
        extracted=True,
        notices=[*notices.doubtful_pages(doubtful), *notices.damage(extraction, text)],
        dropped=dict(+dropped),
        title=extraction.title,
        date=extraction.date,
        placed=list(placed_words(text, writer.sources, pages)) if boxes else (),
        ocr_pages=tuple(scanned),
    )


def _lay_out(extraction: Extraction, body: Body) -> list[list[Element]]:
    ordered = [reading_order(page) for page in extraction.pages]
    headings = bookmark_headings(extraction.bookmarks, ordered)
    laid_out = [paragraphs(items, body, headings) for items in ordered]
    if not headings:
        mark_headings(laid_out, extraction.pages, body)
    return laid_out
