"""The packing policy's one step: the best piece that fits.

Transcripts, documents, overlap, passages and truncation differ only in the attempts that they
make: where a piece may end, and how it is rendered.
"""

from ...model.budget import CHARACTERS_PER_TOKEN, Limit, TokenBudget
from .attempt import Attempt, Piece
from .bisection import by_bisection
from .meter import Meter
from .search import Search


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

    def fit_whole(self, text: str) -> Piece | None:
        """`text`, if it fits. The work is bounded by the budget, not by the text."""
        return self.fit(Attempt(0, len(text), len(text), lambda end: text[:end]))

    def fit(self, attempt: Attempt) -> Piece | None:
        """The best piece that `attempt` allows within the budget, if there is one."""
        if attempt.past_target:
            lifted = attempt._replace(past_target=False, scale=None)
            return Packer(self._budget.without_target()).fit(lifted)
        scale, most = attempt.scale, self._meter.tightest
        if scale and (reach := scale.reach(int(most))) is not None:
            return by_bisection(attempt, scale, reach, most)
        search = Search(attempt, self._meter)
        # The first attempt at a stop gets a full search, so that what fits whole is never cut.
        if attempt.stop == self._unreached_stop and (piece := search.by_estimate(self._reach)):
            self._reach = (piece.end - attempt.start) / piece.fullness
            return piece
        piece = search.best_piece(self._reach)
        if over := search.first_over:
            self._reach = (over.end - attempt.start) / over.fullness
            self._unreached_stop = attempt.stop
        return piece


def size_within(text: str, limit: Limit) -> int | None:
    """The size of `text` if it fits. The work is bounded by the limit, not by the text."""
    whole = Packer(TokenBudget(limit)).fit_whole(text)
    return None if whole is None else whole.sizes[0]
