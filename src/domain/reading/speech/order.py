"""What to do with times that run backward."""

from bisect import bisect_right
from collections.abc import Sequence


def by_time(starts: Sequence[float | None]) -> list[int]:
    """The positions in order of time. An entry with no time stays behind the one above it."""
    latest, keys = 0.0, []
    for start in starts:
        latest = latest if start is None else start
        keys.append(latest)
    return sorted(range(len(keys)), key=keys.__getitem__)


def strays(starts: Sequence[int | None]) -> list[int]:
    """The fewest positions whose times must go for the rest to run forward."""
    lowest: list[int] = []  # For each length of a forward run, the lowest time that ends one.
    lengths: dict[int, int] = {}
    for position, start in enumerate(starts):
        if start is not None:
            length = lengths[position] = bisect_right(lowest, start)
            lowest[length : length + 1] = [start]
    wanted, left_out = len(lowest) - 1, []
    for position in reversed(lengths):
        if lengths[position] == wanted:
            wanted -= 1
        else:
            left_out.append(position)
    return left_out[::-1]
