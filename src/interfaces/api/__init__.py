"""The library. Import these names from `chunkfit`."""

from ...application.output.stored import Problem
from ...domain.budget import Limit, Measure, TokenBudget
from ...domain.chunk import Chunk, TranscriptChunk
from ...domain.errors import (
    ArgumentError,
    ChunkfitError,
    InputError,
    MissingExtraError,
    OutputError,
    TokenizerError,
)
from ...domain.index import ChunkEntry, ChunkIndex
from ...domain.prompts.assembly import AssembledContext, ContextItem
from ...domain.prompts.shares import distribute_budget
from ...domain.prompts.truncation import estimate_tokens
from ...domain.transcripts.model import Segment
from .chunkers import DocumentChunker, TranscriptChunker
from .context import assemble_context, cap_item_tokens, truncate_to_tokens
from .files import chunk_file, read_transcript, verify
from .pdf_chunker import PDFChunker, PDFProcessorConfig
from .tokens import TokenCounter, count_tokens

__all__ = [
    "ArgumentError",
    "AssembledContext",
    "Chunk",
    "ChunkEntry",
    "ChunkIndex",
    "ChunkfitError",
    "ContextItem",
    "DocumentChunker",
    "InputError",
    "Limit",
    "Measure",
    "MissingExtraError",
    "OutputError",
    "PDFChunker",
    "PDFProcessorConfig",
    "Problem",
    "Segment",
    "TokenBudget",
    "TokenCounter",
    "TokenizerError",
    "TranscriptChunk",
    "TranscriptChunker",
    "assemble_context",
    "cap_item_tokens",
    "chunk_file",
    "count_tokens",
    "distribute_budget",
    "estimate_tokens",
    "read_transcript",
    "truncate_to_tokens",
    "verify",
]
