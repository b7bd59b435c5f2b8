"""A framework's text and metadata, cut into the texts and metadata of chunks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...application.chunking.plan import Frame
from ...application.chunking.run import Run
from ...domain.base.errors import ArgumentError
from ...domain.model.chunk import ChunkIds, text_hash
from ..api.chunkers import DocumentChunker
from .metadata import chunk_metadata, id_scope, source_path


class FrameworkChunk(NamedTuple):
    """A chunk as frameworks hold it."""

    id: str
    content: str
    """The chunk's context, then its text."""
    metadata: dict[str, Any]


class Splitting:
    """Cuts the texts of one call. Texts that nothing tells apart are numbered in their order."""

    def __init__(self, chunker: DocumentChunker, flat_metadata: bool, first_page: int) -> None:
        if first_page not in (0, 1):
            raise ArgumentError(f"first_page must be 0 or 1, not {first_page!r}.")
        self._chunker = chunker
        self._flat_metadata = flat_metadata
        self._first_page = first_page
        self._plan = chunker.plan()
        self._ids: dict[str, ChunkIds] = {}
        self.budget = self._plan.budget

    def pieces(
        self,
        text: str,
        metadata: Mapping[str, Any],
        frame: Frame | None = None,
        document_id: str | None = None,
    ) -> list[FrameworkChunk]:
        """Return the pieces of `text`, each of which fits within `frame`."""
        document, path = self._chunker.document(text), source_path(metadata)
        scope = id_scope(metadata, document_id)
        ids = self._ids.setdefault(scope, ChunkIds(scope))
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
            pieces.append(FrameworkChunk(ids.next(text_hash(content)), content, described))
        return pieces
