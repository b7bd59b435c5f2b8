"""A PDF or a picture as a document: its pages' words, by OCR if need be, then their layout."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.model.notice import Notice
from .....domain.reading.content.conservation import Compared, OwnText, Unchecked
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.page_layout.pages.unread import is_mostly_pictures
from .....domain.reading.page_layout.reading import read_pages
from ...formats import PICTURE_KINDS
from ...input_file import InputFile
from . import notices
from .doubt import Doubt
from .extraction import Extraction, extract

_READ_BY_OCR = Unchecked("text that OCR read")


class _UnarrangedPages(NamedTuple):
    """A file's pages before they are laid out."""

    extraction: Extraction
    scanned: dict[int, Doubt | None]
    """The pages that OCR read, and any doubt about each."""
    unread: list[Notice]


def read(file: InputFile) -> Document:
    """The file as a PDF."""
    return _document(file.once(_words), file, "pdf")


def own_text(file: InputFile) -> Iterator[OwnText | Unchecked]:
    """The text of each page as pdfium gives it, whatever its place or type."""
    extraction, scanned, _ = file.once(_words)
    for number, text in enumerate(extraction.own_texts, 1):
        is_scanned = number in scanned
        yield _READ_BY_OCR if is_scanned else OwnText(f"page {number}", text, Compared.LETTERS)


def read_picture(file: InputFile) -> Document:
    """The text in a PNG, JPEG or TIFF file."""
    if file.kind not in PICTURE_KINDS:
        raise InputError("is not a PNG, JPEG or TIFF picture. Name its format with --format.")
    if not file.options.ocr:
        raise InputError(
            f"is a {file.kind.upper()} picture. Give --ocr to read the text in it.", "needs_ocr"
        )
    from .ocr import read_picture_file

    pages, scanned = read_picture_file(file.data, file.options.ocr_language)
    return _document(_UnarrangedPages(Extraction(pages, [], []), scanned, []), file, "image")


def own_text_of_picture(_file: InputFile) -> list[Unchecked]:
    """A picture holds no text to compare with."""
    return [_READ_BY_OCR]


def _words(file: InputFile) -> _UnarrangedPages:
    extraction, options = extract(file.data), file.options
    pages = extraction.pages
    garbled = [number for number, page in enumerate(pages, 1) if page.is_garbled]
    pictures = [
        n for n, page in enumerate(pages, 1) if is_mostly_pictures(page) and not page.is_garbled
    ]
    scanned: dict[int, Doubt | None] = {}
    if options.ocr and (pictures or garbled):
        from .ocr import read_again

        scanned = read_again(file.data, pages, sorted(pictures + garbled), options.ocr_language)
        pictures, garbled = [], [number for number in garbled if number not in scanned]
    unread = notices.unread_pages(file.data, pages, pictures, garbled)
    return _UnarrangedPages(extraction, scanned, list(unread))


def _document(words: _UnarrangedPages, file: InputFile, format: str) -> Document:
    extraction, scanned, unread = words
    pages, bookmarks = extraction.pages, extraction.bookmarks
    document = read_pages(pages, bookmarks, format, Ledger(), boxes=file.options.boxes)
    if not document.text and file.options.ocr:
        raise InputError("has no text that OCR could find.", "unsupported")
    if not document.text:
        raise InputError("has no text layer. Give --ocr to read its pictures.", "needs_ocr")
    doubts = [
        *notices.doubtful_pages([n for n in scanned if scanned[n] is Doubt.UNSURE]),
        *notices.pages_with_ink_left([n for n in scanned if scanned[n] is Doubt.INK_LEFT]),
        *notices.damage(extraction, document.text),
    ]
    return evolve(
        document,
        notices=[*unread, *document.notices, *doubts],
        title=extraction.title,
        author=extraction.author,
        date=extraction.date,
        ocr_pages=tuple(scanned),
    )
