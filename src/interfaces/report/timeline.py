"""Who speaks when, and where the cuts fall. Without times, the axis counts words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from ...application.output.views import ChunkView
from ...domain.transcripts.clock import format_clock
from .excerpt import new_rows

CELLS = 1_000
_MOST_LANES = 100
_TICKS = 4


class Lane(NamedTuple):
    """A speaker's part in the meeting."""

    speaker: str | None
    share: float
    """Of all words."""
    runs: list[tuple[int, int]]
    """The first cell and the length of each stretch of speech."""


class Timeline(NamedTuple):
    """Lanes on one axis. Places are shares of its length."""

    lanes: list[Lane]
    """Whoever says most comes first."""
    speakers_left_out: int
    edges: list[float]
    """Where each chunk's new speech starts, and where the last ends."""
    ticks: list[str]
    is_timed: bool
    is_estimated: bool


class _Speech(NamedTuple):
    speaker: str | None
    words: int
    start: int | None
    end: int | None


class _Span(NamedTuple):
    speaker: str | None
    start: float
    end: float


def timeline_of(excerpts: Sequence[ChunkView]) -> Timeline:
    """The timeline of a transcript's chunks."""
    is_timed = any(excerpt.entry.timestamp_range for excerpt in excerpts)
    spans: list[_Span] = []
    words: Counter[str | None] = Counter()
    starts, end = [], 0
    for excerpt in excerpts:
        speech = _new_speech(excerpt)
        for said in speech:
            words[said.speaker] += said.words
        start, end = _extent(excerpt, end) if is_timed else (end, words.total())
        starts.append(start)
        spans += _placed(speech, start, end)
    first = min(starts)
    length = max([end, *(span.end for span in spans)]) - first or 1
    cells: dict[str | None, set[int]] = {name: set() for name, _ in words.most_common(_MOST_LANES)}
    for speaker, *times in spans:
        low, high = (round((time - first) / length * CELLS) for time in times)
        low = min(low, CELLS - 1)
        cells.get(speaker, set()).update(range(low, max(high, low + 1)))
    ticks = (round(first + length * step / _TICKS) for step in range(_TICKS + 1))
    return Timeline(
        lanes=[Lane(n, words[n] / (words.total() or 1), _runs(cells[n])) for n in cells],
        speakers_left_out=len(words) - len(cells),
        edges=[*((start - first) / length for start in accumulate(starts, max)), 1.0],
        ticks=[format_clock(tick) if is_timed else f"{tick:,}" for tick in ticks],
        is_timed=is_timed,
        is_estimated=is_timed and excerpts[0].content.segments is None,
    )


def _new_speech(excerpt: ChunkView) -> list[_Speech]:
    if excerpt.content.segments is None:
        return [
            _Speech(row.speaker, len(row.new.split()), None if row.repeated else row.start_ms, None)
            for row in new_rows(excerpt)
        ]
    return [
        _Speech(segment.speaker, len(segment.text.split()), segment.start_ms, segment.end_ms)
        for segment in excerpt.content.segments
        if not segment.overlap
    ]


def _extent(excerpt: ChunkView, previous_end: int) -> tuple[int, int]:
    """When a chunk's new speech starts and ends."""
    entry = excerpt.entry
    if entry.timestamp_range is None:
        return previous_end, previous_end
    opens_ms = None if entry.segment_offset else entry.opens_ms
    return opens_ms or entry.timestamp_range.start_ms, entry.timestamp_range.end_ms


def _placed(speech: Sequence[_Speech], start: int, end: int) -> Iterator[_Span]:
    """Speech that has no time of its own is spread by its words between the times around it."""
    words_before = list(accumulate((said.words for said in speech), initial=0))
    known = {0: start} | {n: max(s.start, start) for n, s in enumerate(speech) if s.start}
    for (low, low_time), (high, high_time) in pairwise([*known.items(), (len(speech), end)]):
        pace = (high_time - low_time) / (words_before[high] - words_before[low] or 1)
        for number in range(low, high):
            said = speech[number]
            begins = low_time + (words_before[number] - words_before[low]) * pace
            yield _Span(said.speaker, begins, said.end or begins + said.words * pace)


def _runs(cells: Iterable[int]) -> list[tuple[int, int]]:
    groups = groupby(enumerate(sorted(cells)), key=lambda pair: pair[1] - pair[0])
    runs = ([cell for _, cell in group] for _, group in groups)
    return [(run[0], len(run)) for run in runs]
