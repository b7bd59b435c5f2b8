"""A chunk: text that fits, and what is needed to cite it."""

from collections.abc import Sequence
from hashlib import sha256

from attrs import field, frozen

from .budget import utf8
from .documents.model import ContentType
from .transcripts.model import Segment


def text_hash(text: str) -> str:
    """The SHA-256 of `text` in UTF-8, in hex."""
    return sha256(utf8(text)).hexdigest()


@frozen
class Chunk:
    """A piece of a document or transcript.

    For a document, `source_text[start:end] == text`. For a transcript, `text` is what its layout
    writes, and offsets and lines refer to the speech alone, one segment a line.
    """

    text: str
    start: int
    end: int
    line_range: tuple[int, int]
    """The first and last line, from 1."""
    context: str
    """What goes in front of `text` when it is embedded. It ends with its own separator."""
    tokens: int
    """The final text, context and envelope included, in the target's tokenizer."""
    chunk_index: int
    chunk_hash: str
    heading_path: list[str] = field(hash=False)
    page_numbers: list[int] = field(hash=False)
    content_type: str = ContentType.NARRATIVE.value


@frozen(kw_only=True)
class TranscriptChunk(Chunk):
    """A chunk of a transcript, with its segments, times and speakers."""

    segments: Sequence[Segment] = field(hash=False, repr=False)
    segment_range: tuple[int, int]
    segment_offset: int
    """How many characters of the first segment earlier chunks hold."""
    start_ms: int | None
    end_ms: int | None
    speakers: list[str] = field(hash=False)
