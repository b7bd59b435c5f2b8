"""Furniture in the side margins: running heads and page numbers."""

from collections import Counter
from collections.abc import Hashable, Iterator

from ...content.ledger import Ledger
from ..pages.model import Page, Run
from ..thresholds import Text
from .furniture import take_off

_FULL_LINE_CHARACTERS = 40
_FEWEST_FULL_LINES = 5
_MOST_LINES = 6
_APART_EMS = 1.0
_LEAST_PAGE_SHARE = 0.2
_LONGEST_NUMBER = 4
_MARGIN_SHARE = 0.25


def remove_side_furniture(pages: list[Page], ledger: Ledger) -> None:
    """Take off what repeats beside the text from page to page, or counts the pages there."""
    margins = [list(_beside_the_text(page)) for page in pages]
    seen = Counter(key for n, runs in enumerate(margins) for key in {_key(r, n) for r in runs})
    fewest = max(2, _LEAST_PAGE_SHARE * len(pages))
    running = {
        key
        for number, (page, runs) in enumerate(zip(pages, margins, strict=True))
        for run in runs
        if seen[key := _key(run, number)] >= fewest and not _labels_a_paragraph(run, page)
    }
    for number, (page, runs) in enumerate(zip(pages, margins, strict=True)):
        gone = {run for run in runs if _key(run, number) in running}
        # The first line of a running head may well be level with the first line of the text.
        gone |= {
            run
            for run in runs
            if seen[_key(run, number)] >= fewest and any(_is_over(run, other) for other in gone)
        }
        if len(pages) == 1:
            gone.update(_numbered_head(runs, page))
        take_off(gone, page, "page_furniture", ledger)


def _beside_the_text(page: Page) -> Iterator[Run]:
    """The few runs in each side margin. Where there are many, they are content."""
    full = [r for r in page.runs if len(r.text) > _FULL_LINE_CHARACTERS and r.upright]
    if len(full) < _FEWEST_FULL_LINES:
        return
    edge, _, other_edge, _ = page.box
    margin, apart = _MARGIN_SHARE * (other_edge - edge), _APART_EMS * full[0].size
    left = min(min([run.left for run in full]) - apart, edge + margin)
    right = max(max([run.right for run in full]) + apart, other_edge - margin)
    for side in [r for r in page.runs if r.right < left], [r for r in page.runs if r.left > right]:
        yield from side if len(side) <= _MOST_LINES else (r for r in side if not r.upright)


def _key(run: Run, page: int) -> Hashable:
    """What a run shares with its repeats: its height, and its words or its lead over the page."""
    return round(run.y / 2), int(run.text) - page if _is_number(run) else run.text


def _is_number(run: Run) -> bool:
    return run.text.isdecimal() and len(run.text) <= _LONGEST_NUMBER


def _labels_a_paragraph(label: Run, page: Page) -> bool:
    """Whether it is a side heading, a hanging number or a value: level with a text's first line."""
    level = [r for r in page.runs if abs(r.y - label.y) < 1 and r is not label]
    return label.upright and any(
        not (run.text[0].islower() or any(_is_over(above, run) for above in page.runs))
        for run in level
    )


def _is_over(above: Run, below: Run) -> bool:
    is_near = 0 < below.y - above.y < Text.APART_EMS * below.size
    return is_near and above.left < below.right and below.left < above.right


def _numbered_head(runs: list[Run], page: Page) -> list[Run]:
    """A lone page number in the margin, with the short lines of a running head above it."""
    numbers = [run for run in runs if _is_number(run)]
    if len(numbers) != 1 or _labels_a_paragraph(number := numbers[0], page):
        return []
    head = [
        run
        for run in runs
        if run.y <= number.y and run.left < number.right and number.left < run.right
    ]
    is_high = number.y < page.box.top + _MARGIN_SHARE * (page.box.bottom - page.box.top)
    return head if is_high and head[1:] else []
