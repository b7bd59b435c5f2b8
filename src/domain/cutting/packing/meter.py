"""Sizes one candidate text after another against a budget."""

import math

from ...model.budget import Measure, TokenBudget
from .ruler import SEAM

# Stands in for a maximum of 0: it can be divided by, and any size from 1 is over it.
_NO_ROOM = 0.5
_LONGEST_HEAD = 500


class Meter:
    """Reads all of a budget's measures. It remembers the last text, so use one per run."""

    def __init__(self, budget: TokenBudget) -> None:
        maxima = {
            measure: min(
                math.inf if limit.maximum is None else limit.maximum or _NO_ROOM
                for limit in budget.limits
                if limit.measure == measure
            )
            for measure in budget.measures
        }
        self._gauges = [
            (
                _RunningCount(measure).count if measure.additive else measure.count,
                maximum,
                measure.grows,
            )
            for measure, maximum in maxima.items()
        ]
        self.tightest = min((most for m, most in maxima.items() if m.grows), default=math.inf)

    def read(self, text: str) -> tuple[list[int], float]:
        """The sizes of `text`, and its fullness: the largest share that it takes of any limit.

        A text that is over one limit is of no use, so the measures after that one are not taken.
        """
        sizes = []
        fullness = 0.0
        for count, maximum, grows in self._gauges:
            size = count(text)
            sizes.append(size)
            if size > (fullness * maximum if grows else maximum):
                fullness = size / maximum
                if fullness > 1:
                    break
        return sizes, fullness

    def of(self, size: int) -> tuple[list[int], float]:
        """Return what `read` would for a text of a known `size`, in a budget of one measure."""
        return [size], size / self.tightest


class _RunningCount:
    """Counts only what tells a text from the one before: its first line and its tail."""

    def __init__(self, measure: Measure) -> None:
        self._count = measure.count
        self._body = ""
        self._total = 0

    def count(self, text: str) -> int:
        # A chunk file's first line says where the chunk ends, so it differs in every trial.
        newline = text.find("\n", 0, _LONGEST_HEAD) if len(text) > 4 * _LONGEST_HEAD else -1
        seam = SEAM.search(text, newline, _LONGEST_HEAD) if newline >= 0 else None
        if seam is None:
            return self._count_body(text)
        return self._count(text[: seam.start()]) + self._count_body(text[seam.start() :])

    def _count_body(self, body: str) -> int:
        known = self._body
        seam = _last_shared_seam(*sorted((known, body), key=len))
        if len(known) < 2 * seam:  # The two tails are less to count than the body.
            total = self._total
            if seam < len(body):
                total += self._count(body[seam:])
            if seam < len(known):
                total -= self._count(known[seam:])
        else:
            total = self._count(body)
        self._body, self._total = body, total
        return total


def _last_shared_seam(shorter: str, longer: str) -> int:
    """A seam near the end of `shorter` up to which the two texts agree, or else 0."""
    if longer.startswith(shorter):
        space = longer.rfind(" ", 1, len(shorter) + 1)
    else:  # They may differ only in how an envelope closes.
        space = shorter.rfind(" ", 1)
        if not longer.startswith(shorter[: space + 1]):
            return 0
    return space if space > 0 and not longer[space - 1].isspace() else 0
