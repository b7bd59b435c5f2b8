"""Chunkers: options that are set once and applied to many inputs."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, cast

from attrs import asdict, field, frozen

from ...application.settings.options import Options
from ...application.settings.plan import DEFAULT_CHUNK_SIZE, Plan
from ...application.settings.profiles import CLAUDE_CODE, RAG
from ...domain.chunk import Chunk, TranscriptChunk
from ...domain.documents.model import Document
from ...domain.errors import ArgumentError, naming, require_text
from ...domain.index import ChunkIndex
from ...domain.transcripts.model import Segment, Transcript
from ...infrastructure.readers.reader import read_text
from ...infrastructure.storage.inputs import read_file
from ..container import container


class _Default(int):
    """A number that the caller did not give, so a profile or another option may overrule it."""


def _given(value: int | None) -> int | None:
    return None if isinstance(value, _Default) else value


@frozen
class TranscriptChunker(Options):
    """Cuts segments into chunks that fit.

    `None` as the target, or `chunk_size` alone, packs by count.
    """

    target_tokens: int | None = _Default(CLAUDE_CODE.target_tokens)
    chunk_size: int = field(default=_Default(DEFAULT_CHUNK_SIZE), kw_only=True)

    def __attrs_post_init__(self) -> None:
        container.chunking().plan(self._options(), "transcript")

    def split(self, segments: Iterable[Segment]) -> list[TranscriptChunk]:
        """The chunks, each with its `segments` and the text that `chunk` would write."""
        plan = container.chunking().plan(self._options(), "transcript")
        return [cast(TranscriptChunk, packed.chunk) for packed in plan.pack(_transcript(segments))]

    def chunk(self, segments: Iterable[Segment], output_dir: str | PathLike[str]) -> ChunkIndex:
        """Write the chunks and their index to `output_dir`."""
        transcript = _transcript(segments)
        if not transcript.segments:
            raise ArgumentError("there are no segments to chunk.")
        with naming("the transcript"):
            return container.chunking().write(transcript, None, Path(output_dir), self._options())

    def _options(self) -> Options:
        target = _given(self.target_tokens)
        return _changed(
            self,
            target_tokens=target,
            chunk_size=_given(self.chunk_size) if target is None else None,
            no_token_limit=self.no_token_limit or self.target_tokens is None,
        )


@frozen
class DocumentChunker(Options):
    """Cuts documents along their structure into chunks that fit."""

    target_tokens: int = _Default(RAG.target_tokens)

    def __attrs_post_init__(self) -> None:
        self._plan()

    def split(self, text: str, format: str | None = None) -> list[Chunk]:
        """The chunks of `text`: plain `text` by default, or `markdown`, `html`, `python`, ..."""
        with naming("the text"):
            return self._split(read_text(require_text(text), format or self.format or "text"))

    def split_file(self, path: str | PathLike[str]) -> list[Chunk]:
        """The chunks of a file, which is read as a document even if it holds speech."""
        with naming(path):
            source = read_file(Path(path), self.max_input_bytes)
            document = container.chunking().read(source, self, "document").content
        assert isinstance(document, Document)
        return self._split(document)

    def _split(self, document: Document) -> list[Chunk]:
        return [packed.chunk for packed in self._plan().pack(document)]

    def _plan(self) -> Plan:
        # Chunks are returned bare, so no file's header counts against them unless one is asked for.
        target, layout = _given(self.target_tokens), self.layout or "jsonl"
        return container.chunking().plan(
            _changed(self, target_tokens=target, layout=layout), "document"
        )


def _changed(options: Options, **changes: Any) -> Options:
    return Options(**asdict(options, recurse=False) | changes)


def _transcript(segments: Iterable[Segment]) -> Transcript:
    listed = list(segments)
    if not all(isinstance(s, Segment) and isinstance(s.text, str) for s in listed):
        raise ArgumentError("segments must be Segment objects, such as read_transcript returns.")
    return Transcript(listed)
