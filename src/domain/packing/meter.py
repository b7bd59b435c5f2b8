"""Sizes one candidate text after another against a budget."""

import math

from ..budget import Measure, TokenBudget

# Stands in for a maximum of 0: it can be divided by, and any size from 1 is over it.
_NO_ROOM = 0.5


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
        """The same for a size that is known, where the budget has only that one measure."""
        return [size], size / self.tightest


class _RunningCount:
    """Counts only the tail of a text that extends or shortens the one before."""

    def __init__(self, measure: Measure) -> None:
        self._count = measure.count
        self._text = ""
        self._total = 0

    def count(self, text: str) -> int:
        known = self._text
        shorter, longer = (known, text) if len(known) < len(text) else (text, known)
        seam = _last_seam(longer, len(shorter)) if longer.startswith(shorter) else 0
        if len(known) < 2 * seam:  # The two tails are less to count than the text.
            total = self._total
            if seam < len(text):
                total += self._count(text[seam:])
            if seam < len(known):
                total -= self._count(known[seam:])
        else:
            total = self._count(text)
        self._text, self._total = text, total
        return total


def _last_seam(text: str, latest: int) -> int:
    """The position, up to `latest`, of the last space if it follows a visible character; else 0."""
    space = text.rfind(" ", 1, latest + 1)
    return space if space > 0 and not text[space - 1].isspace() else 0
