"""A front for callers that already hold a PDF's text."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from ...application.ports import TokenizerSpec
from ...application.settings.measures import packing_measure
from ...application.settings.plan import logged
from ...domain.budget import Limit, TokenBudget, whole_number
from ...domain.documents.cuts import DocumentRules
from ...domain.documents.marked_text import classify_lines, document_from_marks
from ...domain.documents.material import pack_document
from ...domain.errors import ArgumentError
from ..container import container

# A character of four bytes that no vocabulary has a token for, so none costs more.
_COSTLIEST_CHARACTER = "\U0010fffd"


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
        least = packing_measure(self.tokenizer, container.tokenizers()).count(_COSTLIEST_CHARACTER)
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
        budget = TokenBudget(Limit(packing_measure(config.tokenizer, container.tokenizers()), size))
        rules = DocumentRules(
            headings_split=config.chunk_respect_headings,
            tables_split=config.chunk_respect_tables,
            tables_keep_heading=False,
            keep_tables_whole=config.chunk_respect_tables,
            overlap=overlap if overlap < size else size // 2,
        )
        document = document_from_marks(text or "", headings or (), page_boundaries or ())
        chunks = logged(pack_document(document, budget, rules), previews=config.log_chunk_previews)
        return [
            {
                "text": chunk.text,
                "page_numbers": chunk.page_numbers,
                "heading_path": chunk.heading_path,
                "content_type": classify_lines(chunk.text).value,
                "chunk_index": chunk.chunk_index,
                "chunk_hash": chunk.chunk_hash,
            }
            for chunk, _, _ in chunks
        ]
