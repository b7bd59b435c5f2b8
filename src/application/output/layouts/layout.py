"""What every layout provides."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from attrs import frozen

from ....domain.documents.material import Envelope
from ....domain.transcripts.material import Passage
from ....domain.transcripts.model import Segment
from ..names import CHUNK_FOLDER, CHUNK_LINES, chunk_id


class ChunkContent(NamedTuple):
    """A stored chunk, read back."""

    measured: str
    """The final text, to which the budget applies."""
    text: str
    """Without its envelope. Where a layout cannot tell them apart, context is included."""
    links: Mapping[str, object]
    """What the chunk says about its place among the others."""
    segments: Sequence[Segment] | None = None
    """If the layout keeps them apart."""


class PassageRenderer(Protocol):
    """Gives the final text for a chunk of a transcript."""

    def __call__(self, passage: Passage, *, raw_text: bool) -> str:
        """Render `passage`."""


@frozen(kw_only=True)
class Layout:
    """One way to store chunks."""

    name: str
    suffix: str | None
    """Of each chunk's own file. `None` if all chunks are lines of one file."""
    passage: PassageRenderer
    envelope: Envelope | None
    parse: Callable[[str], ChunkContent]
    """Raises `ValueError`, `LookupError` or `TypeError` on what the layout did not write."""
    links: Callable[[int, bool], Mapping[str, object]]
    """The links due in the chunk of that index, given whether it is the last."""

    def file_of(self, chunk_index: int) -> str:
        """Where the chunk of that index is stored."""
        if self.suffix is None:
            return CHUNK_LINES
        return f"{CHUNK_FOLDER}/{chunk_id(chunk_index)}{self.suffix}"
