"""The library. Import these names from `chunkfit`."""

from ...application.output.index import ChunkEntry, ChunkIndex
from ...application.output.manifest import AbsentInput, Manifest, ManifestEntry
from ...application.output.stored import Problem
from ...application.prompts.requests import FittedRequest
from ...domain.base.errors import (
    ArgumentError,
    ChunkfitError,
    InputError,
    MissingExtraError,
    OutputError,
    StorageError,
    TokenizerError,
)
from ...domain.model.budget import Limit, Measure, TokenBudget
from ...domain.model.chunk import Chunk, TranscriptChunk
from ...domain.model.document import Box
from ...domain.model.transcript import Segment
from ...domain.prompts.assembly import AssembledContext, ContextItem
from ...domain.prompts.shares import distribute_budget
from ...domain.prompts.truncation import estimate_tokens
from ...domain.search.model import Excerpts, Passage
from .chunkers import DocumentChunker, TranscriptChunker
from .chunking import chunk_file, chunk_files, split_file
from .context import (
    assemble_context,
    cap_item_tokens,
    count_request,
    fit_request,
    shorten,
    truncate_to_tokens,
)
from .excerpts import clear_cache, outline, read, search
from .files import load_chunks, read_transcript, verify
from .pdf_chunker import PDFChunker, PDFProcessorConfig
from .tokens import TokenCounter, count_tokens

__all__ = [
    "AbsentInput",
    "ArgumentError",
    "AssembledContext",
    "Box",
    "Chunk",
    "ChunkEntry",
    "ChunkIndex",
    "ChunkfitError",
    "ContextItem",
    "DocumentChunker",
    "Excerpts",
    "FittedRequest",
    "InputError",
    "Limit",
    "Manifest",
    "ManifestEntry",
    "Measure",
    "MissingExtraError",
    "OutputError",
    "PDFChunker",
    "PDFProcessorConfig",
    "Passage",
    "Problem",
    "Segment",
    "StorageError",
    "TokenBudget",
    "TokenCounter",
    "TokenizerError",
    "TranscriptChunk",
    "TranscriptChunker",
    "assemble_context",
    "cap_item_tokens",
    "chunk_file",
    "chunk_files",
    "clear_cache",
    "count_request",
    "count_tokens",
    "distribute_budget",
    "estimate_tokens",
    "fit_request",
    "load_chunks",
    "outline",
    "read",
    "read_transcript",
    "search",
    "shorten",
    "split_file",
    "truncate_to_tokens",
    "verify",
]
