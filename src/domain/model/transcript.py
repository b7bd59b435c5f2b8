"""Speech, as readers deliver it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import field, frozen

from .notice import Notice
from .read_report import ReadReport


@frozen
class Segment:
    """One cue or turn. Unknown times and speakers are `None`."""

    id: str
    start_ms: int | None
    end_ms: int | None
    speaker: str | None
    text: str
    raw_text: str | None = field(default=None, eq=False)
    """The text as the source has it, markup included. `None` when that is the same as `text`."""
    part: int | None = None
    """The number, from 1, of a piece of a segment that was too large for any chunk."""
    overlap: bool = False
    """Whether this is a repeat from the chunk before."""
    heading: bool = False
    """Whether this is a heading between turns, and not speech."""
    level: int = field(default=0, eq=False)
    """A heading's level, from 1, as in the document that the turns were found in."""
    line: int | None = field(default=None, eq=False, repr=False)
    """Where it starts in the file, from 1. `None` if the file has no lines of its own, as DOCX."""


@frozen
class Transcript:
    """Segments in order of time, with ids from "1", and what their reader found on the way."""

    segments: Sequence[Segment]
    dialect: str = "segments"
    title: str | None = None
    """One line above the first cue or turn, which is in no segment."""
    notices: Sequence[Notice] = ()
    dropped: Mapping[str, int] = field(factory=dict)
    """How much was left out on purpose, by kind, such as `rolling_duplicates`."""
    date: str | None = None
    """The date that the file states, as `2026-01-31`."""
    inferred: Mapping[str, str] = field(factory=dict)
    """What the reader worked out from the file: how turns open, the roles of fields, the unit."""
    author: str | None = None
    report: ReadReport = field(factory=ReadReport, eq=False)


def time_range(segments: Sequence[Segment]) -> tuple[int, int] | None:
    """Return the first and the last known time of `segments`, or `None` if they have none."""
    times = [t for s in segments for t in (s.start_ms, s.end_ms) if t is not None]
    return (min(times), max(times)) if times else None


def speaker_counts(segments: Sequence[Segment]) -> dict[str, int]:
    """Segments per speaker, in order of first appearance."""
    return dict(Counter(segment.speaker for segment in segments if segment.speaker))


def word_count(segments: Sequence[Segment]) -> int:
    """Count the words of `segments`, as separated by whitespace."""
    return sum(len(segment.text.split()) for segment in segments)
