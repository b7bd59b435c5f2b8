"""Repeated headers and page numbers in the side margins."""

from collections import Counter
from collections.abc import Hashable, Iterator

from ...content.ledger import Ledger
from ..pages.model import Page, Phrase
from ..thresholds import Prose
from .headers_and_footers import take_off

_FULL_LINE_CHARACTERS = 40
_FEWEST_FULL_LINES = 5
_MOST_LINES = 6
_APART_EMS = 1.0
_LEAST_PAGE_SHARE = 0.2
_LONGEST_NUMBER = 4
_MARGIN_SHARE = 0.25


def remove_side_headers(pages: list[Page], ledger: Ledger) -> None:
    """Take off what repeats beside the text from page to page, or counts the pages there."""
    margins = [list(_beside_the_text(page)) for page in pages]
    seen = Counter(
        key for n, phrases in enumerate(margins) for key in {_key(r, n) for r in phrases}
    )
    fewest = max(2, _LEAST_PAGE_SHARE * len(pages))
    running = {
        key
        for number, (page, phrases) in enumerate(zip(pages, margins, strict=True))
        for phrase in phrases
        if seen[key := _key(phrase, number)] >= fewest and not _labels_a_paragraph(phrase, page)
    }
    for number, (page, phrases) in enumerate(zip(pages, margins, strict=True)):
        gone = {phrase for phrase in phrases if _key(phrase, number) in running}
        # The first line of a running head may well be level with the first line of the text.
        gone |= {
            phrase
            for phrase in phrases
            if seen[_key(phrase, number)] >= fewest
            and any(_is_over(phrase, other) for other in gone)
        }
        if len(pages) == 1:
            gone.update(_numbered_head(phrases, page))
        take_off(gone, page, "page_furniture", ledger)


def _beside_the_text(page: Page) -> Iterator[Phrase]:
    """The few phrases in each side margin. Where there are many, they are content."""
    full = [r for r in page.phrases if len(r.text) > _FULL_LINE_CHARACTERS and r.upright]
    if len(full) < _FEWEST_FULL_LINES:
        return
    edge, _, other_edge, _ = page.box
    margin, apart = _MARGIN_SHARE * (other_edge - edge), _APART_EMS * full[0].size
    left = min(min([phrase.left for phrase in full]) - apart, edge + margin)
    right = max(max([phrase.right for phrase in full]) + apart, other_edge - margin)
    for side in (
        [r for r in page.phrases if r.right < left],
        [r for r in page.phrases if r.left > right],
    ):
        yield from side if len(side) <= _MOST_LINES else (r for r in side if not r.upright)


def _key(phrase: Phrase, page: int) -> Hashable:
    """What repeats share: their height, and their words or their lead over the page number."""
    return round(phrase.y / 2), int(phrase.text) - page if _is_number(phrase) else phrase.text


def _is_number(phrase: Phrase) -> bool:
    return phrase.text.isdecimal() and len(phrase.text) <= _LONGEST_NUMBER


def _labels_a_paragraph(label: Phrase, page: Page) -> bool:
    """Whether it is a side heading, a hanging number or a value: level with a text's first line."""
    level = [r for r in page.phrases if abs(r.y - label.y) < 1 and r is not label]
    return label.upright and any(
        not (phrase.text[0].islower() or any(_is_over(above, phrase) for above in page.phrases))
        for phrase in level
    )


def _is_over(above: Phrase, below: Phrase) -> bool:
    is_near = 0 < below.y - above.y < Prose.APART_EMS * below.size
    return is_near and above.left < below.right and below.left < above.right


def _numbered_head(phrases: list[Phrase], page: Page) -> list[Phrase]:
    """A lone page number in the margin, with the short lines of a running head above it."""
    numbers = [phrase for phrase in phrases if _is_number(phrase)]
    if len(numbers) != 1 or _labels_a_paragraph(number := numbers[0], page):
        return []
    head = [
        phrase
        for phrase in phrases
        if phrase.y <= number.y and phrase.left < number.right and number.left < phrase.right
    ]
    is_high = number.y < page.box.top + _MARGIN_SHARE * (page.box.bottom - page.box.top)
    return head if is_high and head[1:] else []
