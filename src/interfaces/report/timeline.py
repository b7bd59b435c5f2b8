"""Who speaks when, and where the cuts fall. Without times, the axis counts words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from ...application.output.views import ChunkView
from ...domain.model.clock import format_clock
from .speech_spans import SpeechSpan, speech_spans
from .ticks import clock_step, round_step

CELLS = 1_000
_MOST_LANES = 100
_MOST_TICKS = 6


class Lane(NamedTuple):
    """One speaker's row in the chart."""

    speaker: str | None
    share: float
    """The speaker's part of the speaking time, or of the words if times are not all known."""
    runs: list[tuple[int, int]]
    """The first cell and the length of each stretch of speech."""


class Timeline(NamedTuple):
    """Lanes on one axis. Positions are fractions of the axis's length."""

    speakers: list[str | None]
    """All speakers, starting with the one who speaks most."""
    lanes: list[Lane]
    """The lanes of as many speakers as are drawn."""
    spans: list[SpeechSpan]
    start: int
    length: int
    edges: list[float]
    """Where each chunk's new speech starts, and where the last ends."""
    ticks: list[tuple[float, str]]
    is_timed: bool
    is_estimated: bool

    def script_data(self) -> dict[str, object]:
        """Return what the page's script needs, with speakers as indexes into `speakers`."""
        lanes = {speaker: lane for lane, speaker in enumerate(self.speakers)}
        return {
            "speakers": self.speakers,
            "spans": [
                (s.start, s.end, s.known_until, s.chunk, s.offset, s.length, lanes[s.speaker])
                for s in self.spans
            ],
            "start": self.start,
            "length": self.length,
            "edges": [round(edge, 6) for edge in self.edges],
            "isTimed": self.is_timed,
        }


def timeline_of(views: Sequence[ChunkView]) -> Timeline:
    """Build the timeline of a transcript's chunks."""
    is_timed = any(view.entry.timestamp_range for view in views)
    spans = speech_spans(views, is_timed=is_timed)
    is_estimated = any(span.is_estimated for span in spans)
    first = min((span.start for span in spans), default=0)
    end = max((span.end for span in spans), default=0)
    step = (clock_step if is_timed else round_step)(end - first, _MOST_TICKS)
    start = first - first % step
    length = end - start or 1
    talk: Counter[str | None] = Counter()
    for span in spans:
        talk[span.speaker] += span.words if is_estimated else span.end - span.start
    speakers = [speaker for speaker, _ in talk.most_common()]
    cells: dict[str | None, set[int]] = {speaker: set() for speaker in speakers[:_MOST_LANES]}
    for span in spans:
        low, high = (round((time - start) / length * CELLS) for time in (span.start, span.end))
        low = min(low, CELLS - 1)
        cells.get(span.speaker, set()).update(range(low, max(high, low + 1)))
    chunk_starts = {span.chunk: span.start for span in reversed(spans)}
    edges = accumulate((chunk_starts.get(number, first) for number in range(len(views))), max)
    label = format_clock if is_timed else "{:,}".format
    return Timeline(
        speakers=speakers,
        lanes=[Lane(name, talk[name] / (talk.total() or 1), _runs(cells[name])) for name in cells],
        spans=spans,
        start=start,
        length=length,
        edges=[*((edge - start) / length for edge in edges), 1.0],
        ticks=[((tick - start) / length, label(tick)) for tick in range(start, end + 1, step)],
        is_timed=is_timed,
        is_estimated=is_estimated,
    )


def _runs(cells: Iterable[int]) -> list[tuple[int, int]]:
    groups = groupby(enumerate(sorted(cells)), key=lambda pair: pair[1] - pair[0])
    runs = ([cell for _, cell in group] for _, group in groups)
    return [(run[0], len(run)) for run in runs]
