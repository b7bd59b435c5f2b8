"""A printed line as it stands, with a bar at each gap that parts two texts."""

from collections.abc import Sequence
from itertools import pairwise

from ..thresholds import Text
from .marks import CURRENCY_SIGN, SECTION_NUMBER, TICKED, UNTICKED, is_figure
from .model import WIDE_GAP_EMS, Run, joined

_LONGEST_MARK = 4


def plain_line(runs: Sequence[Run]) -> Run:
    """One line of `runs`. A mark, a label or a sign needs no bar before what it belongs to."""
    first, last = runs[0], runs[-1]
    barred = {run for before, run in pairwise(runs) if _are_apart(before, run)}
    is_mark = len(first.text) <= _LONGEST_MARK or SECTION_NUMBER.fullmatch(f"{first.text} ")
    if runs[1:] and is_mark and not is_figure(runs[1].text):
        barred.discard(runs[1])
    is_one_value = barred == {last} and is_figure(last.text) and not is_figure(runs[-2].text)
    return joined(runs, () if is_one_value else barred)


def _are_apart(before: Run, run: Run) -> bool:
    is_next_label = run.text[-1] == ":" or (before.bold and run.bold and not is_figure(run.text))
    is_label = before.text[-1] in ":.…" and not is_next_label
    are_figures = is_figure(before.text) and (
        is_figure(run.text) or CURRENCY_SIGN.fullmatch(run.text)
    )
    narrowest = WIDE_GAP_EMS if are_figures else Text.CELL_GAP_EMS
    return run.left - before.right > narrowest * run.size and not (
        is_label
        or run.monospaced
        or CURRENCY_SIGN.fullmatch(before.text)
        or run.text.startswith((TICKED, UNTICKED))
    )
