"""Each entry point's keywords. `tools/write_keywords.py` writes this file."""

from typing import TypedDict

from ...application.chunking.ceilings import MaxTokens
from ...application.chunking.options import LayoutName, ProfileName
from ...application.ports import TokenizerSpec
from ...application.ports.read_options import GivenPairs
from ...domain.model.budget import TokenBudget


class ChunkKeywords(TypedDict, total=False):
    """What `chunk_file` takes."""

    profile: ProfileName | None
    target_tokens: int | None
    tokenizer: TokenizerSpec | None
    max_tokens: MaxTokens
    max_bytes: int | None
    max_lines: int | None
    max_line_length: int | None
    budget: TokenBudget | None
    no_token_limit: bool
    chunk_size: int | None
    overlap: int | None
    respect_headings: bool
    respect_tables: bool
    keep_tables_whole: bool
    contextualize: bool
    min_tokens: int | None
    with_title: bool
    prefix: str
    log_previews: bool
    layout: LayoutName | None
    flush: bool
    force: bool
    format: str | None
    encoding: str | None
    max_input_bytes: int
    raw_text: bool
    heading_pattern: str | None
    turn_pattern: str | None
    fields: GivenPairs
    rename: GivenPairs
    ocr: bool
    ocr_language: str
    boxes: bool


class SplitKeywords(TypedDict, total=False):
    """What `split_file` takes."""

    profile: ProfileName | None
    target_tokens: int | None
    tokenizer: TokenizerSpec | None
    max_tokens: MaxTokens
    max_bytes: int | None
    max_lines: int | None
    max_line_length: int | None
    budget: TokenBudget | None
    no_token_limit: bool
    chunk_size: int | None
    overlap: int | None
    respect_headings: bool
    respect_tables: bool
    keep_tables_whole: bool
    contextualize: bool
    min_tokens: int | None
    with_title: bool
    prefix: str
    log_previews: bool
    format: str | None
    encoding: str | None
    max_input_bytes: int
    heading_pattern: str | None
    turn_pattern: str | None
    fields: GivenPairs
    rename: GivenPairs
    ocr: bool
    ocr_language: str
    boxes: bool


class DocumentKeywords(TypedDict, total=False):
    """What `DocumentChunker` takes."""

    profile: ProfileName | None
    tokenizer: TokenizerSpec | None
    max_tokens: MaxTokens
    max_bytes: int | None
    max_lines: int | None
    max_line_length: int | None
    budget: TokenBudget | None
    overlap: int | None
    respect_headings: bool
    respect_tables: bool
    keep_tables_whole: bool
    contextualize: bool
    min_tokens: int | None
    with_title: bool
    prefix: str
    log_previews: bool
    layout: LayoutName | None
    format: str | None
    encoding: str | None
    max_input_bytes: int
    heading_pattern: str | None
    ocr: bool
    ocr_language: str
    boxes: bool


class TranscriptKeywords(TypedDict, total=False):
    """What `TranscriptChunker` takes."""

    profile: ProfileName | None
    tokenizer: TokenizerSpec | None
    max_tokens: MaxTokens
    max_bytes: int | None
    max_lines: int | None
    max_line_length: int | None
    budget: TokenBudget | None
    no_token_limit: bool
    chunk_size: int | None
    overlap: int | None
    prefix: str
    log_previews: bool
    layout: LayoutName | None
    flush: bool
    force: bool
    raw_text: bool


class SearchKeywords(TypedDict, total=False):
    """What `search` takes."""

    format: str | None
    encoding: str | None
    max_input_bytes: int
    heading_pattern: str | None
    turn_pattern: str | None
    fields: GivenPairs
    rename: GivenPairs
    ocr: bool
    ocr_language: str
