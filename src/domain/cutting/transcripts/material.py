"""A transcript as material for the packing policy.

Positions count the characters of the speech, with one more after each segment, as if there were
a segment on each line. A chunk of whole segments ends where the next segment starts.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve

from ...base.text import boundaries
from ...model.budget import TokenBudget
from ...model.chunk import Chunk, ChunkIds, TranscriptChunk, text_hash
from ...model.cut_kind import CutKind
from ...model.transcript import Segment, speaker_counts, time_range
from ..packing.attempt import Attempt, Piece
from ..packing.loop import Offer, Packed, pack
from ..packing.overlap import Overlap, backwards
from .cuts import TranscriptCuts


class SegmentRun(NamedTuple):
    """The segments of one chunk, for a layout to render."""

    chunk_index: int
    segments: Sequence[Segment]
    segment_range: tuple[int, int]
    is_last: bool


def pack_transcript(
    segments: Sequence[Segment],
    budget: TokenBudget,
    render: Callable[[SegmentRun], str],
    *,
    overlap: int = 0,
    chunk_size: int | None = None,
    prefix: str = "",
    path: str | None = None,
) -> Iterator[Packed]:
    """The chunks of a transcript: as full as `budget` allows, or of `chunk_size` segments each."""
    budget = budget.unbounded() if chunk_size else budget
    material = _TranscriptMaterial(segments, budget, render, overlap, chunk_size, prefix, path)
    return pack(material, budget)


class _Place(NamedTuple):
    """Where the next chunk begins."""

    chunk_index: int
    repeated: int
    """The index of the chunk's first segment, overlap included."""
    first: int
    """The index of its first new segment."""
    offset: int
    """How much of that segment earlier chunks hold."""
    part: int
    """The number of that segment's next part."""


class _TranscriptMaterial:
    def __init__(
        self,
        segments: Sequence[Segment],
        budget: TokenBudget,
        render: Callable[[SegmentRun], str],
        overlap: int,
        chunk_size: int | None,
        prefix: str,
        path: str | None,
    ) -> None:
        self._prefix = prefix
        self._ids = ChunkIds(path)
        self._segments = segments
        self._render = render
        self._chunk_size = chunk_size or len(segments)
        self._overlap = Overlap(budget, overlap) if overlap else None
        self._starts = array("q", accumulate((len(s.text) + 1 for s in segments), initial=0))
        self._first_number = _first_number(segments)
        self._cuts = TranscriptCuts(segments, self._starts)

    def offers(self, previous: Chunk | None) -> Iterator[Offer]:
        starts = self._starts
        taken = previous.end if previous else 0
        if taken >= starts[-1]:
            return
        place = self._place(previous, taken)
        start, segment_end = starts[place.first] + place.offset, starts[place.first + 1]
        stop = starts[min(place.first + self._chunk_size, len(self._segments))]
        for repeated in self._overlap_starts(previous, place):
            whole = place._replace(repeated=repeated)
            render = partial(self._render_to, whole, False)
            attempt = Attempt(start, segment_end, stop, render, self._cuts.between)
            yield attempt, partial(self._chunk, whole)

        # The segment is too large for any chunk.
        text = self._segments[place.first].text
        cuts = self._cuts.within(place.first, place.offset)
        render = partial(self._render_to, place, True)
        is_last_character = boundaries.skip_whitespace(text, place.offset + 1) >= len(text)
        least_end = segment_end if is_last_character else start + 1
        yield Attempt(start, least_end, segment_end, render, cuts), partial(self._chunk, place)

    def cut_after(self, chunk: Chunk) -> CutKind | None:
        return self._cuts.kind_at(chunk.end)

    def _place(self, previous: Chunk | None, taken: int) -> _Place:
        first = bisect_right(self._starts, taken) - 1
        offset, part = taken - self._starts[first], 1
        if offset and isinstance(previous, TranscriptChunk):
            offset = boundaries.skip_whitespace(self._segments[first].text, offset)
            part += previous.segments[-1].part or 0
        return _Place(previous.chunk_index + 1 if previous else 0, first, first, offset, part)

    def _overlap_starts(self, previous: Chunk | None, place: _Place) -> list[int]:
        """The segments that the chunk could start with: overlap gives way to a whole segment."""
        if self._overlap is None or previous is None or place.offset:
            return [place.first]
        starts = self._starts
        # At most half of a chunk is repeated, so that every chunk brings mostly new speech.
        floor = starts[bisect_left(starts, (previous.start + previous.end) // 2)]

        def speech_from(position: int) -> str:
            index = bisect_right(starts, position) - 1
            speech = " ".join(s.text for s in self._segments[index : place.first])
            return speech[position - starts[index] :]

        def first_segment(low: int, high: int) -> int | None:
            start = starts[bisect_left(starts, low)]
            return start if start < high else None

        start = self._overlap.start(floor, previous.end, speech_from, [backwards(first_segment)])
        return [place.first] if start is None else [bisect_left(starts, start), place.first]

    def _run(self, place: _Place, end: int, *, in_parts: bool) -> SegmentRun:
        last = bisect_left(self._starts, end) - 1
        segments = list(self._segments[place.first : last + 1])
        is_cut = end < self._starts[last + 1]
        if is_cut:
            # Outside `in_parts` this is only a trial, so it must not cost more than the whole.
            offset = place.offset if last == place.first else 0
            part = place.part if in_parts or offset else None
            segments[-1] = _slice(segments[-1], offset, end - self._starts[last], part)
        if place.offset and not (is_cut and last == place.first):
            segments[0] = _slice(segments[0], place.offset, None, place.part)
        repeats = [evolve(s, overlap=True) for s in self._segments[place.repeated : place.first]]
        numbers = (self._first_number + place.repeated, self._first_number + last)
        return SegmentRun(place.chunk_index, repeats + segments, numbers, end == self._starts[-1])

    def _render_to(self, place: _Place, in_parts: bool, end: int) -> str:
        return self._prefix + self._render(self._run(place, end, in_parts=in_parts))

    def _chunk(self, place: _Place, piece: Piece) -> TranscriptChunk:
        run = self._run(place, piece.end, in_parts=True)
        start_ms, end_ms = time_range(run.segments) or (None, None)
        text = piece.text[len(self._prefix) :]
        digest = text_hash(text)
        return TranscriptChunk(
            id=self._ids.next(text_hash(piece.text) if self._prefix else digest),
            path=self._ids.path,
            text=text,
            start=self._starts[place.repeated] + place.offset,
            end=piece.end,
            line_range=(place.repeated + 1, place.repeated + len(run.segments)),
            context=self._prefix,
            tokens=piece.sizes[0],
            chunk_index=place.chunk_index,
            chunk_hash=digest,
            heading_path=[],
            page_numbers=[],
            segments=run.segments,
            segment_range=run.segment_range,
            segment_offset=place.offset,
            start_ms=start_ms,
            end_ms=end_ms,
            speakers=list(speaker_counts(run.segments)),
        )


def _slice(segment: Segment, start: int, end: int | None, part: int | None) -> Segment:
    return evolve(segment, text=segment.text[start:end], raw_text=None, part=part)


def _first_number(segments: Sequence[Segment]) -> int:
    """The first id, where ids count up from it. Otherwise segments are numbered by position."""
    first = str(segments[0].id) if segments else ""
    if not (first.isascii() and first.isdigit() and int(first) > 0):
        return 1
    counts_up = all(str(s.id) == str(number) for number, s in enumerate(segments, int(first)))
    return int(first) if counts_up else 1
