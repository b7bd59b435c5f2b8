"""Where each word of the written text is printed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...model import document as model
from .pages.marks import DOTTED_LINE, WHOLE_DOTTED_LINE
from .pages.model import Element, Page, lines_of

_BREAKING_HYPHENS = "-\u2010\xad"


class WrittenElement(NamedTuple):
    """An element, its page from 1, and the offset at which it is written."""

    element: Element
    page: int
    start: int


def placed_words(
    text: str, sources: list[WrittenElement], pages: list[Page]
) -> Iterator[model.PlacedText]:
    """Find each printed word in `text`. Writing keeps an element's words in their order."""
    for source, after in pairwise([*sources, None]):
        assert source is not None
        page, at = pages[source.page - 1], source.start
        limit = after.start if after else len(text)
        corner = page.frame.turned(page.box, page.shown)
        for word, box in (word for line in lines_of(source.element) for word in line.words()):
            if DOTTED_LINE.search(word) or word in ".…·":
                word = WHOLE_DOTTED_LINE.sub(" ", word).strip().partition(" ")[0]
                if not word.strip(".…·") and not (word and text.startswith(word, at + 1)):
                    continue
            wanted = word.rstrip(_BREAKING_HYPHENS) or word
            start = text.find(wanted.partition("|")[0] or "|", at, limit)
            if start < 0:
                continue
            at = start + len(word if text.startswith(word, start) else wanted)
            left, top, right, bottom = page.frame.turned(box, page.shown)
            edges = left - corner.left, top - corner.top, right - corner.left, bottom - corner.top
            yield model.PlacedText(start, at, model.Box(source.page, *(round(e, 1) for e in edges)))
