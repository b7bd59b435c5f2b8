"""Numbers in the margin that count the lines, as in pleadings and manuscripts."""

from collections import Counter
from itertools import pairwise

from ...content.ledger import Ledger
from ..pages.marks import is_figure
from ..pages.model import Page, Phrase, rows_of
from ..thresholds import Prose
from .headers_and_footers import take_off

_FEWEST_NUMBERS = 4
_FEWEST_ON_RULED_PAPER = 15
_STEPS = (1, 5, 10)
_LONGEST_NUMBER = 5


def remove_line_numbers(pages: list[Page], ledger: Ledger) -> None:
    """Take line numbers off the pages.

    The first column of a table or a list counts up too. So sentences must run on beside the
    numbers, on this page or another, or else each page must start again at 1.
    """
    found = [(page, numbers) for page in pages for numbers in _counting_margins(page)]
    places = {round(numbers[-1].right) for page, numbers in found if _is_prose(page, numbers)}
    restarts = Counter(numbers[-1].text for _, numbers in found if numbers[0].text == "1")
    for page, numbers in found:
        is_ruled_paper = restarts[numbers[-1].text] > 1 and len(numbers) >= _FEWEST_ON_RULED_PAPER
        if is_ruled_paper or round(numbers[-1].right) in places:
            take_off(set(numbers), page, "line_numbers", ledger)


def _counting_margins(page: Page) -> list[list[Phrase]]:
    numbers = {r for r in page.phrases if r.text.isdecimal() and len(r.text) <= _LONGEST_NUMBER}
    if len(numbers) < _FEWEST_NUMBERS:
        return []
    text = [phrase for phrase in page.phrases if phrase not in numbers and phrase.upright]
    if not text or 3 * sum(is_figure(phrase.text) for phrase in page.phrases) > len(text) + 3 * len(
        numbers
    ):
        return []
    left, right = min(phrase.left for phrase in text), max(phrase.right for phrase in text)
    margins = [r for r in numbers if r.right < left], [r for r in numbers if r.left > right]
    downward = (sorted(margin, key=lambda phrase: (phrase.y, phrase.order)) for margin in margins)
    return [margin for margin in downward if _counts(margin) and _has_plain_lines(text, margin)]


def _counts(margin: list[Phrase]) -> bool:
    steps = {int(below.text) - int(above.text) for above, below in pairwise(margin)}
    return len(margin) >= _FEWEST_NUMBERS and len(steps) == 1 and steps.pop() in _STEPS


def _beside(phrases: list[Phrase], numbers: list[Phrase]) -> list[list[Phrase]]:
    top, bottom, own = numbers[0].y - numbers[0].size, numbers[-1].y + 1, set(numbers)
    return rows_of(phrase for phrase in phrases if top < phrase.y < bottom and phrase not in own)


def _has_plain_lines(text: list[Phrase], numbers: list[Phrase]) -> bool:
    rows = _beside(text, numbers)
    return 2 * sum(len(row) > 1 and len(row[0].text) > 2 for row in rows) < len(rows)


def _is_prose(page: Page, numbers: list[Phrase]) -> bool:
    rows = _beside(page.phrases, numbers)
    running_on = sum(
        len(above[-1].text) > Prose.FULL_LINE_CHARACTERS and below[0].text[0].islower()
        for above, below in pairwise(rows)
    )
    return 3 * running_on >= len(rows)
