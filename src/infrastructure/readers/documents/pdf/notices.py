"""Warnings about text that a PDF shows but does not hold."""

from collections.abc import Iterator
from itertools import groupby

from .....domain.notice import Notice
from .model import Page

OCR_ADVICE = "Add one with OCR, for example: ocrmypdf --redo-ocr in.pdf out.pdf"

# A scanner's stamp or a page number is all the text that many scans have.
_LONGEST_STAMP = 60


def notices(pages: list[Page], was_repaired: bool, unreadable: int) -> Iterator[Notice]:
    if scans := [number for number, page in enumerate(pages, 1) if _lacks_text(page)]:
        subject = f"page {scans[0]} has" if len(scans) == 1 else f"pages {_ranges(scans)} have"
        yield Notice(f"{subject} no text layer. {OCR_ADVICE}")
    if was_repaired:
        yield Notice(
            "the PDF is damaged and was repaired, so text may be missing. Export it again."
        )
    if unreadable:
        yield Notice(
            f"glyphs that the PDF maps to no character are written as U+FFFD: {unreadable:,}"
        )


def _lacks_text(page: Page) -> bool:
    if page.tables or page.fields or not page.has_pictures:
        return False
    characters = sum(len(run.text) for run in page.runs)
    return not characters or (page.is_one_image and characters <= _LONGEST_STAMP)


def _ranges(numbers: list[int]) -> str:
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in group] for _, group in groups]
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
