"""A chunk's text as the report shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...domain.index import ChunkEntry
from ...domain.transcripts.model import Segment


class Row(NamedTuple):
    """A turn of a transcript, or all the text of a document's chunk."""

    repeated: str
    """Its start, as far as the chunk before holds that too."""
    new: str
    speaker: str | None = None
    start_ms: int | None = None


class Excerpt(NamedTuple):
    """A chunk, with its overlap told from what is new."""

    entry: ChunkEntry
    rows: Sequence[Row]
    context: str = ""
    gap: str = ""
    """In a document, the whitespace between the chunk before and this one's text."""
    segments: Sequence[Segment] | None = None
    """If the layout keeps them apart."""

    @property
    def new_rows(self) -> list[Row]:
        """The rows that hold more than overlap."""
        return [row for row in self.rows if row.new]


def repeated_share(excerpts: Sequence[Excerpt]) -> float:
    """How much of all chunks' text is overlap, by characters."""
    rows = [row for excerpt in excerpts for row in excerpt.rows]
    repeated = sum(len(row.repeated) for row in rows)
    return repeated and repeated / (repeated + sum(len(row.new) for row in rows))
