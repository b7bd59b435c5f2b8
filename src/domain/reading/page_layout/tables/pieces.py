"""A printed line of a table, as pieces that each belong to one cell."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from ..pages.marks import BULLET, CURRENCY_SIGN, WORD, is_figure
from ..pages.model import Run, is_raised_mark, joined

TYPED_RULE = re.compile(r"[-_=─━ +|]{6,}")

_LEADER_DOTS = re.compile(r"(?: ?[.…]){3,}$|…+$")
_MAY_HOLD_TWO_CELLS = re.compile(r"[\d%)*] [-−(<$]?\.?\d|\.\. |\. \. ")
_THOUSANDS = re.compile(r"[^\w.,]*\d{1,3} \d{3}(?!\d)")
# More than bare digits, which may be the thousands of the number before.
_AMOUNT = re.compile(r"[-−+]?(?:[$€£]\d[\d.,]*|\d*[.,]\d[\d.,]*%?|\d+%)(?<![.,])")
_PERIOD_OR_COLUMN = re.compile(
    r"(?:19|20)\d\d(?:\W{1,3}\d{2,4})?\W?\w?\W?|(?:[QH]\d|\d[QH])\W?\d*|\([\d%a-z]\)|[%#]"
)
_MOST_WORDS_OF_CLOSE_CELLS = 8
_WIDER_THAN_OTHER_SPACES = 1.6
_WIDER_THAN_A_SPACE_EMS = 0.45
_FARTHEST_BULLET_EMS = 2.5


class CellPiece(NamedTuple):
    """A run, and the first and last column that it covers."""

    run: Run
    first: int
    last: int
    is_figure: bool


Line = list[CellPiece]


def is_data(line: Line) -> bool:
    """Whether a line holds mostly amounts. Years and column numbers also head columns."""
    values = [piece for piece in line if piece.first]
    amounts = sum(p.is_figure and not _PERIOD_OR_COLUMN.fullmatch(p.run.text) for p in values)
    return amounts > 0 and 2 * amounts >= len(values)


def tidied(line: list[Run]) -> list[Run]:
    """`line`, with close cells parted, leaders gone, and each sign joined to its value."""
    runs: list[Run] = []
    for whole in line:
        for run in _parted(whole):
            if run.text[-1] in ".…" and (dots := _LEADER_DOTS.search(run.text)):
                is_missing_value = not dots.start() and len(run.text) <= 3
                if not is_missing_value and not dots.start():
                    continue
                run = run if is_missing_value else _without_leader(run, dots.start())
            if runs and _belongs_to(runs[-1], run):
                runs[-1] = joined([runs[-1], run])
            else:
                runs.append(run)
    return runs


def cut(run: Run, starts: Iterable[int]) -> list[Run]:
    """`run` in parts, of which each but the first starts at one of these words."""
    words = run.text.split(" ")
    return [
        evolve(
            run,
            text=" ".join(words[start:end]),
            left=run.box_of(start).left,
            right=run.box_of(end - 1).right,
            order=run.order + start,
        )
        for start, end in pairwise([0, *starts, len(words)])
    ]


def is_wider_than_a_space(gap: float, run: Run) -> bool:
    """Whether a gap is too wide for a space in the run's type."""
    return gap > _WIDER_THAN_A_SPACE_EMS * run.size


def _parted(run: Run) -> list[Run]:
    if " " not in run.text:
        return [run]
    words = run.text.split(" ")
    starts = (
        set(_after_wide_spaces(run, words)) if len(words) <= _MOST_WORDS_OF_CLOSE_CELLS else set()
    )
    if _MAY_HOLD_TWO_CELLS.search(run.text):
        starts.update(
            n for n, pair in enumerate(pairwise(words), 1) if _starts_a_cell(run, n, *pair)
        )
    return cut(run, sorted(starts)) if starts else [run]


def _after_wide_spaces(run: Run, words: list[str]) -> list[int]:
    """The words after a space that is wide for the type, and wider than the run's others."""
    if run.monospaced or run.parts or run.boxes is None:
        return []
    lefts, _, rights, _ = run.boxes
    gaps = [lefts[n] - rights[n - 1] for n in range(run.order + 1, run.order + len(words))]
    least = _WIDER_THAN_OTHER_SPACES * min(gaps) if gaps[1:] else 0
    return [
        n
        for n, gap in enumerate(gaps, 1)
        if gap > least
        and is_wider_than_a_space(gap, run)
        and words[n][0].isupper()
        and words[n - 1][-1] != ":"
    ]


def _starts_a_cell(run: Run, n: int, before: str, word: str) -> bool:
    if before == "." or before.endswith(".."):
        return bool(word.strip("."))
    if not (before[-1] in "0123456789%)" and is_figure(before) and is_figure(word)):
        return False
    if _AMOUNT.fullmatch(before) and _AMOUNT.fullmatch(word):
        return True
    gap = run.box_of(n).left - run.box_of(n - 1).right
    return is_wider_than_a_space(gap, run) and not _THOUSANDS.match(f"{before} {word}")


def _without_leader(run: Run, end: int) -> Run:
    text = run.text[:end]
    last, box = run.text.split(" ")[text.count(" ")], run.box_of(text.count(" "))
    share = len(text.rpartition(" ")[2]) / len(last)
    return evolve(run, text=text, right=box.left + share * (box.right - box.left))


def _belongs_to(before: Run, run: Run) -> bool:
    """Whether two runs are a currency and its amount, a bullet and its item, or text and a mark."""
    gap = (run.left - before.right) / run.size
    if len(before.text) > 1:
        return gap < 1 and is_raised_mark(run, before)
    if CURRENCY_SIGN.match(before.text):
        return is_figure(run.text)
    return gap < _FARTHEST_BULLET_EMS and bool(BULLET.match(before.text) and WORD.search(run.text))
