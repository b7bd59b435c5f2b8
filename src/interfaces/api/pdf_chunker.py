"""A front for callers that already hold a PDF's text."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve, field, frozen

from ...application.chunking.options import Options
from ...application.chunking.plan import make_plan
from ...application.chunking.run import Run
from ...application.ports import TokenizerSpec
from ...application.ports.measures import packing_measure
from ...domain.base.errors import ArgumentError
from ...domain.model.budget import whole_number
from ...domain.reading.documents.marked_text import classify_lines, document_from_marks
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
    tokenizer: TokenizerSpec = "generic"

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
        options = Options.of(
            profile="rag",
            target_tokens=size,
            tokenizer=config.tokenizer,
            overlap=overlap if overlap < size else size // 2,
            respect_headings=config.chunk_respect_headings,
            respect_tables=config.chunk_respect_tables,
            keep_tables_whole=config.chunk_respect_tables,
            log_previews=config.log_chunk_previews,
        )
        plan = make_plan(options, "document", container.tokenizers())
        plan = evolve(plan, rules=evolve(plan.rules, tables_keep_heading=False))
        document = document_from_marks(text or "", headings or (), page_boundaries or ())
        return [
            {
                "text": chunk.text,
                "page_numbers": chunk.page_numbers or [1],
                "heading_path": chunk.heading_path,
                "content_type": classify_lines(chunk.text).value,
                "chunk_index": chunk.chunk_index,
                "chunk_hash": chunk.chunk_hash,
            }
            for chunk in Run(document, plan).chunks()
        ]
