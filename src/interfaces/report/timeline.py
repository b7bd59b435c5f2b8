"""Who speaks when, and where the cuts fall. Without times, the axis counts words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from ...application.output.views import ChunkView
from ...domain.model.clock import format_clock
from .moments import Moment, moments_of
from .ticks import clock_step, round_step

CELLS = 1_000
_MOST_LANES = 100
_MOST_TICKS = 6


class Lane(NamedTuple):
    """A speaker's part in the meeting."""

    speaker: str | None
    share: float
    """Of all speaking time, or of all words."""
    runs: list[tuple[int, int]]
    """The first cell and the length of each stretch of speech."""


class Timeline(NamedTuple):
    """Lanes on one axis. Places are shares of its length."""

    speakers: list[str | None]
    """Whoever speaks most comes first."""
    lanes: list[Lane]
    """For the first of the speakers."""
    moments: list[Moment]
    start: int
    length: int
    edges: list[float]
    """Where each chunk's new speech starts, and where the last ends."""
    ticks: list[tuple[float, str]]
    is_timed: bool
    is_estimated: bool

    def record(self) -> dict[str, object]:
        """What the page's script needs. There a moment's speaker is a place in `speakers`."""
        ranks = {speaker: rank for rank, speaker in enumerate(self.speakers)}
        return {
            "speakers": self.speakers,
            "moments": [(*moment[:-1], ranks[moment.speaker]) for moment in self.moments],
            "start": self.start,
            "length": self.length,
            "edges": [round(edge, 6) for edge in self.edges],
            "isTimed": self.is_timed,
        }


def timeline_of(views: Sequence[ChunkView]) -> Timeline:
    """The timeline of a transcript's chunks."""
    is_timed = any(view.entry.timestamp_range for view in views)
    moments = moments_of(views, is_timed=is_timed)
    first = min((moment.start for moment in moments), default=0)
    end = max((moment.end for moment in moments), default=0)
    step = (clock_step if is_timed else round_step)(end - first, _MOST_TICKS)
    start = first - first % step
    length = end - start or 1
    talk: Counter[str | None] = Counter()
    for moment in moments:
        talk[moment.speaker] += moment.end - moment.start
    speakers = [speaker for speaker, _ in talk.most_common()]
    cells: dict[str | None, set[int]] = {speaker: set() for speaker in speakers[:_MOST_LANES]}
    for moment in moments:
        low, high = (round((time - start) / length * CELLS) for time in moment[:2])
        low = min(low, CELLS - 1)
        cells.get(moment.speaker, set()).update(range(low, max(high, low + 1)))
    openings = {moment.chunk: moment.start for moment in reversed(moments)}
    edges = accumulate((openings.get(number, first) for number in range(len(views))), max)
    label = format_clock if is_timed else "{:,}".format
    return Timeline(
        speakers=speakers,
        lanes=[Lane(name, talk[name] / (talk.total() or 1), _runs(cells[name])) for name in cells],
        moments=moments,
        start=start,
        length=length,
        edges=[*((edge - start) / length for edge in edges), 1.0],
        ticks=[((tick - start) / length, label(tick)) for tick in range(start, end + 1, step)],
        is_timed=is_timed,
        is_estimated=is_timed and views[0].content.segments is None,
    )


def _runs(cells: Iterable[int]) -> list[tuple[int, int]]:
    groups = groupby(enumerate(sorted(cells)), key=lambda pair: pair[1] - pair[0])
    runs = ([cell for _, cell in group] for _, group in groups)
    return [(run[0], len(run)) for run in runs]
