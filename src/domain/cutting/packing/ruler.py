"""Sizes spans of one text from a single encoding of it.

A seam is a space after a visible character. No token crosses one, so the tokens between two seams
are the same in any text that holds both. A span's size is then a subtraction between its first and
last seam, plus a count of its two short edges. That is exact, and needs no second encoding.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

from ...model.budget import TokenBudget

SEAM = re.compile(r" (?<=\S )")
_LEAST_BLOCK = 1 << 18
_MOST_BLOCK = 1 << 21
_BLOCK_CHARACTERS_PER_TOKEN = 48
_LONGEST_EDGE = 40


class Ruler:
    """Sizes spans of `text` from the token ends of one block, which moves on as needed."""

    def __init__(self, text: str, budget: TokenBudget) -> None:
        measure = budget.target.measure
        assert measure.token_ends is not None
        self._text = text
        self._token_ends = measure.token_ends
        self._count = measure.count
        self._count_edge = lru_cache(1 << 12)(measure.count)
        wanted = (budget.target.maximum or 0) * _BLOCK_CHARACTERS_PER_TOKEN
        self._block = min(max(wanted, _LEAST_BLOCK), _MOST_BLOCK)
        self._ends: Sequence[int] = ()
        self._start = self._stop = 0

    @classmethod
    def of(cls, text: str, budget: TokenBudget) -> "Ruler | None":
        """A ruler, if the budget has one measure and that can say where its tokens end."""
        is_able = len(budget.measures) == 1 and budget.target.measure.token_ends is not None
        return cls(text, budget) if is_able and budget.target.maximum else None

    def size(self, context: str, start: int, end: int) -> int:
        """The tokens in `context + text[start:end]`."""
        text = self._text
        seam = SEAM.search(text, start + 1, end)
        if seam is None or start < self._start or end > self._stop:
            return self._edge(context + text[start:end])
        first = seam.start()
        last = text.rfind(" ", first, end + 1)
        while text[last - 1].isspace():
            last = text.rfind(" ", first, last)
        between = bisect_right(self._ends, last) - bisect_right(self._ends, first)
        tokens = self._edge(context + text[start:first]) + between
        return tokens if last == end else tokens + self._edge(text[last:end])

    def reach(self, context: str, start: int, tokens: int) -> int | None:
        """About how far `tokens` go from `start`, after `context`. `None` if past a whole block."""
        room = tokens - self._edge(context) if context else tokens
        # A word costs more without the space before it, so the first one is counted as it stands.
        seam = SEAM.search(self._text, start + 1, start + _LONGEST_EDGE)
        if seam and (rest := room - self._count_edge(self._text[start : seam.start()])) >= 0:
            start, room = seam.start(), rest
        if not self._start <= start < self._stop:
            self._encode_from(start)
        end = self._end_of(start, room)
        if end is None and start - self._start > self._block // 2:
            self._encode_from(start)
            end = self._end_of(start, room)
        return end

    def reach_back(self, end: int, tokens: int) -> int:
        """About where the last `tokens` before `end` start."""
        return self._ends[max(bisect_left(self._ends, end) - tokens, 0)]

    def holds(self, start: int, end: int) -> bool:
        """Whether the span lies in the block that is encoded now."""
        return self._start <= start and end <= self._stop

    def _end_of(self, start: int, tokens: int) -> int | None:
        index = bisect_right(self._ends, start) + tokens - 1
        if index < len(self._ends) - 1:
            return max(self._ends[index], start) if tokens > 0 else start
        return self._stop if self._stop == len(self._text) else None

    def _edge(self, text: str) -> int:
        return self._count_edge(text) if len(text) <= _LONGEST_EDGE else self._count(text)

    def _encode_from(self, position: int) -> None:
        self._start = max(position - self._block // 64, 0)  # The next overlap looks back.
        self._stop = min(self._start + self._block, len(self._text))
        self._ends = self._token_ends(self._text[self._start : self._stop], self._start)
