"""Every chunk's size against each limit."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import median
from typing import NamedTuple

from attrs import frozen

from ...application.output.index import ChunkIndex
from ...domain.base.errors import OutputError
from ...domain.model.budget import unit_of
from .ticks import round_step

# With more, a bar is too thin to see, and so is the one chunk that stands out.
_MOST_BARS = 160
_MOST_NUMBERS = 8
_TINY_SHARE = 0.2


class Bar(NamedTuple):
    """One chunk, or a run of them. Positions are fractions of the chart's width."""

    centre: float
    width: float
    smallest: int
    largest: int


@frozen
class Gauge:
    """A target or a ceiling, with every chunk's size in the same unit."""

    is_target: bool
    unit: str
    maximum: int | None
    sizes: Sequence[int]

    @property
    def largest(self) -> int:
        """The size of the largest chunk."""
        return max(self.sizes)

    @property
    def smallest(self) -> int:
        """The size of the smallest chunk."""
        return min(self.sizes)

    @property
    def chunks_per_bar(self) -> int:
        """How many chunks one bar of the chart stands for."""
        return ceil(len(self.sizes) / _MOST_BARS)

    @property
    def tiny_below(self) -> int:
        """The size below which a chunk is tiny: a fifth of the largest, or of the limit if less."""
        return ceil(min(self.largest, self.maximum or self.largest) * _TINY_SHARE)

    @property
    def top(self) -> int:
        """The size at the top of the chart."""
        return max(self.largest, self.maximum or 1)

    def fill(self, size: int) -> float:
        """Return the fraction of the limit that `size` takes, or 0 without a limit."""
        return size / self.maximum if self.maximum else 0.0

    def status(self, size: int) -> str:
        """Return `fits`, `past` (the target) or `over` (a ceiling)."""
        if self.fill(size) <= 1:
            return "fits"
        return "past" if self.is_target else "over"

    def bars(self) -> Iterator[Bar]:
        """Yield the chart's bars in order."""
        total, step = len(self.sizes), self.chunks_per_bar
        for first in range(0, total, step):
            run = self.sizes[first : first + step]
            yield Bar((first + len(run) / 2) / total, len(run) / total, min(run), max(run))


def gauges_of(index: ChunkIndex) -> list[Gauge]:
    """Return the target, then the ceilings, whether they were enforced or only warned of."""
    if not index.chunks:
        raise OutputError("the index lists no chunks. Run chunkfit chunk again.")
    warned = index.options.get("warn_over")
    ceilings = warned if isinstance(warned, dict) else index.ceilings
    tokens = [entry.actual_tokens for entry in index.chunks]
    return [
        Gauge(True, unit_of(index.tokenizer), index.target_tokens, tokens),
        *(
            Gauge(False, unit_of(name), maximum, [e.sizes.get(name, 0) for e in index.chunks])
            for name, maximum in ceilings.items()
        ),
    ]


def numbered_chunks(total: int) -> list[int]:
    """Choose the chunk numbers that label the chart: the first, and round ones."""
    step = round_step(total, _MOST_NUMBERS)
    return sorted({1, *range(step, total + 1, step)})


def tightest(gauges: Sequence[Gauge]) -> Gauge:
    """Return the limit that the largest chunk comes closest to, or passes furthest."""
    return max(gauges, key=lambda gauge: gauge.fill(gauge.largest))


def median_fill(gauge: Gauge) -> float:
    """Return the fraction of the limit that the median chunk takes."""
    return median(map(gauge.fill, gauge.sizes))


def with_status(gauges: Sequence[Gauge], status: str) -> list[int]:
    """Return the indexes of the chunks that have `status` under any limit."""
    found = {n for g in gauges for n, size in enumerate(g.sizes) if g.status(size) == status}
    return sorted(found)
