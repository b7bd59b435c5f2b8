"""Warnings about text that a PDF shows but does not hold."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from .....domain.model.notice import Notice
from .....domain.reading.page_layout.pages.model import Page
from .....domain.reading.page_layout.pages.unread import has_text, looks_printed
from .extraction import Extraction, render
from .text_layer import UNREADABLE

_GLANCE_DOTS_PER_INCH = 50


def unread_pages(
    data: bytes, pages: list[Page], pictures: list[int], garbled: list[int]
) -> Iterator[Notice]:
    """Both lists count pages from 1."""
    if pictures:
        bare = [number for number in pictures if not has_text(pages[number - 1])]
        yield Notice(
            f"{_pages(pictures, 'is', 'are')} mostly pictures, and any text in them was not read. "
            "Give --ocr to read it.",
            is_loss=partial(_any_looks_printed, data, bare),
            pages=pictures,
        )
    if garbled:
        yield Notice(
            f"{_pages(garbled, 'has', 'have')} text that a broken font map garbles. "
            "Give --ocr to read it as it is shown.",
            is_loss=True,
            pages=garbled,
        )


def _any_looks_printed(data: bytes, numbers: list[int]) -> bool:
    glances = (render(data, number - 1, _GLANCE_DOTS_PER_INCH) for number in numbers)
    return any(looks_printed(glance.greys) for glance in glances)


def doubtful_pages(numbers: list[int]) -> Iterator[Notice]:
    if numbers:
        yield Notice(
            f"{_pages(numbers, 'was', 'were')} hard to read by OCR, so words may be wrong. "
            "Check --ocr-language, or scan again.",
            pages=numbers,
        )


def pages_with_ink_left(numbers: list[int]) -> Iterator[Notice]:
    """A warning about the pages on which OCR made no words of much of the ink."""
    if numbers:
        yield Notice(
            f"{_pages(numbers, 'has', 'have')} marks that OCR could not read as words, such as "
            "handwriting or a drawing. Compare the text with the page.",
            pages=numbers,
        )


def damage(extraction: Extraction, text: str) -> Iterator[Notice]:
    if extraction.was_repaired:
        yield Notice(
            "the PDF is damaged and was repaired, so text may be missing. Export it again."
        )
    if unreadable := text.count(UNREADABLE):
        yield Notice(
            f"glyphs that the PDF maps to no character are written as U+FFFD: {unreadable:,}",
            shown_by=UNREADABLE,
        )


def _pages(numbers: list[int], singular: str, plural: str) -> str:
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in group] for _, group in groups]
    ranges = ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return f"pages {ranges} {plural}" if numbers[1:] else f"page {ranges} {singular}"
