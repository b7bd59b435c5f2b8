"""A framework's text and metadata, cut into the texts and metadata of chunks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...application.chunking.plan import Frame
from ...application.chunking.run import Run
from ...domain.base.errors import ArgumentError
from ...domain.model.chunk import ChunkIds, text_hash
from ..api.chunkers import DocumentChunker
from .metadata import chunk_metadata, source_path


class Cutting(NamedTuple):
    """A chunk as frameworks hold it."""

    id: str
    content: str
    """The chunk's context, then its text."""
    metadata: dict[str, Any]


class Splitting:
    """One call on some texts. A loader may give a text for each page, so ids count across them."""

    def __init__(self, chunker: DocumentChunker, flat_metadata: bool, first_page: int) -> None:
        if first_page not in (0, 1):
            raise ArgumentError(f"first_page must be 0 or 1, not {first_page!r}.")
        self._chunker = chunker
        self._flat_metadata = flat_metadata
        self._first_page = first_page
        self._plan = chunker.plan()
        self._ids: dict[str | None, ChunkIds] = {}
        self.budget = self._plan.budget

    def pieces(
        self,
        text: str,
        metadata: Mapping[str, Any],
        frame: Frame | None = None,
        name: str | None = None,
        scope: str | None = None,
    ) -> list[Cutting]:
        """The pieces of `text`, each of which fits within `frame`. `name` stands in for a path.

        Ids are made from the path, or from `scope` if the text is itself a chunk of that path.
        """
        document = self._chunker.document(text)
        path = source_path(metadata) or name
        ids = self._ids.setdefault(scope or path, ChunkIds(scope or path))
        pieces = []
        for chunk in Run(
            document, self._plan.framed(frame) if frame else self._plan, path=path
        ).chunks():
            content = chunk.context + chunk.text
            described = chunk_metadata(
                chunk,
                metadata,
                # Offsets into extracted text would point at the wrong place in the caller's.
                has_offsets=not document.extracted,
                flat=self._flat_metadata,
                first_page=self._first_page,
            )
            pieces.append(Cutting(ids.next(text_hash(content)), content, described))
        return pieces
