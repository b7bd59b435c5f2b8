"""A source as `outline`, `read` and `search` see it, and what they return."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from attrs import field, frozen

BREAK_IN_TURN = "\v"
"""A transcript's text has a line for each segment, so this stands for a line break inside one."""

Span = tuple[int, int]


class Section(NamedTuple):
    """A heading, definition or key, with all that stands under it."""

    start: int
    end: int
    title: str
    parent: int
    """The index of the section around it, or -1."""


class Said(NamedTuple):
    """A segment of a transcript. Its text runs to the end of the line at `start`."""

    start: int
    start_ms: int | None
    end_ms: int | None
    speaker: str | None
    line: int | None = None
    """Where it starts in the file, if that has lines of its own."""


class Summary(NamedTuple):
    """What is known of a source without its text."""

    format: str
    language: str = "english"
    words: int = 0
    title: str | None = None
    date: str | None = None
    pages: int = 0
    duration_ms: int | None = None
    speakers: Sequence[str] = ()
    """Whoever talks most comes first."""
    warnings: Sequence[str] = ()


class SourceText(NamedTuple):
    """A document's text, or a transcript's speech with a segment on each line."""

    summary: Summary
    text: str
    units: Sequence[Span]
    """A few sentences, a row or a short turn each: the least that a search prints."""
    terms: str
    """Every word as it is compared, with a space on both sides."""
    term_starts: Sequence[int]
    """Where each unit starts in `terms`."""
    sections: Sequence[Section] = ()
    said: Sequence[Said] = ()
    page_starts: Sequence[int] = ()
    tables: Sequence[tuple[int, int, int]] = ()
    """Where each one's header starts and ends, and where its last row ends."""
    omitted: Sequence[Span] = ()

    def heading_path(self, position: int) -> list[str]:
        """The titles of the sections that hold `position`, outermost first."""
        index = bisect_right(self.sections, position, key=itemgetter(0)) - 1
        return [s.title for s in self.lineage(index) if position < s.end][::-1]

    def lineage(self, index: int) -> Iterator[Section]:
        """The section at `index`, and then those around it."""
        while index >= 0:
            yield self.sections[index]
            index = self.sections[index].parent

    def pages_of(self, start: int, end: int) -> list[int]:
        """The pages of a span, from 1. Empty if the source has none."""
        if not self.page_starts:
            return []
        first = max(bisect_right(self.page_starts, start), 1)
        return list(range(first, max(bisect_left(self.page_starts, end), first) + 1))

    def table_header(self, position: int) -> str:
        """The header of the table in whose body `position` lies."""
        index = bisect_right(self.tables, position, key=itemgetter(1)) - 1
        start, header_end, end = self.tables[index] if index >= 0 else (0, 0, 0)
        return f"{self.text[start:header_end]}\n" if position < end else ""

    def said_between(self, start: int, end: int) -> range:
        """The indexes of the segments that a span touches."""
        first = bisect_right(self.said, start, key=itemgetter(0)) - 1
        return range(max(first, 0), bisect_left(self.said, end, key=itemgetter(0)))

    def speaker_at(self, span: Span) -> str | None:
        """Who speaks at the start of `span`, if this is a transcript that says so."""
        return self.said[self.said_between(*span)[0]].speaker if self.said else None

    def span_of(self, index: int) -> Span:
        """The text of the segment at `index`."""
        is_last = index + 1 == len(self.said)
        return self.said[index].start, len(self.text) if is_last else self.said[index + 1].start - 1


@frozen(kw_only=True)
class Passage:
    """A source's own words: one turn of a transcript, or a stretch of a document.

    For a document, `source_text[start:end] == text`, and times and speakers are empty. For a
    transcript, the fields that place a document's text are.
    """

    source: str
    """The file, as `read` takes it."""
    text: str
    start_ms: int | None = None
    end_ms: int | None = None
    speakers: list[str] = field(factory=list, hash=False)
    start: int | None = None
    end: int | None = None
    line_range: tuple[int, int] | None = None
    page_numbers: list[int] = field(factory=list, hash=False)
    heading_path: list[str] = field(factory=list, hash=False)
    context: str = ""
    """The header of the table that the passage starts in."""
    citation: str = ""
    """The file and the place in it, such as `manual.pdf pages 3-4`. `read` takes that."""


@frozen
class Excerpts:
    """What `outline`, `read` or `search` found, within a budget."""

    text: str
    """What the command prints: passages under their citations, and any closing line."""
    tokens: int
    passages: list[Passage] = field(factory=list, hash=False)
    cursor: str | None = None
    """Pass it to the same call to go on. `None` when all was printed."""
    warnings: list[str] = field(factory=list, hash=False)
    """Words that occur nowhere, files that were left out or failed, and readers' doubts."""
