"""A page's words, from its text layer or from OCR, gathered into phrases."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import pairwise

from attrs import frozen

from ..tables import RuledGrid
from .geometry import Rect, WordBoxes
from .initials import DROP_CAP_SIZE
from .marks import SECTION_NUMBER
from .model import WIDE_GAP_EMS, Lettering, Phrase

_SURE_GAP_HEIGHTS = 1.5
_LONGEST_RUN_IN_WORDS = 16


@frozen
class Words:
    """A page's words, in drawing order. No word holds a space."""

    texts: list[str]
    boxes: WordBoxes
    line_starts: set[int]
    """The words that start a line, or a tagged block."""
    style: Callable[[int], Lettering]
    """Gives how the word with an index is printed."""
    before_spaces: Container[int] = ()
    """The words after which a space is drawn, where that is recorded."""
    is_right_to_left: bool = False
    """Whether any of the words are."""

    def phrases(self, page: Rect, grids: Sequence[RuledGrid]) -> list[Phrase]:
        """The words, parted at line ends, wide gaps, the page's edge and the rules of `grids`."""
        if not self.texts:
            return []
        cuts = {0, len(self.texts), *self.line_starts, *self._after_gaps(), *self._at_edge(page)}
        if self.is_right_to_left:
            cuts.update(self._after_leftward_gaps())
        letters = [n for n in cuts if n + 1 < len(self.texts) and len(self.texts[n]) <= 2]
        cuts.update([n + 1 for n in letters if self._is_drop_cap(n)])
        if grids:
            within_phrases = [n for n in range(len(self.texts)) if n not in cuts]
            for grid in grids:
                cuts.update(self._after_rules(grid, within_phrases))
        return [self._phrase(start, end) for start, end in pairwise(sorted(cuts))]

    def _is_drop_cap(self, n: int) -> bool:
        return (
            self.texts[n].isupper() and self.style(n).size > DROP_CAP_SIZE * self.style(n + 1).size
        )

    def _after_gaps(self) -> list[int]:
        lefts, tops, rights, bottoms = self.boxes
        pairs = zip(rights, lefts[1:], tops, bottoms, tops[1:], strict=False)
        # A character's height stands in for its size until a gap is worth a look-up.
        return [
            n
            for n, (right, left, top, bottom, next_top) in enumerate(pairs, 1)
            if next_top > bottom
            or (
                2 * (left - right) > bottom - top
                and (
                    left - right > _SURE_GAP_HEIGHTS * (bottom - top) > 0
                    or left - right > WIDE_GAP_EMS * self.style(n).size
                )
            )
        ]

    def _after_leftward_gaps(self) -> Iterable[int]:
        """The words after a wide gap to the left. A step over a Latin phrase is no gap."""
        lefts, tops, rights, bottoms = self.boxes
        for n in range(1, len(lefts)):
            if lefts[n - 1] - rights[n] > bottoms[n] - tops[n] and not any(
                rights[n] < (lefts[m] + rights[m]) / 2 < lefts[n - 1]
                and tops[m] < bottoms[n]
                and tops[n] < bottoms[m]
                for m in range(
                    max(n - _LONGEST_RUN_IN_WORDS, 0), min(n + _LONGEST_RUN_IN_WORDS, len(lefts))
                )
            ):
                yield n

    def _at_edge(self, page: Rect) -> list[int]:
        lefts, _, rights, _ = self.boxes
        if page.left < min(rights) and max(lefts) < page.right:
            return []
        inside = (
            page.left < r and left < page.right for left, r in zip(lefts, rights, strict=True)
        )
        return [n for n, (before, word) in enumerate(pairwise(inside), 1) if before != word]

    def _after_rules(self, grid: RuledGrid, candidates: Iterable[int]) -> Iterable[int]:
        lefts, tops, rights, bottoms = self.boxes
        _, top, _, bottom = grid.box
        return (
            n
            for n in candidates
            if top < (y := (tops[n] + bottoms[n]) / 2) < bottom
            and grid.parts((lefts[n - 1] + rights[n - 1]) / 2, (lefts[n] + rights[n]) / 2, y)
        )

    def _phrase(self, start: int, end: int) -> Phrase:
        style = self.style
        lefts, _, rights, bottoms = self.boxes
        size, y, bold, monospaced, upright, slanted, block = first = style(start)
        text = " ".join(self.texts[start:end])
        bold_until = len(text) if bold else 0
        if end - start > 1:
            if bold or monospaced or bottoms[start] != bottoms[end - 1]:
                middle, last = style((start + end) // 2), style(end - 1)
                samples = (first, middle, last)
                # The median passes over a footnote mark or a large initial.
                size, y, *_ = sorted(samples)[1]
                # Code in a heading is often not bold.
                bold = (bold or middle.bold) and all(s.bold or s.monospaced for s in samples)
                monospaced = all(s.monospaced for s in samples)
            if bold:
                bold_until = len(text)
            elif (number := SECTION_NUMBER.match(text)) or first.bold:
                bold_until = self._bold_until(start, end, number[0].count(" ") if number else 0)
                bold = bold_until == len(text)
        left, right = lefts[start], rights[end - 1]
        if not text.isascii() or right < left:
            left, right = min(lefts[start:end]), max(rights[start:end])
        return Phrase(
            text, left, right, y, start, size, bold, monospaced, upright, slanted, bold_until,
            self.boxes, (), 0, end - 1 in self.before_spaces, block,
        )  # fmt: skip

    def _bold_until(self, start: int, end: int, skipped: int) -> int:
        stop = start + skipped
        while stop < min(end, start + _LONGEST_RUN_IN_WORDS) and self.style(stop).bold:
            stop += 1
        return len(" ".join(self.texts[start:stop])) if stop > start + skipped else 0
