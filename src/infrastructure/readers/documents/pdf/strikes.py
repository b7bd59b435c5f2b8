"""Text that a drawn line strikes through, written `~~so~~` as in every other format."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from attrs import evolve

from .....domain.reading.page_layout.pages.geometry import Rect, WordBoxes
from .....domain.reading.page_layout.pages.words import Words

_MARK = "~~"
# Where a strike runs, as shares of the line's height from its top. An underline is lower.
_HIGHEST, _LOWEST = 0.35, 0.68
_THICKEST_HEIGHTS = 0.25
_OVERSHOOT_HEIGHTS = 0.6

LetterBoxes = Callable[[int], WordBoxes]
"""The boxes of the characters of the word with this index."""


def with_strikes(words: Words, lines: list[Rect], letters: LetterBoxes) -> tuple[Words, set[Rect]]:
    """`words` with what `lines` strike through marked, and the lines that do so."""
    crossed = {
        line: indexes
        for line, indexes in _crossed_words(words, lines).items()
        if _ends_with_its_words(line, indexes, words)
    }
    if not crossed:
        return words, set()
    lines_through = defaultdict(list)
    for line, indexes in crossed.items():
        for n in indexes:
            lines_through[n].append(line)
    texts = list(words.texts)
    for n, through in lines_through.items():
        texts[n] = _marked(texts[n], letters(n), through)
    for n in lines_through:
        # Neighbours that one line strikes share a pair of marks.
        is_shared = not set(lines_through[n]).isdisjoint(lines_through.get(n + 1, ()))
        if is_shared and texts[n].endswith(_MARK) and texts[n + 1].startswith(_MARK):
            texts[n], texts[n + 1] = texts[n].removesuffix(_MARK), texts[n + 1].removeprefix(_MARK)
    return evolve(words, texts=texts), set(crossed)


def _crossed_words(words: Words, lines: list[Rect]) -> dict[Rect, list[int]]:
    """For each thin level line that runs through the middle of words, their indexes."""
    level = sorted([r for r in lines if r.right - r.left > r.bottom - r.top], key=_height_of)
    heights = list(map(_height_of, level))
    lefts, tops, rights, bottoms = words.boxes
    through: dict[tuple[float, float], list[Rect]] = {}
    for top, bottom in set(zip(tops, bottoms, strict=True)) if level else ():
        height = bottom - top
        first = bisect_left(heights, top + _HIGHEST * height)
        if found := level[first : bisect_right(heights, top + _LOWEST * height, first)]:
            through[top, bottom] = [
                r for r in found if r.bottom - r.top < _THICKEST_HEIGHTS * height
            ]
    crossed = defaultdict(list)
    for n, extent in enumerate(zip(tops, bottoms, strict=True)) if through else ():
        for line in through.get(extent, ()):
            if line.left < rights[n] and lefts[n] < line.right and words.style(n).upright:
                crossed[line].append(n)
    return crossed


def _height_of(line: Rect) -> float:
    return (line.top + line.bottom) / 2


def _ends_with_its_words(line: Rect, indexes: list[int], words: Words) -> bool:
    """Whether a line is no longer than the words on it, unlike one of a chart or of a table."""
    lefts, tops, rights, bottoms = words.boxes
    reach = _OVERSHOOT_HEIGHTS * (bottoms[indexes[0]] - tops[indexes[0]])
    left, right = min(lefts[n] for n in indexes), max(rights[n] for n in indexes)
    is_worded = any(character.isalnum() for n in indexes for character in words.texts[n])
    return is_worded and left - reach < line.left and line.right < right + reach


def _marked(word: str, letters: WordBoxes, lines: list[Rect]) -> str:
    """`word` with marks around the characters whose middles lie on one of `lines`."""
    middles = [
        (left + right) / 2 for left, right in zip(letters.lefts, letters.rights, strict=True)
    ]
    struck = [any(line.left < x < line.right for line in lines) for x in middles]
    if len(struck) != len(word):
        # Its accents or superscripts were rewritten, so it is struck as a whole or not at all.
        struck = [2 * sum(struck) > len(struck)] * len(word)
    marked = ""
    for is_struck, group in groupby(zip(word, struck, strict=True), lambda pair: pair[1]):
        part = "".join(character for character, _ in group)
        marked += f"{_MARK}{part}{_MARK}" if is_struck else part
    return marked
