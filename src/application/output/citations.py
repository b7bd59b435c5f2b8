"""What an index says about where chunks come from. It is written and verified from here."""

from collections.abc import Sequence
from typing import Any

from ...domain.model.document import Document
from ...domain.model.structure import shortened
from ...domain.model.transcript import (
    Segment,
    Transcript,
    speaker_counts,
    time_range,
    word_count,
)
from .index import Speakers, TimeRange


def speech_fields(segments: Sequence[Segment]) -> dict[str, Any]:
    """The fields of the entry for a chunk that holds `segments`."""
    times = time_range(segments)
    beginning = (s for s in segments if not s.overlap and (s.part or 1) == 1)
    goes_on = segments[0].overlap or (segments[0].part or 1) > 1
    starts = (s.start_ms for s in beginning if s.start_ms is not None)
    return {
        "timestamp_range": TimeRange(start_ms=times[0], end_ms=times[1]) if times else None,
        "opens_ms": next(starts, None) if goes_on else None,
        "segment_count": len(segments),
        "speaker_counts": speaker_counts(segments),
        "headings": [shortened(s.text) for s in segments if s.heading and not s.overlap] or None,
        "word_count": word_count(segments),
    }


def total_fields(content: Transcript | Document) -> dict[str, Any]:
    """The fields of the index that sum up the whole input."""
    if isinstance(content, Document):
        starts = list(content.page_starts)
        return {"total_pages": len(starts) or None, "page_starts": starts or None}
    speakers = speaker_counts(content.segments)
    times = time_range(content.segments)
    return {
        "total_segments": len(content.segments),
        "duration_ms": times[1] if times else None,
        "speakers": Speakers(count=len(speakers), list=list(speakers), segment_counts=speakers),
        "word_count": word_count(content.segments),
    }


class WordCounter:
    """Counts a document's words chunk by chunk, each word once."""

    def __init__(self) -> None:
        self.total = 0
        self._taken = 0

    def add(self, text: str, start: int) -> int:
        """Count the next chunk into the total, and return its words, overlap included."""
        words = len(text.split())
        self.total += words - len(text[: max(self._taken - start, 0)].split())
        if self._taken and start == self._taken and not text[:1].isspace():
            self.total -= 1  # The cut fell inside a word.
        self._taken = start + len(text)
        return words
