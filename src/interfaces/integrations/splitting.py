"""A framework's text and metadata, cut into the texts and metadata of chunks."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ...application.settings.options import Options
from ...application.settings.plan import Plan
from ...domain.errors import naming, require_text
from ...infrastructure.readers.reader import read_text
from ..container import container
from .metadata import chunk_metadata

Frame = Callable[[str], str]
"""What gets embedded, given a piece's content."""


class Piece(NamedTuple):
    """A chunk as frameworks hold it."""

    content: str
    """The chunk's context, then its text."""
    metadata: dict[str, Any]


@frozen
class Splitting:
    """Cuts as `DocumentChunker` does, and can count a frame around each chunk."""

    options: Options
    flat_metadata: bool

    def __attrs_post_init__(self) -> None:
        self.plan()

    def plan(self) -> Plan:
        """The plan for bare chunks, which no file's header counts against."""
        return container.chunking().plan(evolve(self.options, layout="jsonl"), "document")

    def pieces(
        self, text: str, metadata: Mapping[str, Any], frame: Frame | None = None
    ) -> list[Piece]:
        """The pieces of `text`. Each fits the budget within `frame`."""
        plan = self.plan()
        if frame is not None:
            layout = evolve(plan.layout, envelope=lambda c, _is_last: frame(c.context + c.text))
            plan = evolve(plan, layout=layout)
        with naming("the text"):
            document = read_text(require_text(text), self.options.format or "text")
            chunks = [packed.chunk for packed in plan.pack(document)]
        # Offsets into extracted text would point at the wrong place in the caller's.
        has_offsets = not document.extracted
        return [
            Piece(
                chunk.context + chunk.text,
                chunk_metadata(chunk, metadata, has_offsets=has_offsets, flat=self.flat_metadata),
            )
            for chunk in chunks
        ]
