"""A front for callers that already hold a PDF's text."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from ...application.ports import TokenizerSpec
from ...domain.base.errors import ArgumentError
from ...domain.cutting.documents.rules import DocumentRules
from ...domain.model.budget import whole_number
from ...domain.reading.documents.marked_text import classify_lines, document_from_marks
from ..container import container


@frozen
class PDFProcessorConfig:
    """How `PDFChunker` cuts."""

    chunk_size_tokens: int = 512
    chunk_overlap_tokens: int = 50
    chunk_respect_headings: bool = True
    chunk_respect_tables: bool = True
    log_chunk_previews: bool = False
    tokenizer: TokenizerSpec = "heuristic"

    def __attrs_post_init__(self) -> None:
        whole_number(self.chunk_overlap_tokens, "chunk_overlap_tokens", 0)
        # Checked here, since `chunk` promises not to raise.
        least = container.split_extracted().least_size(self.tokenizer)
        if whole_number(self.chunk_size_tokens, "chunk_size_tokens", 1) < least:
            raise ArgumentError(f"chunk_size_tokens must be at least {least} with this tokenizer.")


@frozen
class PDFChunker:
    """Cuts extracted text, with the caller's own headings and pages."""

    config: PDFProcessorConfig = field(factory=PDFProcessorConfig)

    def chunk(
        self,
        text: str,
        headings: Iterable[tuple[int, str, int]] | None = None,
        page_boundaries: Iterable[int] | None = None,
    ) -> list[dict[str, Any]]:
        """The chunks of `text`, given `(level, title, offset)` headings and page starts."""
        config = self.config
        size, overlap = config.chunk_size_tokens, config.chunk_overlap_tokens
        rules = DocumentRules(
            headings_split=config.chunk_respect_headings,
            tables_split=config.chunk_respect_tables,
            tables_keep_heading=False,
            keep_tables_whole=config.chunk_respect_tables,
            overlap=overlap if overlap < size else size // 2,
        )
        document = document_from_marks(text or "", headings or (), page_boundaries or ())
        split = container.split_extracted()
        chunks = split(document, size, config.tokenizer, rules, previews=config.log_chunk_previews)
        return [
            {
                "text": chunk.text,
                "page_numbers": chunk.page_numbers,
                "heading_path": chunk.heading_path,
                "content_type": classify_lines(chunk.text).value,
                "chunk_index": chunk.chunk_index,
                "chunk_hash": chunk.chunk_hash,
            }
            for chunk in chunks
        ]
