"""A printed line of a table, as pieces that each belong to one cell."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from ..pages.marks import BULLET, CURRENCY_SIGN, WORD, is_figure
from ..pages.model import Phrase, is_raised_mark, joined

TYPED_RULE = re.compile(r"[-_=─━ +|]{6,}")

_TRAILING_DOTS = re.compile(r"(?: ?[.…]){3,}$|…+$")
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
    """A phrase, and the first and last column that it covers."""

    phrase: Phrase
    first: int
    last: int
    is_figure: bool


Line = list[CellPiece]


def is_data(line: Line) -> bool:
    """Whether a line holds mostly amounts. Years and column numbers also head columns."""
    values = [piece for piece in line if piece.first]
    amounts = sum(p.is_figure and not _PERIOD_OR_COLUMN.fullmatch(p.phrase.text) for p in values)
    return amounts > 0 and 2 * amounts >= len(values)


def tidied(line: list[Phrase]) -> list[Phrase]:
    """`line`, with close cells parted, dotted lines gone, and each sign joined to its value."""
    phrases: list[Phrase] = []
    for whole in line:
        for phrase in _parted(whole):
            if phrase.text[-1] in ".…" and (dots := _TRAILING_DOTS.search(phrase.text)):
                is_missing_value = not dots.start() and len(phrase.text) <= 3
                if not is_missing_value and not dots.start():
                    continue
                phrase = phrase if is_missing_value else _without_dots(phrase, dots.start())
            if phrases and _belongs_to(phrases[-1], phrase):
                phrases[-1] = joined([phrases[-1], phrase])
            else:
                phrases.append(phrase)
    return phrases


def cut(phrase: Phrase, starts: Iterable[int]) -> list[Phrase]:
    """`phrase` in parts, of which each but the first starts at one of these words."""
    words = phrase.text.split(" ")
    return [
        evolve(
            phrase,
            text=" ".join(words[start:end]),
            left=phrase.box_of(start).left,
            right=phrase.box_of(end - 1).right,
            order=phrase.order + start,
        )
        for start, end in pairwise([0, *starts, len(words)])
    ]


def is_wider_than_a_space(gap: float, phrase: Phrase) -> bool:
    """Whether a gap is too wide for a space in the phrase's type."""
    return gap > _WIDER_THAN_A_SPACE_EMS * phrase.size


def _parted(phrase: Phrase) -> list[Phrase]:
    if " " not in phrase.text:
        return [phrase]
    words = phrase.text.split(" ")
    starts = (
        set(_after_wide_spaces(phrase, words))
        if len(words) <= _MOST_WORDS_OF_CLOSE_CELLS
        else set()
    )
    if _MAY_HOLD_TWO_CELLS.search(phrase.text):
        starts.update(
            n for n, pair in enumerate(pairwise(words), 1) if _starts_a_cell(phrase, n, *pair)
        )
    return cut(phrase, sorted(starts)) if starts else [phrase]


def _after_wide_spaces(phrase: Phrase, words: list[str]) -> list[int]:
    """The words after a space that is wide for the type, and wider than the phrase's others."""
    if phrase.monospaced or phrase.parts or phrase.boxes is None:
        return []
    lefts, _, rights, _ = phrase.boxes
    gaps = [lefts[n] - rights[n - 1] for n in range(phrase.order + 1, phrase.order + len(words))]
    least = _WIDER_THAN_OTHER_SPACES * min(gaps) if gaps[1:] else 0
    return [
        n
        for n, gap in enumerate(gaps, 1)
        if gap > least
        and is_wider_than_a_space(gap, phrase)
        and words[n][0].isupper()
        and words[n - 1][-1] != ":"
    ]


def _starts_a_cell(phrase: Phrase, n: int, before: str, word: str) -> bool:
    if before == "." or before.endswith(".."):
        return bool(word.strip("."))
    if not (before[-1] in "0123456789%)" and is_figure(before) and is_figure(word)):
        return False
    if _AMOUNT.fullmatch(before) and _AMOUNT.fullmatch(word):
        return True
    gap = phrase.box_of(n).left - phrase.box_of(n - 1).right
    return is_wider_than_a_space(gap, phrase) and not _THOUSANDS.match(f"{before} {word}")


def _without_dots(phrase: Phrase, end: int) -> Phrase:
    text = phrase.text[:end]
    last, box = phrase.text.split(" ")[text.count(" ")], phrase.box_of(text.count(" "))
    share = len(text.rpartition(" ")[2]) / len(last)
    return evolve(phrase, text=text, right=box.left + share * (box.right - box.left))


def _belongs_to(before: Phrase, phrase: Phrase) -> bool:
    """Whether these are a currency and its amount, a bullet and its item, or text and a mark."""
    gap = (phrase.left - before.right) / phrase.size
    if len(before.text) > 1:
        return gap < 1 and is_raised_mark(phrase, before)
    if CURRENCY_SIGN.match(before.text):
        return is_figure(phrase.text)
    return gap < _FARTHEST_BULLET_EMS and bool(
        BULLET.match(before.text) and WORD.search(phrase.text)
    )
