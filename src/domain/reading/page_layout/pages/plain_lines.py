"""A printed line as it stands, with a bar at each gap that parts two texts."""

from collections.abc import Sequence
from itertools import pairwise

from ..thresholds import Prose
from .marks import CURRENCY_SIGN, SECTION_NUMBER, TICKED, UNTICKED, is_figure
from .model import WIDE_GAP_EMS, Phrase, joined

_LONGEST_MARK = 4


def plain_line(phrases: Sequence[Phrase]) -> Phrase:
    """One line of `phrases`. A mark, a label or a sign needs no bar before what it belongs to."""
    first, last = phrases[0], phrases[-1]
    barred = {phrase for before, phrase in pairwise(phrases) if _are_apart(before, phrase)}
    is_mark = len(first.text) <= _LONGEST_MARK or SECTION_NUMBER.fullmatch(f"{first.text} ")
    if phrases[1:] and is_mark and not is_figure(phrases[1].text):
        barred.discard(phrases[1])
    is_one_value = barred == {last} and is_figure(last.text) and not is_figure(phrases[-2].text)
    return joined(phrases, () if is_one_value else barred)


def _are_apart(before: Phrase, phrase: Phrase) -> bool:
    is_next_label = phrase.text[-1] == ":" or (
        before.bold and phrase.bold and not is_figure(phrase.text)
    )
    is_label = before.text[-1] in ":.…" and not is_next_label
    are_figures = is_figure(before.text) and (
        is_figure(phrase.text) or CURRENCY_SIGN.fullmatch(phrase.text)
    )
    narrowest = WIDE_GAP_EMS if are_figures else Prose.CELL_GAP_EMS
    return phrase.left - before.right > narrowest * phrase.size and not (
        is_label
        or phrase.monospaced
        or CURRENCY_SIGN.fullmatch(before.text)
        or phrase.text.startswith((TICKED, UNTICKED))
    )
