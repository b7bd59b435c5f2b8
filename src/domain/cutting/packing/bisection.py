"""The steps of `search.py` where sizes need no counting, so only the winner is rendered."""

from .attempt import Attempt, Piece, Scale
from .search import SLACK_CHARACTERS, WINDOW_MARGIN


def by_bisection(attempt: Attempt, scale: Scale, reach: int, most: float) -> Piece | None:
    """Return the best piece of at most `most` tokens, which go about as far as `reach`."""
    end, room = attempt.stop, int(most)
    if end > reach + SLACK_CHARACTERS or (size := scale.size(end)) > most:  # Step 2
        while found := _best_cut(attempt, scale, min(reach, attempt.stop - 1), most):  # Step 3
            end, size = found
            if size <= most:
                break
            room -= size - int(most)
            reach = min(scale.reach(room) or reach, end - 1)
        else:
            end = attempt.least_end
            if end > reach + SLACK_CHARACTERS or (size := scale.size(end)) > most:
                return None
    return Piece(end, attempt.render(end), (size,), size / most)


def _best_cut(attempt: Attempt, scale: Scale, last: int, most: float) -> tuple[int, int] | None:
    """Return the end and size of the best cut up to `last` that fills enough."""
    start, least_end = attempt.start, attempt.least_end
    for find, fill, _ in attempt.cuts if last >= least_end else ():
        low = start + int((last + 1 - start) * (fill - WINDOW_MARGIN)) - SLACK_CHARACTERS
        end = find(low if low >= least_end else least_end - 1, last)
        if end is not None and (size := scale.size(end)) / most >= fill:
            return end, size
    return None
