"""What a chunk may cost."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve, field, frozen

from ..base.errors import ArgumentError

CHARACTERS_PER_TOKEN = 4
"""A rule of thumb, for the heuristic and for a first guess."""
_LARGEST_NUMBER = 10**100  # Sizes are divided by limits, and a float must hold the result.

TokenEnds = Callable[[str, int], Sequence[int]]
"""Given a text and the offset at which it starts: that offset, then the one after each token."""


@frozen(cache_hash=True)
class Measure:
    """A way to size text: a tokenizer, bytes or lines."""

    name: str
    count: Callable[[str], int] = field(repr=False)
    additive: bool = False
    """Whether counts add up at every space that follows a non-whitespace character."""
    grows: bool = True
    """Whether more text means more. If not, being near the limit does not make a chunk full."""
    token_ends: TokenEnds | None = field(default=None, repr=False)
    """Finds where the tokens of a text end. Only an additive measure may have it."""
    max_length: int | None = field(default=None, repr=False)
    """The most that its model reads, if the model states that."""

    @property
    def unit(self) -> str:
        """What it counts, in words."""
        return unit_of(self.name)


def by_name(_text: str) -> int:
    """Stands in for the count of a tokenizer that a `Limit` names, until a chunker finds it."""
    raise ArgumentError("this measure is only a name. Give its budget to a chunker.")


def _as_measure(given: Measure | str) -> Measure:
    return given if isinstance(given, Measure) else Measure(given, by_name)


def utf8(text: str) -> bytes:
    """The bytes of `text`. A lone surrogate, which a Python string may hold, takes three."""
    return text.encode("utf-8", "surrogatepass")


def _count_bytes(text: str) -> int:
    return len(text) if text.isascii() else len(utf8(text))


def _count_lines(text: str) -> int:
    breaks = text.count("\n")
    return breaks + 1 if text and not text.endswith("\n") else breaks


def _longest_line(text: str) -> int:
    return max(map(len, text.split("\n")))


BYTES = Measure("bytes", _count_bytes)
LINES = Measure("lines", _count_lines)
LINE_LENGTH = Measure("line_length", _longest_line, grows=False)
PLAIN_MEASURES = {measure.name: measure for measure in (BYTES, LINES, LINE_LENGTH)}
"""The measures that need no tokenizer."""


def unit_of(measure_name: str) -> str:
    """What the measure of that name counts, in words."""
    if measure_name == LINE_LENGTH.name:
        return "characters a line"
    return measure_name if measure_name in PLAIN_MEASURES else f"{measure_name} tokens"


def whole_number(value: object, what: str, least: int) -> int:
    """Return `value` if it is an integer of at least `least`, or raise `ArgumentError`."""
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise ArgumentError(f"{what} must be a whole number, {least} or more, not {value!r}.")
    if value > _LARGEST_NUMBER:
        raise ArgumentError(f"{what} must be less than 100 digits long.")
    return value


@frozen
class Limit:
    """A measure and its maximum. With no maximum, text is measured and nothing more.

    In a budget for a chunker, the measure may be a tokenizer's name, `"bytes"` or `"lines"`.
    """

    measure: Measure = field(converter=_as_measure)
    maximum: int | None

    def __str__(self) -> str:
        return f"{self.maximum} {self.measure.unit}"

    def admits(self, size: int) -> bool:
        """Whether `size` is within the limit."""
        return self.maximum is None or size <= self.maximum


def _as_tuple(limits: Iterable[Limit]) -> tuple[Limit, ...]:
    return tuple(limits)


@frozen
class TokenBudget:
    """A target and hard ceilings. Packing stops at whichever binds first."""

    target: Limit
    ceilings: tuple[Limit, ...] = field(default=(), converter=_as_tuple)

    @property
    def limits(self) -> tuple[Limit, ...]:
        """The target, then the ceilings."""
        return (self.target, *self.ceilings)

    @property
    def measures(self) -> tuple[Measure, ...]:
        """Each measure once, the target's first."""
        return tuple(dict.fromkeys(limit.measure for limit in self.limits))

    def without_target(self) -> "TokenBudget":
        """The budget in which only the ceilings bind."""
        return evolve(self, target=Limit(self.target.measure, None))

    def unbounded(self) -> "TokenBudget":
        """The budget that takes the same measures and admits anything."""
        return self._map(lambda limit: Limit(limit.measure, None))

    def raised_to(self, sizes: Mapping[Measure, int]) -> "TokenBudget":
        """The least budget, no smaller than this one, that admits `sizes`."""

        def raised(limit: Limit) -> Limit:
            size = sizes[limit.measure]
            return limit if limit.admits(size) else Limit(limit.measure, size)

        return self._map(raised)

    def _map(self, change: Callable[[Limit], Limit]) -> "TokenBudget":
        return TokenBudget(change(self.target), tuple(map(change, self.ceilings)))
