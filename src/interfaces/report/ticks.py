"""Round numbers for an axis."""

from collections.abc import Iterable
from itertools import chain, count

_SECOND, _MINUTE, _HOUR = 1_000, 60_000, 3_600_000
_CLOCK_STEPS = (
    *(unit * n for unit in (_SECOND, _MINUTE) for n in (1, 2, 5, 10, 15, 30)),
    *(_HOUR * n for n in (1, 2, 3, 6, 12)),
)


def round_step(length: float, most: int) -> int:
    """Return the least of 1, 2, 5, 10, 20... that goes into `length` at most `most` times."""
    return _first_within(_decimal_steps(1), length, most)


def clock_step(milliseconds: float, most: int) -> int:
    """Return the least round duration that goes into `milliseconds` at most `most` times."""
    return _first_within(chain(_CLOCK_STEPS, _decimal_steps(24 * _HOUR)), milliseconds, most)


def _decimal_steps(unit: int) -> Iterable[int]:
    return (unit * digit * 10**power for power in count() for digit in (1, 2, 5))


def _first_within(steps: Iterable[int], length: float, most: int) -> int:
    return next(step for step in steps if length // step <= most)
