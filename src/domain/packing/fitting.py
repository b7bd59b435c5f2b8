"""The packing policy's one step: the best piece that fits.

Find how far the budget reaches, back off to the best cut nearby, and give only a text that has
been measured. Transcripts, documents, overlap and truncation differ only in the attempts that
they make: where a piece may end, and how it is rendered.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..budget import CHARACTERS_PER_TOKEN, TokenBudget
from .meter import Meter

Finder = Callable[[int, int], int | None]
"""Given `low` and `high`, the last cut of one kind with `low < cut <= high`."""

# The search stops once it knows an end that is over budget by no more than this share.
_TOLERANCE = 0.2
# Counts are not monotonic, so an end this far past one that is over may still fit.
_SLACK_CHARACTERS = 64
# Load is not spread evenly over a text, so cuts are sought this much before where they should be.
_WINDOW_MARGIN = 0.15
_FASTEST_GROWTH = 8
# An estimate is trusted only this many reaches or more before the stop, which might fit after all.
_FAR_FROM_STOP = 1.5
_ESTIMATES = 4


class Cut(NamedTuple):
    """A kind of place to end, good enough once it fills that share of the budget."""

    find: Finder
    fill: float = 0.0
    settles: bool = False
    """Whether one that an estimate finds is taken without proof that no later one fits."""


class Attempt(NamedTuple):
    """One way to take a piece that goes on from `start`."""

    start: int
    least_end: int
    """The shortest piece worth having. It is taken if it fits and no cut is found."""
    stop: int
    """The longest piece. It is taken if it fits."""
    render: Callable[[int], str]
    """The final text of the piece that ends at a position."""
    cuts: Sequence[Cut] = ()
    """Best first."""
    past_target: bool = False
    """Whether only the ceilings bind."""


class Probe(NamedTuple):
    """A measured piece. It fits if its load is at most 1."""

    end: int
    text: str
    sizes: Sequence[int]
    """In the order of the budget's measures."""
    load: float


class Packer:
    """Fits attempts to a budget. It learns how far the budget reaches, so use one per run."""

    def __init__(self, budget: TokenBudget) -> None:
        self._budget = budget
        self._meter = Meter(budget)
        self._reach = self._meter.tightest * CHARACTERS_PER_TOKEN
        self._unreached_stop: int | None = None

    def admits(self, text: str) -> bool:
        """Whether `text` is within the budget."""
        return self._meter.read(text)[1] <= 1

    def fit(self, attempt: Attempt) -> Probe | None:
        """The best piece that `attempt` allows within the budget, if there is one."""
        if attempt.past_target:
            return Packer(self._budget.without_target()).fit(attempt._replace(past_target=False))
        start, stop = attempt.start, attempt.stop
        search = _Search(attempt, self._meter)
        # The first attempt at a stop gets a full search, so that what fits whole is never cut.
        if stop == self._unreached_stop and (piece := search.by_estimate(self._reach)):
            self._reach = (piece.end - start) / piece.load
            return piece
        search.probe(start + int(min(1 + self._reach * (1 + _TOLERANCE / 3), stop - start)))
        over = search.close_in(_TOLERANCE)
        if over is None:
            return search.probe(stop)
        self._reach = (over.end - start) / over.load
        self._unreached_stop = stop
        return search.fits_after_all(stop, over) or search.best_cut(over)


class _Search:
    """Narrows the gap between the longest piece known to fit and the shortest known not to."""

    __slots__ = ("_attempt", "_meter", "_over", "_probes", "_under_end", "_under_load")

    def __init__(self, attempt: Attempt, meter: Meter) -> None:
        self._attempt = attempt
        self._meter = meter
        self._probes: dict[int, Probe] = {}
        self._under_end, self._under_load = attempt.start, 0.0
        self._over: Probe | None = None

    def probe(self, end: int) -> Probe:
        """Measure the piece that ends at `end`."""
        probe = self._probes.get(end)
        if probe is None:
            text = self._attempt.render(end)
            probe = self._probes[end] = Probe(end, text, *self._meter.read(text))
        load = probe.load
        if self._over is None or end < self._over.end:
            if load > 1:
                self._over = probe
                if end <= self._under_end:
                    self._under_end, self._under_load = self._attempt.start, 0.0
            elif end > self._under_end:
                self._under_end, self._under_load = end, load
        return probe

    def by_estimate(self, reach: float) -> Probe | None:
        """The best cut within `reach`, if its own size bears that estimate out.

        This counts each character about once, where a full search has to count past the limit.
        """
        start, stop = self._attempt.start, self._attempt.stop
        previous = None
        for _ in range(_ESTIMATES):
            if start + reach * _FAR_FROM_STOP > stop:
                return None
            beyond = min(start + int(reach) + 1, self._over.end if self._over else stop)
            piece = self._first_candidate(beyond, 1.0, estimated=True)
            if piece is None or not piece.load:
                return None
            implied = (piece.end - start) / piece.load
            if piece.load <= 1 and (implied <= reach or piece is previous):
                return piece
            previous, reach = piece, implied
        return None

    def close_in(self, tolerance: float) -> Probe | None:
        """A piece that is barely over budget, or `None` if everything up to the stop fits."""
        start, stop = self._attempt.start, self._attempt.stop
        aim = 1 + tolerance / 3
        stride = 0
        while self._over is None:
            if self._under_end == stop:
                return None
            growth = aim / max(self._under_load, aim / _FASTEST_GROWTH) - 1
            stride = max(int((self._under_end - start) * growth), 2 * stride, 1)
            self.probe(min(self._under_end + stride, stop))
        # Interpolate, but turn to halving where sizes are too uneven for that to converge.
        margin = 0.0
        while self._over.load > 1 + tolerance and (gap := self._over.end - self._under_end) > 1:
            share = (aim - self._under_load) / (self._over.load - self._under_load)
            share = min(max(share, margin), 1 - margin)
            self.probe(self._under_end + min(max(int(gap * share), 1), gap - 1))
            margin = min(margin + 0.125, 0.5)
        return self._over

    def fits_after_all(self, end: int, over: Probe) -> Probe | None:
        """The piece that ends at `end`, if it is near enough to `over` to fit, and does."""
        if end <= over.end + _SLACK_CHARACTERS and (piece := self.probe(end)).load <= 1:
            return piece
        return None

    def best_cut(self, over: Probe) -> Probe | None:
        """The last cut of the best kind that fits and fills enough."""
        tolerance = _TOLERANCE
        while piece := self._first_candidate(over.end, over.load):
            if piece.load <= 1:
                return piece
            over = self.close_in(tolerance) or piece
            tolerance /= 4
        return self.fits_after_all(self._attempt.least_end, over)

    def _first_candidate(self, beyond: int, load: float, estimated: bool = False) -> Probe | None:
        """The best cut that fills enough, before the position `beyond` which has that `load`."""
        start, least_end = self._attempt.start, self._attempt.least_end
        if beyond <= least_end:
            return None
        for find, fill, settles in self._attempt.cuts:
            expected = (beyond - start) * (fill / load - _WINDOW_MARGIN)
            low = max(start + int(expected) - _SLACK_CHARACTERS, least_end - 1)
            end = find(low, beyond - 1)
            if end is None:
                continue
            if estimated and not settles:
                return None
            if (piece := self.probe(end)).load >= fill:
                return piece
        return None
