"""Checks that the entries of an index follow each other, and add up to its totals."""

from collections.abc import Iterator

from ...output.index import ChunkEntry, ChunkIndex
from ...output.names import INDEX
from ...output.stored import Problem


def check_ranges(index: ChunkIndex) -> Iterator[Problem]:
    """Yield a problem for each range that is invalid or out of order, and for wrong totals."""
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
