"""The words that pdfium finds on a page. Only the first and last character of most are measured."""

import re
from collections.abc import Sequence
from itertools import accumulate, chain, compress, count, pairwise
from operator import ne, sub
from statistics import median_low

from .....domain.reading.page_layout.flow.hyphens import UNSPACED_SCRIPT
from .....domain.reading.page_layout.pages.geometry import Rect, WordBoxes
from .....domain.reading.page_layout.pages.initials import DROP_CAP_SIZE
from .....domain.reading.page_layout.pages.marks import HANGUL, RIGHT_TO_LEFT
from .....domain.reading.page_layout.pages.words import Words
from .characters import Characters
from .library import pypdfium2
from .spelling import ACCENTS, needs_a_closer_look, spelled
from .strikes import with_strikes

UNREADABLE = "\ufffd"

# pdfium writes this for a hyphen at a line end, and leaves out the line end.
_LINE_END_HYPHEN = "\ufffe"
_WORD = re.compile(r"([^\s\ufffe]+\ufffe?|\ufffe)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\uffff]")
_LIGATURE = re.compile(r"(?:f[fijlt]|t[it]|Th|[\ufb00-\ufb06])$")
_TOUCHING_HEIGHTS = 0.08
_SAME_LINE_HEIGHTS = 0.6
_SHIFTED_HEIGHTS = 0.15
_DIRECTION_SAMPLES = 9
_SPACE_SAMPLES = 24
_SPACES_TO_ONE_INFERRED = 5
_NARROWEST_SPACE_EMS = 0.1
_NO_GAP_HEIGHTS = 0.03
_LIGATURE_RISE_EMS = 0.3
_LONGEST_WORD = 24
_LONG_RUN = re.compile(rf"[^\W\d_]{{{_LONGEST_WORD}}}")
_FUSED_SHARE = 0.03
# The box of an f or a j takes in its hook, which reaches into a space beside it.
_OVERHANGING_PAIR = re.compile("f(?=.)|.(?=[fj])")
_OVERHANG_SHARE = 0.6

KnownGaps = dict[tuple[str, int], list[int]]
"""For a word and its width, where other words start in it. Each is measured once in a document."""


