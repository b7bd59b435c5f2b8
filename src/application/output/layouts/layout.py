"""What every layout provides."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from ....domain.cutting.transcripts.material import SegmentRun
from ....domain.model.chunk import Chunk
from ....domain.model.transcript import Segment
from ..names import CHUNK_FOLDER, CHUNK_LINES, chunk_id


class Style(NamedTuple):
    """What a run asks of its layout."""

    raw_text: bool = False
    line_length: int | None = None
    cites_lines: bool = False
    """Whether line numbers refer to the user's own file."""


class ChunkContent(NamedTuple):
    """A stored chunk, parsed."""

    measured: str
    """The final text, to which the budget applies."""
    text: str
    """The text inside the envelope, after any context that the layout does not keep apart."""
    stated: Mapping[str, object]
    """What the chunk says about its own place, under the names of the index's fields."""
    context: str | None = None
    segments: Sequence[Segment] | None = None
    """The segments, if the layout keeps them apart."""


@frozen(kw_only=True)
class Layout:
    """One way to store chunks."""

    name: str
    suffix: str | None
    """The suffix of each chunk's own file. `None` if all chunks are lines of one file."""
    speech: Callable[[Style, SegmentRun], str]
    """The final text for a chunk of a transcript."""
    envelope: Callable[[Style, Chunk, bool], str] | None
    """The file for a chunk of a document, given whether it is the last."""
    parse: Callable[[str], ChunkContent]
    """Raises `ValueError`, `LookupError` or `TypeError` on what the layout did not write."""
    links: Callable[[int, bool], Mapping[str, object]]
    """What a chunk of that index states about its neighbours, given whether it is the last."""
    opens: Callable[[str, int], bool] = lambda _head, _chunk_index: False
    """Whether a file starts as the chunk of that index does."""
    keeps_line_length: bool = True

    def file_of(self, chunk_index: int) -> str:
        """Where the chunk of that index is stored."""
        if self.suffix is None:
            return CHUNK_LINES
        return f"{CHUNK_FOLDER}/{chunk_id(chunk_index)}{self.suffix}"
