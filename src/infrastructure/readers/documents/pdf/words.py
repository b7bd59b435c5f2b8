"""A page's words, gathered into runs. Only the first and last character of a word are measured."""

import re
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from itertools import accumulate, pairwise, repeat

from . import native
from .grids import Grid
from .library import pypdfium2
from .model import WIDE_GAP_EMS, Run
from .styles import Styles

UNREADABLE = "\ufffd"

# pdfium writes this for a hyphen at a line end, and leaves out the line end.
_LINE_END_HYPHEN = "\ufffe"
_GLUE = "\0"
_SURE_GAP_HEIGHTS = 1.5
_TOUCHING_HEIGHTS = 0.08
_WORD = re.compile(r"([^\s\ufffe]+\ufffe?|\ufffe)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\uffff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_DIRECTION_SAMPLES = 9
_FLOATS_IN_BOX = 4


class Words:
    """The words of one page, in drawing order."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        handle = native.address(text_page.raw)
        text = _CONTROL.sub(UNREADABLE, text_page.get_text_range(errors="replace"))
        pieces = _WORD.split(text)
        self._words = pieces[1::2]
        self._spaces = pieces[2::2]
        offsets = list(accumulate(map(len, pieces)))
        firsts, lasts = offsets[:-1:2], [end - 1 for end in offsets[1::2]]
        units = len(text.encode("utf-16-le")) // 2
        if not len(text) == units == text_page.count_chars():
            firsts, lasts = _char_indexes(handle, text, firsts), _char_indexes(handle, text, lasts)
        self._firsts = firsts
        self._style = Styles(handle, firsts[:: len(firsts) // _DIRECTION_SAMPLES + 1])
        self.frame = self._style.frame
        self._lefts, self._tops, _, self._bottoms = self._edges(handle, firsts)
        self._rights = self._edges(handle, lasts)[2]

    def runs(self, grids: Sequence[Grid]) -> list[Run]:
        """The words, parted at line ends, wide gaps and the rules of `grids`."""
        if not self._words:
            return []
        line_starts = self._line_starts()
        # pdfium can take a page for vertical writing, and then ends a line after every letter.
        glued = {n for n in line_starts if self._touches_word_before(n)}
        for n in glued:
            self._words[n - 1] += _GLUE
        cuts = {0, len(self._words), *(line_starts - glued), *self._after_gaps()}
        for grid in grids:
            cuts.update(self._after_rules(grid))
        return [self._run(start, end) for start, end in pairwise(sorted(cuts))]

    def _edges(self, handle: int, indexes: list[int]) -> list[Sequence[float]]:
        """The left, top, right and bottom edges of these characters."""
        boxes = array("f", [0]) * (_FLOATS_IN_BOX * len(indexes))
        first, step = boxes.buffer_info()[0], _FLOATS_IN_BOX * boxes.itemsize
        addresses = range(first, first + step * len(indexes), step)
        deque(map(native.char_box, repeat(handle), indexes, addresses), maxlen=0)
        left, top, right, bottom = (boxes[side::_FLOATS_IN_BOX] for side in range(_FLOATS_IN_BOX))
        match self.frame:
            case (1, 0):
                return [left, _negated(top), right, _negated(bottom)]
            case (0, 1):
                return [bottom, left, top, right]
            case (-1, 0):
                return [_negated(right), bottom, _negated(left), top]
            case _:
                return [_negated(top), _negated(right), _negated(bottom), _negated(left)]

    def _line_starts(self) -> set[int]:
        return {
            n
            for n, space in enumerate(self._spaces[:-1], 1)
            if space != " " and (not space or "\n" in space)
        }

    def _touches_word_before(self, n: int) -> bool:
        near = _TOUCHING_HEIGHTS * (self._bottoms[n] - self._tops[n])
        return (
            abs(self._lefts[n] - self._rights[n - 1]) < near
            and abs(self._bottoms[n] - self._bottoms[n - 1]) < 2 * near
        )

    def _after_gaps(self) -> list[int]:
        pairs = zip(
            self._rights, self._lefts[1:], self._tops, self._bottoms, self._tops[1:], strict=False
        )
        # A character's height stands in for its size until a gap is worth a look-up.
        return [
            n
            for n, (right, left, top, bottom, next_top) in enumerate(pairs, 1)
            if (left - right > _SURE_GAP_HEIGHTS * (bottom - top) > 0)
            or (
                2 * (left - right) > bottom - top
                and left - right > WIDE_GAP_EMS * self._style(self._firsts[n]).size
            )
            or next_top > bottom
        ]

    def _after_rules(self, grid: Grid) -> list[int]:
        _, top, _, bottom = grid.box
        cuts = []
        for n in range(1, len(self._words)):
            y = (self._tops[n] + self._bottoms[n]) / 2
            if top < y < bottom and grid.parts(self._middle(n - 1), self._middle(n), y):
                cuts.append(n)
        return cuts

    def _middle(self, word: int) -> float:
        return (self._lefts[word] + self._rights[word]) / 2

    def _run(self, start: int, end: int) -> Run:
        style, firsts = self._style, self._firsts
        size, y, bold, monospaced, upright = first = style(firsts[start])
        if end - start > 1:
            last = style(firsts[end - 1])
            if bold or monospaced or last.size != size:
                middle = style(firsts[(start + end) // 2])
                samples = (first, middle, last)
                # The median passes over a footnote mark or a large initial.
                size, y, _, _, _ = sorted(samples)[1]
                # Code in a heading is often not bold.
                bold = (bold or middle.bold) and all(s.bold or s.monospaced for s in samples)
                monospaced = all(s.monospaced for s in samples)
        text = " ".join(self._words[start:end]).replace(_LINE_END_HYPHEN, "-")
        if _GLUE in text:
            text = text.replace(f"{_GLUE} ", "").replace(_GLUE, "")
        left = min(self._lefts[start], self._lefts[end - 1])
        right = max(self._rights[start], self._rights[end - 1])
        return Run(text, left, right, y, start, size, bold, monospaced, upright)


def _negated(values: Sequence[float]) -> list[float]:
    return [-value for value in values]


def _char_indexes(handle: int, text: str, offsets: list[int]) -> list[int]:
    """pdfium counts UTF-16 units, and has characters that it leaves out of the text."""
    astral = [match.start() for match in _ASTRAL.finditer(text)]
    return [native.char_index(handle, at + bisect_left(astral, at)) for at in offsets]
