"""How much of a chunk's end the next chunk repeats: the packing policy, run backwards.

Its positions are negative, so that a start further back is an end further on.
"""

from collections.abc import Callable, Sequence
from functools import partial

from ...base.text import boundaries
from ...model.budget import Limit, TokenBudget
from .attempt import Attempt, Cut, Scale
from .fitting import Packer
from .ruler import Ruler

# A run without spaces that is longer than this offers no word to start on.
_UNSPACED_RUN = 40

StartFinder = Callable[[int, int], int | None]
"""Given `low` and `high`, the first start of one kind with `low <= start < high`."""


def backwards(find: StartFinder, fill: float = 0.0) -> Cut:
    """A kind of place at which overlap may start."""

    def mirrored(low: int, high: int) -> int | None:
        start = find(-high, -low)
        return None if start is None else -start

    return Cut(mirrored, fill)


class Overlap:
    """Fits the end of a chunk to the overlap's own budget."""

    def __init__(self, budget: TokenBudget, tokens: int) -> None:
        # Under a tight ceiling, overlap must still leave room for new text.
        halves = tuple(Limit(c.measure, c.maximum and c.maximum // 2) for c in budget.ceilings)
        self._packer = Packer(TokenBudget(Limit(budget.target.measure, tokens), halves))

    def start(
        self,
        floor: int,
        end: int,
        render: Callable[[int], str],
        starts: Sequence[Cut],
        scale: Scale | None = None,
    ) -> int | None:
        """The best of `starts` from `floor` on, if the text from it to `end` fits the overlap."""
        if floor >= end:
            return None
        attempt = Attempt(-end, 1 - end, -floor, lambda at: render(-at), starts, False, scale)
        piece = self._packer.fit(attempt)
        if piece is None:
            return None
        # The policy falls back on the least piece, one character, which need not be a start.
        is_fallback = piece.end == attempt.least_end != attempt.stop
        if is_fallback and not any(cut.find(-end, piece.end) for cut in starts):
            return None
        return -piece.end


class TextOverlap:
    """Overlap in one document: from a sentence or a line of code, and else from a word."""

    def __init__(self, text: str, overlap: Overlap, ruler: Ruler | None) -> None:
        self._text = text
        self._overlap = overlap
        self._ruler = ruler
        word = backwards(partial(boundaries.first_word, text))
        self._in_prose = [backwards(partial(boundaries.first_sentence, text), 0.5), word]
        self._in_code = [backwards(partial(boundaries.first_line, text)), word]

    def start(self, start: int, end: int, barrier: int, *, code: bool) -> int | None:
        """Where to repeat the chunk `text[start:end]` from, without entering `text[:barrier]`."""
        text, ruler = self._text, self._ruler
        starts = self._in_code if code else self._in_prose
        floor = boundaries.first_word(text, max(start, barrier) + 1, end)
        may_be_unspaced = (
            end - barrier > _UNSPACED_RUN and " " not in text[end - _UNSPACED_RUN : end]
        )
        if may_be_unspaced and boundaries.first_word(text, end - _UNSPACED_RUN, end) is None:
            first_grapheme = partial(boundaries.first_grapheme, text, anchor=start)
            starts = [*starts, self._in_prose[0]._replace(fill=0.0), backwards(first_grapheme)]
            floor = floor or first_grapheme((max(start, barrier) + end) // 2 + 1, end)
        if floor is None:
            return None
        scale = None
        if ruler and ruler.holds(floor, end):
            scale = Scale(lambda n: -ruler.reach_back(end, n), lambda at: ruler.size("", -at, end))
        return self._overlap.start(floor, end, lambda at: text[at:end], starts, scale)
