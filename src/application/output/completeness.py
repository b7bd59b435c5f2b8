"""Checks that chunks hold all of their source."""

from collections.abc import Iterator, Sequence

from ...domain.index import ChunkEntry, ChunkIndex
from ...domain.transcripts.model import Segment
from .layouts import ChunkContent
from .names import INDEX
from .stored import Problem

Found = Sequence[tuple[str, ChunkEntry, ChunkContent | None]]
"""Each chunk's location, its entry, and its content if that could be read."""


def check_ranges(index: ChunkIndex) -> Iterator[Problem]:
    """The entries follow each other, and add up to the totals."""
    entries = index.chunks
    if index.total_chunks != len(entries) or not entries:
        yield Problem(INDEX, f"it counts {index.total_chunks} chunks and lists {len(entries)}")
    spans = [_span(entry, index) for entry in entries]
    for entry, span, before in zip(entries, spans, [None, *spans], strict=False):
        if span is None or span[0] >= span[1]:
            yield Problem(INDEX, f"{entry.chunk_id} has no valid range")
        elif before and not _follows(entry, span, before, index):
            yield Problem(INDEX, f"the range of {entry.chunk_id} does not follow the one before")
    if index.is_transcript and spans and spans[0] and spans[-1]:
        covered = spans[-1][1] - spans[0][0]
        if covered != index.total_segments:
            yield Problem(INDEX, f"its chunks cover {covered} of {index.total_segments} segments")


def check_speech(index: ChunkIndex, found: Found, segments: Sequence[Segment]) -> Iterator[Problem]:
    """Every segment's speech is, in order, in the chunks that claim it."""
    if len(segments) != index.total_segments:
        yield Problem(INDEX, f"it has {index.total_segments} segments, the source {len(segments)}")
        return
    ranges = [entry.segment_range or (0, 0) for _, entry, _ in found]
    offsets = [entry.segment_offset for _, entry, _ in found]
    for (location, _, content), (first, last), start, end in zip(
        found, ranges, offsets, [*offsets[1:], None], strict=False
    ):
        due = [s.text for s in segments[first - ranges[0][0] : last - ranges[0][0] + 1]]
        if content is None or not due:
            continue
        due[-1] = due[-1][:end]
        due[0] = due[0][start:]
        text, position = _visible(content.text), 0
        for number, speech in enumerate(map(_visible, due), first):
            position = text.find(speech, position)
            if position < 0:
                yield Problem(location, f"speech of segment {number} is missing")
                break
            position += len(speech)


def check_text(found: Found, text: str) -> Iterator[Problem]:
    """Every chunk is the text at its offsets, and only whitespace lies between chunks."""
    taken = 0
    for location, entry, content in found:
        start, end = entry.start or 0, entry.end or 0
        if text[taken:start].strip():
            yield Problem(location, f"the text before it, from offset {taken}, is in no chunk")
        if content and (end > len(text) or not content.text.endswith(text[start:end])):
            yield Problem(location, "it differs from the source text at its offsets")
        taken = end
    if text[taken:].strip():
        yield Problem(INDEX, f"the text from offset {taken} is in no chunk")


def _span(entry: ChunkEntry, index: ChunkIndex) -> tuple[int, int] | None:
    """The entry's range, with its end exclusive."""
    if index.is_transcript:
        return entry.segment_range and (entry.segment_range[0], entry.segment_range[1] + 1)
    return None if entry.start is None or entry.end is None else (entry.start, entry.end)


def _follows(
    entry: ChunkEntry, span: tuple[int, int], before: tuple[int, int], index: ChunkIndex
) -> bool:
    if entry.segment_offset:
        return span[0] == before[1] - 1
    if index.is_transcript and span[0] > before[1]:
        return False
    earliest = before[0] if index.overlap else before[1]
    return span[0] >= earliest and span[1] > before[1]


def _visible(text: str) -> str:
    return "".join(text.split())
