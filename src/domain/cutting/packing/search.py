"""The search for the end of one piece.

1. Find where the budget runs out. If the tokenizer says where its tokens end, that is a bisection
   (see `bisection.py`). Otherwise, measure pieces until one is just over the budget.
2. If the stop is within reach after all, take everything.
3. Otherwise go through the kinds of cut, best first. Take the last one before that point which
   fills enough, if its own size fits. If it does not, go back to step 1 from there.

For example, with 10 tokens to fill, paragraphs wanted at 25% and sentences at 40%:

    Hi.¶The ferry leaves at six. It is never late in summer.
       2                       8        11                      tokens so far

Step 1 finds 11 tokens at "never", so step 2 has nothing to take. In step 3, the paragraph after
"Hi." fills 20%, which is too little. The sentence after "six." fills 80% and fits, so it is taken.

Counts are neither additive nor monotonic, so only a text that was itself measured is returned.
"""

from .attempt import Attempt, Piece
from .meter import Meter

# The search stops once it knows an end that is over budget by no more than this share.
_TOLERANCE = 0.2
# Counts are not monotonic, so an end this far past one that is over may still fit.
SLACK_CHARACTERS = 64
# Size is not spread evenly over a text, so cuts are sought this much before where they should be.
WINDOW_MARGIN = 0.15
_FASTEST_GROWTH = 8
# An estimate is trusted only this many reaches or more before the stop, which might fit after all.
_FAR_FROM_STOP = 1.5
_ESTIMATES = 4


class Search:
    """Narrows the gap between the longest piece known to fit and the shortest known not to."""

    def __init__(self, attempt: Attempt, meter: Meter) -> None:
        self._attempt = attempt
        self._meter = meter
        self._pieces: dict[int, Piece] = {}
        self._under_end, self._under_fullness = attempt.start, 0.0
        self._over: Piece | None = None
        self.first_over: Piece | None = None
        """What step 1 found, if the stop was out of reach."""

    def measure(self, end: int) -> Piece:
        """Measure the piece that ends at `end`."""
        piece = self._pieces.get(end)
        if piece is None:
            text = self._attempt.render(end)
            scale = self._attempt.scale
            sizes = self._meter.read(text) if scale is None else self._meter.of(scale.size(end))
            piece = self._pieces[end] = Piece(end, text, *sizes)
        fullness = piece.fullness
        if self._over is None or end < self._over.end:
            if fullness > 1:
                self._over = piece
                if end <= self._under_end:
                    self._under_end, self._under_fullness = self._attempt.start, 0.0
            elif end > self._under_end:
                self._under_end, self._under_fullness = end, fullness
        return piece

    def best_piece(self, reach: float) -> Piece | None:
        """The three steps. `reach` is a guess at how many positions the budget covers."""
        start, stop = self._attempt.start, self._attempt.stop
        self.measure(start + int(min(1 + reach * (1 + _TOLERANCE / 3), stop - start)))
        self.first_over = over = self._close_in(_TOLERANCE)  # Step 1
        if over is None:
            return self.measure(stop)
        return self._fits_after_all(stop, over.end) or self._best_cut(over)  # Steps 2 and 3

    def by_estimate(self, reach: float) -> Piece | None:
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
            if piece is None or not piece.fullness:
                return None
            implied = (piece.end - start) / piece.fullness
            if piece.fullness <= 1 and (implied <= reach or piece is previous):
                return piece
            previous, reach = piece, implied
        return None

    def _close_in(self, tolerance: float) -> Piece | None:
        """A piece that is barely over budget, or `None` if everything up to the stop fits."""
        start, stop = self._attempt.start, self._attempt.stop
        aim = 1 + tolerance / 3
        stride = 0
        while self._over is None:
            if self._under_end == stop:
                return None
            growth = aim / max(self._under_fullness, aim / _FASTEST_GROWTH) - 1
            stride = max(int((self._under_end - start) * growth), 2 * stride, 1)
            self.measure(min(self._under_end + stride, stop))
        # Interpolate, but turn to halving where sizes are too uneven for that to converge.
        margin = 0.0
        while self._over.fullness > 1 + tolerance and (gap := self._over.end - self._under_end) > 1:
            share = (aim - self._under_fullness) / (self._over.fullness - self._under_fullness)
            share = min(max(share, margin), 1 - margin)
            self.measure(self._under_end + min(max(int(gap * share), 1), gap - 1))
            margin = min(margin + 0.125, 0.5)
        return self._over

    def _fits_after_all(self, end: int, over: int) -> Piece | None:
        """The piece that ends at `end`, if it is near enough to `over` to fit, and does."""
        if end <= over + SLACK_CHARACTERS and (piece := self.measure(end)).fullness <= 1:
            return piece
        return None

    def _best_cut(self, over: Piece) -> Piece | None:
        """The last cut of the best kind that fits and fills enough."""
        tolerance = _TOLERANCE
        while piece := self._first_candidate(over.end, over.fullness):
            if piece.fullness <= 1:
                return piece
            over = self._close_in(tolerance) or piece
            tolerance /= 4
        return self._fits_after_all(self._attempt.least_end, over.end)

    def _first_candidate(
        self, beyond: int, fullness: float, estimated: bool = False
    ) -> Piece | None:
        """The best cut that fills enough, before `beyond`, where the `fullness` is known."""
        start, least_end = self._attempt.start, self._attempt.least_end
        if beyond <= least_end:
            return None
        for find, fill, trusts_estimate in self._attempt.cuts:
            expected = (beyond - start) * (fill / fullness - WINDOW_MARGIN)
            low = max(start + int(expected) - SLACK_CHARACTERS, least_end - 1)
            end = find(low, beyond - 1)
            if end is None:
                continue
            if estimated and not trusts_estimate:
                return None
            if (piece := self.measure(end)).fullness >= fill:
                return piece
        return None
