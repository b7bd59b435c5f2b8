"""Places each segment or turn of a transcript in time, and in the page's text."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median_low
from typing import NamedTuple

from ...application.output.views import ChunkView
from ...domain.cutting.transcripts.turns import tidied
from ...domain.search.terms import word_count
from .chunk_text import new_text

_SLOWEST_MS_PER_WORD = 1_000
# Speech may take this much longer than the usual pace allows before the rest counts as a pause.
_PACE_TOLERANCE = 1.5


class SpeechSpan(NamedTuple):
    """A segment or a turn on the timeline. Without times, `start` and `end` count words."""

    start: int
    end: int
    known_until: int | None
    """The last time at which the speaker is certain, or `None` if even the start is estimated."""
    chunk: int
    offset: int
    """Where the words start in the chunk's new text."""
    length: int
    words: int
    speaker: str | None

    @property
    def is_estimated(self) -> bool:
        """Whether the start or the end was worked out from the number of words."""
        return self.known_until != self.end


class _Speech(NamedTuple):
    chunk: int
    offset: int
    length: int
    words: int
    speaker: str | None
    start: int | None
    end: int | None = None


class _Run(NamedTuple):
    """The speech from one stored start time up to the next."""

    speech: Sequence[_Speech]
    next_start: int | None

    @property
    def words(self) -> int:
        return sum(part.words for part in self.speech)


def speech_spans(views: Sequence[ChunkView], *, is_timed: bool) -> list[SpeechSpan]:
    """Return all speech but overlap, in order. Missing times are estimated from word counts."""
    speech = [part for number, view in enumerate(views) for part in _speech(number, view)]
    if not is_timed:
        spans = _spread(speech, 0, sum(part.words for part in speech))
        return [span._replace(known_until=span.end) for span in spans]
    runs = list(_runs(speech))
    pace = _usual_ms_per_word(runs)
    has_segments = views[0].content.segments is not None
    return [span for run in runs for span in _timed_spans(run, pace, has_segments=has_segments)]


def _runs(speech: Sequence[_Speech]) -> Iterator[_Run]:
    firsts = [n for n, part in enumerate(speech) if n == 0 or part.start is not None]
    for first, following in pairwise([*firsts, len(speech)]):
        next_start = speech[following].start if following < len(speech) else None
        yield _Run(speech[first:following], next_start)


def _usual_ms_per_word(runs: Sequence[_Run]) -> float:
    paces = []
    for run in runs:
        start, end = run.speech[0].start, run.next_start or run.speech[-1].end
        if start is not None and end is not None and end > start and run.words:
            paces.append((end - start) / run.words)
    return min(median_low(paces or [_SLOWEST_MS_PER_WORD]), _SLOWEST_MS_PER_WORD)


def _timed_spans(run: _Run, pace: float, *, has_segments: bool) -> list[SpeechSpan]:
    start, stored_end = run.speech[0].start, run.speech[-1].end
    duration = round(run.words * pace)
    if start is None:  # Speech before the first time leads up to it, however late that is.
        end = run.next_start or duration
        return _spread(run.speech, max(end - duration, 0), end)
    if has_segments and stored_end and all(part.end == stored_end for part in run.speech):
        spans = _spread(run.speech, start, max(stored_end, start))
        return [span._replace(known_until=span.end) for span in spans]
    if run.next_start is None:
        end = stored_end if stored_end and stored_end > start else start + duration
    elif run.next_start - start <= duration * _PACE_TOLERANCE:
        end = run.next_start
    else:
        end = start + duration
    # A chunk's last time may be only the start of its last turn, so speech can outlast it.
    first, *others = _spread(run.speech, start, max(start, end, stored_end or 0))
    return [first._replace(known_until=start), *others]


def _speech(number: int, view: ChunkView) -> list[_Speech]:
    is_merged = view.content.segments is None
    speech = list(_turns(number, view) if is_merged else _segments(number, view))
    entry = view.entry
    if speech and is_merged and entry.timestamp_range:
        if entry.overlap_words and speech[0].start is None:
            speech[0] = speech[0]._replace(start=entry.opens_ms)
        speech[-1] = speech[-1]._replace(end=entry.timestamp_range.end_ms)
    if speech and entry.segment_offset:  # Its segment began in an earlier chunk.
        speech[0] = speech[0]._replace(start=None)
    return speech


def _turns(number: int, view: ChunkView) -> Iterator[_Speech]:
    offsets = accumulate((len(row.new) + 1 for row in view.rows), initial=0)
    for row, offset in zip(view.rows, offsets, strict=False):
        if row.new and not row.heading:
            start = None if row.repeated else row.start_ms
            yield _Speech(number, offset, len(row.new), word_count(row.new), row.speaker, start)


def _segments(number: int, view: ChunkView) -> Iterator[_Speech]:
    chunk_text, position = new_text(view), 0
    for segment in view.content.segments or ():
        if segment.overlap:
            continue
        text = tidied(segment.text)
        offset = max(chunk_text.find(text, position), position)
        position = offset + len(text)
        if not segment.heading:
            times = segment.start_ms, segment.end_ms
            yield _Speech(number, offset, len(text), word_count(text), segment.speaker, *times)


def _spread(speech: Sequence[_Speech], start: int, end: int) -> list[SpeechSpan]:
    """Divide the time from `start` to `end` among `speech` by its words."""
    words_before = list(accumulate((part.words for part in speech), initial=0))
    total = words_before.pop() or 1
    times = [start + (end - start) * words // total for words in words_before]
    return [
        SpeechSpan(low, high, None, part.chunk, part.offset, part.length, part.words, part.speaker)
        for part, (low, high) in zip(speech, pairwise([*times, end]), strict=True)
    ]
