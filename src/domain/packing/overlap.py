"""How much of a chunk's end the next chunk repeats."""

from collections.abc import Callable
from functools import partial

from ..budget import Limit, TokenBudget
from ..text import boundaries
from .attempt import Attempt, Cut
from .fitting import Packer

# A run without spaces that is longer than this offers no word to start on.
_UNSPACED_RUN = 40

StartFinder = Callable[[int, int], int | None]
"""Given `low` and `high`, the first start of one kind with `low <= start < high`."""


class Overlap:
    """Runs the packing policy backwards from the end of a chunk, with the overlap as its budget."""

    def __init__(self, budget: TokenBudget, tokens: int) -> None:
        # Under a tight ceiling, overlap must still leave room for new text.
        halves = tuple(Limit(c.measure, c.maximum and c.maximum // 2) for c in budget.ceilings)
        self._packer = Packer(TokenBudget(Limit(budget.target.measure, tokens), halves))

    def start(
        self,
        floor: int,
        end: int,
        render: Callable[[int], str],
        starts: list[tuple[StartFinder, float]],
    ) -> int | None:
        """The best start from `floor` on whose rendering up to `end` is within the overlap."""
        if floor >= end:
            return None

        def mirrored(find: StartFinder, low: int, high: int) -> int | None:
            start = find(end - high, end - low)
            return None if start is None else end - start

        cuts = [Cut(partial(mirrored, find), fill) for find, fill in starts]
        piece = self._packer.fit(Attempt(0, 1, end - floor, lambda n: render(end - n), cuts))
        if piece is None:
            return None
        # The policy falls back on the least piece, one character, which need not be a start.
        start = end - piece.end
        is_start = start == floor or any(find(start, end) == start for find, _ in starts)
        return start if is_start else None

    def in_text(self, text: str, start: int, end: int, barrier: int, *, code: bool) -> int | None:
        """Where to repeat the chunk `text[start:end]` from, without entering `text[:barrier]`."""
        first_grapheme = partial(boundaries.first_grapheme, text, anchor=start)
        first_word = partial(boundaries.first_word, text)
        first_sentence = partial(boundaries.first_sentence, text)
        starts: list[tuple[StartFinder, float]] = [
            (partial(boundaries.first_line, text), 0.0) if code else (first_sentence, 0.5),
            (first_word, 0.0),
        ]
        floor = first_word(max(start + 1, barrier + 1), end)
        if end - barrier > _UNSPACED_RUN and first_word(end - _UNSPACED_RUN, end) is None:
            starts += [(first_sentence, 0.0), (first_grapheme, 0.0)]
            floor = floor or first_grapheme((max(start, barrier) + end) // 2 + 1, end)
        return floor and self.start(floor, end, lambda at: text[at:end], starts)
