"""When each stretch of speech was said, and where its words are on the page."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...application.output.views import ChunkView
from ...domain.cutting.transcripts.turns import tidied
from ...domain.search.terms import word_count
from .excerpt import new_text

# Time between two stamps that the words cannot fill even at this pace is a break, and no speech.
_SLOWEST_MS_PER_WORD = 1_000
_LONGEST_WITHOUT_BREAK_MS = 120_000


class Moment(NamedTuple):
    """A segment or a turn. Without times, `start` and `end` count words."""

    start: int
    end: int
    chunk: int
    offset: int
    """Into the chunk's new text."""
    length: int
    speaker: str | None


class _Speech(NamedTuple):
    chunk: int
    offset: int
    text: str
    speaker: str | None
    start: int | None
    end: int | None = None


def moments_of(views: Sequence[ChunkView], *, is_timed: bool) -> list[Moment]:
    """All new speech in order. What has no time is spread by its words between known times."""
    speech = [said for number, view in enumerate(views) for said in _speech(number, view)]
    if not is_timed:
        return list(_spread(speech, 0, sum(word_count(said.text) for said in speech)))
    starts = {0: 0} | {n: said.start for n, said in enumerate(speech) if said.start is not None}
    moments: list[Moment] = []
    for (low, start), (high, following) in pairwise([*starts.items(), (len(speech), 0)]):
        run = speech[low:high]
        end = (run and run[-1].end) or 0
        # A chunk's last known time may only be when its last turn starts.
        if not end or views[0].content.segments is None:
            end = max(end, min(following, start + _longest_ms(run)))
        moments += _spread(run, start, max(end, start))
    return moments


def _longest_ms(run: Sequence[_Speech]) -> int:
    words = sum(word_count(said.text) for said in run)
    return max(words * _SLOWEST_MS_PER_WORD, _LONGEST_WITHOUT_BREAK_MS)


def _speech(number: int, view: ChunkView) -> list[_Speech]:
    is_merged = view.content.segments is None
    speech = list(_turns(number, view) if is_merged else _segments(number, view))
    entry, times = view.entry, view.entry.timestamp_range
    if speech and times and is_merged:
        speech[0] = speech[0]._replace(start=entry.opens_ms or times.start_ms)
        speech[-1] = speech[-1]._replace(end=times.end_ms)
    if speech and entry.segment_offset:  # Its segment began in an earlier chunk.
        speech[0] = speech[0]._replace(start=None)
    return speech


def _turns(number: int, view: ChunkView) -> Iterator[_Speech]:
    offsets = accumulate((len(row.new) + 1 for row in view.rows), initial=0)
    for row, offset in zip(view.rows, offsets, strict=False):
        if row.new and not row.heading:
            yield _Speech(number, offset, row.new, row.speaker, row.start_ms)


def _segments(number: int, view: ChunkView) -> Iterator[_Speech]:
    text, taken = new_text(view), 0
    for segment in view.content.segments or ():
        if segment.overlap:
            continue
        words = tidied(segment.text)
        offset = max(text.find(words, taken), taken)
        taken = offset + len(words)
        if not segment.heading:
            yield _Speech(number, offset, words, segment.speaker, segment.start_ms, segment.end_ms)


def _spread(run: Sequence[_Speech], start: int, end: int) -> Iterator[Moment]:
    words_before = list(accumulate((word_count(said.text) for said in run), initial=0))
    times = (start + (end - start) * words // (words_before[-1] or 1) for words in words_before)
    for said, (begins, ends) in zip(run, pairwise(times), strict=True):
        yield Moment(begins, ends, said.chunk, said.offset, len(said.text), said.speaker)