class TextLayer:
    """Words by the offsets of their first and last character in pdfium's text."""

    def __init__(
        self, text_page: pypdfium2.PdfTextPage, text: str, blocks: dict[int, int], known: KnownGaps
    ) -> None:
        text = _CONTROL.sub(UNREADABLE, text)
        pieces = _WORD.split(text)
        self._text = text
        self._is_right_to_left = not text.isascii() and bool(RIGHT_TO_LEFT.search(text))
        starts = list(accumulate(map(len, pieces)))[:-1:2]
        samples = starts[:: len(starts) // _DIRECTION_SAMPLES + 1]
        self.characters = Characters(text_page, text, samples, blocks)
        self.frame = self.characters.frame
        """The direction in which most of the words run."""
        self._measure(pieces)
        starts_within = self._fused_words(known)
        starts_within |= {n: starts for n in self._uneven if (starts := self._starts_below(n))}
        if starts_within:
            for n in sorted(starts_within, reverse=True):
                pieces[2 * n + 1 : 2 * n + 2] = _parted(self._texts[n], starts_within[n])
            self._measure(pieces)

    def _measure(self, pieces: list[str]) -> None:
        """`pieces` are spaces and words in turn."""
        offsets = list(accumulate(map(len, pieces)))
        self._texts, self._spaces = pieces[1::2], pieces[:-1:2]
        self._firsts, self._lasts = offsets[:-1:2], [end - 1 for end in offsets[1::2]]
        self._heads = self.characters.boxes(self._firsts)
        self._tails = self.characters.boxes(self._lasts)
        self._uneven = _uneven(self._heads, self._tails)

    def _fused_words(self, known: KnownGaps) -> dict[int, list[int]]:
        """Where new words start within words. pdfium misses a narrow gap with no space in it."""
        if not (suspects := self._maybe_fused()):
            return {}
        texts, lefts, rights = self._texts, self._heads.lefts, self._tails.rights
        keys = {n: (texts[n], int(10 * (rights[n] - lefts[n]))) for n in suspects}
        unknown = {key: n for n, key in keys.items() if key not in known}
        offsets = [range(self._firsts[n], self._lasts[n] + 1) for n in unknown.values()]
        boxes, start = self.characters.boxes(list(chain.from_iterable(offsets))), 0
        gaps = list(map(sub, boxes.lefts[1:], boxes.rights))
        for key, n in unknown.items():
            end = start + len(texts[n])
            known[key] = self._starts_after_gaps(
                n, gaps[start : end - 1], boxes.tops[start:end], boxes.bottoms[start:end]
            )
            start = end
        return {n: known[key] for n, key in keys.items() if known[key]}

    def _maybe_fused(self) -> list[int]:
        """The words that several text objects draw, or all if some are too long to be words."""
        texts = self._texts
        long = [text for text in texts if len(text) > _LONGEST_WORD and _LONG_RUN.search(text)]
        if sum(len(text) for text in long if not UNSPACED_SCRIPT.search(text)) > _FUSED_SHARE * len(
            self._text
        ):
            return [n for n, text in enumerate(texts) if text[1:]]
        if not self._places_words_one_by_one():
            return []
        heads, tails = map(self.characters.text_objects, (self._firsts, self._lasts))
        return list(compress(count(), map(ne, heads, tails)))

    def _starts_after_gaps(
        self, n: int, gaps: list[float], tops: Sequence[float], bottoms: Sequence[float]
    ) -> list[int]:
        """The offsets in the nth word after a gap as wide as a space, beyond its letter spacing."""
        word = self._texts[n]
        if max(gaps) < _NO_GAP_HEIGHTS * (bottoms[0] - tops[0]) or UNSPACED_SCRIPT.search(word):
            return []
        # The height of a box is no measure of a space: it differs by half from font to font.
        style = self.characters.styles([self._firsts[n]])(0)
        space = _NARROWEST_SPACE_EMS * style.size
        least = max(median_low(gaps), 0) + space
        for pair in _OVERHANGING_PAIR.finditer(word):
            gaps[pair.start()] += _OVERHANG_SHARE * space
        return [
            at
            for at, gap in enumerate(gaps if style.upright else (), 1)
            # The box of a ligature is only that of its ink, and so is lower than the others.
            if gap > least
            and abs(bottoms[at] - bottoms[at - 1])
            < (_LIGATURE_RISE_EMS * style.size if word[at] == "f" else space)
            and word[at].isalnum()
        ]

    def _places_words_one_by_one(self) -> bool:
        """Whether many of the page's spaces are only pdfium's, between two text objects."""
        step = len(self._firsts) // _SPACE_SAMPLES + 1
        starts = self._firsts[1::step]
        befores, afters = map(self.characters.text_objects, (self._lasts[:-1:step], starts))
        gaps = [
            at - 1 for at in compress(starts, map(ne, befores, afters)) if self._text[at - 1] == " "
        ]
        return _SPACES_TO_ONE_INFERRED * self.characters.count_inferred(gaps) >= len(starts)

    def _starts_below(self, n: int) -> list[int]:
        """Where new lines start within the nth word. pdfium reads 12 over 7 as 127."""
        word, first = self._texts[n], self._firsts[n]
        if word[0].isupper() and word[1:2].isalpha() and self._is_drop_cap(first, first + 1):
            return [1]
        is_lower = self._tails.tops[n] > (self._heads.tops[n] + self._heads.bottoms[n]) / 2
        if not is_lower or UNSPACED_SCRIPT.search(word) or not self._is_upright(n):
            return []
        _, tops, _, bottoms = self.characters.boxes(list(range(first, first + len(word))))
        return [
            at for at in range(1, len(word)) if tops[at] > (tops[at - 1] + 3 * bottoms[at - 1]) / 4
        ]

    def _is_drop_cap(self, letter: int, after: int) -> bool:
        style = self.characters.styles([letter, after])
        return self._text[after].isalpha() and style(0).size > DROP_CAP_SIZE * style(1).size

    def _is_upright(self, n: int) -> bool:
        return self.characters.styles([self._firsts[n]])(0).upright

    def words(self, lines: list[Rect]) -> tuple[Words, set[Rect]]:
        """The words as they are seen, and those of the drawn `lines` that strike some through."""
        line_starts, glued = self._breaks()
        doubtful = self._uneven | needs_a_closer_look(self._text, self._firsts, self.characters)
        heads, texts, firsts = self._heads, self._texts, self._firsts
        boxes = WordBoxes(heads.lefts, heads.tops, self._tails.rights, heads.bottoms)
        if self._is_right_to_left:
            boxes = boxes._replace(
                lefts=list(map(min, heads.lefts, self._tails.lefts)),
                rights=list(map(max, heads.rights, self._tails.rights)),
            )
        # From the end, so that each word has taken in those after it when its turn comes.
        offsets: list[int] = []
        for n in sorted(glued | {n - 1 for n in glued} | doubtful, reverse=True):
            offsets[:0] = range(firsts[n], self._lasts[n] + 1)
            if n in glued:
                boxes.rights[n - 1] = boxes.rights[n]  # type: ignore[index]
            else:
                texts[n] = spelled(self._text, offsets, self.characters)
                offsets = []
        lasts = self._lasts
        if glued:
            ends = (n for n in range(len(texts)) if n + 1 not in glued)
            lasts = [lasts[n] for n in ends]
            kept = [n for n in range(len(texts)) if n not in glued]
            line_starts = {index for index, n in enumerate(kept) if n in line_starts}
            texts, firsts = [texts[n] for n in kept], [firsts[n] for n in kept]
            boxes = WordBoxes(*([edges[n] for n in kept] for edges in boxes))
        if _LINE_END_HYPHEN in self._text:
            texts = " ".join(texts).replace(_LINE_END_HYPHEN, "-").split(" ")
        line_starts.update(self.characters.block_starts(firsts))
        styles = self.characters.styles(firsts)
        words = Words(
            texts, boxes, line_starts, styles, self._before_spaces(lasts), self._is_right_to_left
        )
        return with_strikes(
            words, lines, lambda n: self.characters.boxes(list(range(firsts[n], lasts[n] + 1)))
        )

    def _before_spaces(self, lasts: list[int]) -> set[int]:
        if self._text.isascii() or not HANGUL.search(self._text):
            return set()
        return {n for n, last in enumerate(lasts) if self._text.startswith(" ", last + 1)}

    def _breaks(self) -> tuple[set[int], set[int]]:
        """The words that start a line, and those that are the rest of the word before.

        pdfium also ends a line after a superscript, or after every letter of a page that it takes
        for vertical writing.
        """
        lefts, tops, _, bottoms = self._heads
        _, tail_tops, rights, tail_bottoms = self._tails
        spaces = self._spaces
        line_starts, glued = set(), set()
        pairs = zip(spaces[1:], lefts[1:], rights, strict=False)
        for n in [n for n, (s, x, end) in enumerate(pairs, 1) if s != " " or x - end < 1]:
            space = spaces[n]
            if tops[n] > tail_bottoms[n - 1]:
                line_starts.add(n)
                continue
            height = max(bottoms[n] - tops[n], tail_bottoms[n - 1] - tail_tops[n - 1]) or 1
            gap = (lefts[n] - rights[n - 1]) / height
            is_level = abs(bottoms[n] - tail_bottoms[n - 1]) < _SAME_LINE_HEIGHTS * height
            if is_level and -1 < gap < _TOUCHING_HEIGHTS and self._is_one_word(n, gap):
                glued.add(n)
            elif not space or "\n" in space:
                line_starts.update(() if is_level and 0 < gap < _SAME_LINE_HEIGHTS else [n])
            elif self._is_set_back(n, gap, is_level):
                line_starts.add(n)
        return line_starts, glued

    def _is_set_back(self, n: int, gap: float, is_level: bool) -> bool:
        is_back = gap < (-1 if is_level else -_TOUCHING_HEIGHTS)
        return is_back and not self._is_right_to_left and self._is_upright(n)

    def _is_one_word(self, n: int, gap: float) -> bool:
        """Whether a word that touches the one before is part of it. An italic can overhang."""
        before, word, space = self._texts[n - 1], self._texts[n], self._spaces[n]
        if before.isupper() and self._is_drop_cap(self._lasts[n - 1], self._firsts[n]):
            return False
        if gap < -_TOUCHING_HEIGHTS:
            return before[-1] in ACCENTS or word[0] in ACCENTS
        if " " not in space:
            return bool(space)
        if space != " " or not _LIGATURE.search(before):
            return False
        (left,), _, (right,), _ = self.characters.boxes([self._lasts[n - 1] + 1])
        return left < right <= self._tails.rights[n - 1] + _TOUCHING_HEIGHTS


def _parted(word: str, starts: list[int]) -> list[str]:
    """The parts of `word` that begin at `starts`, with an empty space between each two."""
    parts = (word[start:end] for start, end in pairwise([0, *starts, len(word)]))
    return [piece for part in parts for piece in ("", part)][1:]


def _uneven(heads: WordBoxes, tails: WordBoxes) -> set[int]:
    """The words whose ends stand at different heights."""
    ends = zip(heads.tops, heads.bottoms, tails.bottoms, strict=True)
    return {
        n
        for n, (top, bottom, other) in enumerate(ends)
        if bottom != other and abs(bottom - other) > _SHIFTED_HEIGHTS * (bottom - top)
    }
