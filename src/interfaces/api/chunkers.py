"""Chunkers: options that are set once and applied to many inputs."""

import warnings
from collections.abc import Iterable
from inspect import signature
from typing import Any, cast

from attrs import asdict, field, frozen

from ...application.chunking.options import Options
from ...application.chunking.plan import DEFAULT_CHUNK_SIZE
from ...application.chunking.profiles import CLAUDE_CODE, RAG
from ...application.output.index import ChunkIndex
from ...domain.base.errors import ArgumentError, errors_about
from ...domain.model.chunk import Chunk, TranscriptChunk
from ...domain.model.kind import Kind
from ...domain.model.transcript import Segment, Transcript
from ..container import container
from .locations import FileLike, Location, location, origin

_NOT_FOR_SPLITTING = (
    *("force", "flush", "rename", "raw_text", "turn_pattern", "fields"),
    *("no_token_limit", "chunk_size"),
)


class _Default(int):
    """A number that the caller did not give, so a profile or another option may overrule it."""


def _given(value: int | None) -> int | None:
    return None if isinstance(value, _Default) else value


@frozen
class TranscriptChunker(Options):
    """Cuts the segments of a transcript into chunks that fit.

    Args:
        target_tokens: The size to fill; by default the profile's. `None` packs by count.
        chunk_size: Segments per chunk, whatever their size. A target that is given wins over it.

    The other keywords are those of `chunk_file`.
    """

    target_tokens: int | None = _Default(CLAUDE_CODE.target_tokens)
    chunk_size: int = field(default=_Default(DEFAULT_CHUNK_SIZE), kw_only=True)

    def __attrs_post_init__(self) -> None:
        _settle_target(self, self._options(), "transcript")

    def split(self, segments: Iterable[Segment]) -> list[TranscriptChunk]:
        """The chunks, each with its `segments` and the text that `chunk` would write."""
        chunks = container.split()(_transcript(segments), self._options())
        return cast(list[TranscriptChunk], chunks)

    def chunk(self, segments: Iterable[Segment], output_dir: Location) -> ChunkIndex:
        """Write the chunks and their index to `output_dir`."""
        transcript = _transcript(segments)
        if not transcript.segments:
            raise ArgumentError("there are no segments to chunk.")
        with errors_about("the transcript"):
            write = container.chunk_file().from_segments
            return write(transcript, location(output_dir), self._options())

    def _options(self) -> Options:
        target = _given(self.target_tokens)
        return _changed(
            self,
            target_tokens=target,
            chunk_size=_given(self.chunk_size) if target is None else None,
            no_token_limit=self.no_token_limit or (self.target_tokens is None and not self.budget),
        )


@frozen
class DocumentChunker(Options):
    """Cuts documents along their structure into chunks that fit.

    Args:
        target_tokens: The size to fill; by default the profile's.

    The other keywords are those of `chunk_file` for the budget, for cutting and for reading.
    """

    target_tokens: int = _Default(RAG.target_tokens)

    def __attrs_post_init__(self) -> None:
        _settle_target(self, self._options(), "document")
        warn_of_idle(self, stacklevel=4)

    def split(self, text: str, format: str | None = None) -> list[Chunk]:
        """The chunks of `text`: plain `text` by default, or `markdown`, `html`, `python`, ..."""
        split = container.split()
        return split(split.document(text, format or self.format, self), self._options())

    def split_file(self, path: FileLike, *, name: str | None = None) -> list[Chunk]:
        """The chunks of a file, which is read as a document even if it holds speech.

        Args:
            path: A path or URL, bytes, or a binary file object.
            name: The file's name, for bytes. It hints at the format, and goes into the ids.
        """
        split = container.split()
        document, found = split.file(origin(path, name, self.max_input_bytes), self, "document")
        return split(document, self._options(), found or None)

    def _options(self) -> Options:
        return _changed(self, target_tokens=_given(self.target_tokens))


# Help shows only the keywords that do something. The others are still taken, as they always were.
_shown = signature(DocumentChunker)
DocumentChunker.__signature__ = _shown.replace(  # type: ignore[attr-defined]
    parameters=[each for each in _shown.parameters.values() if each.name not in _NOT_FOR_SPLITTING]
)


def warn_of_idle(options: Options, stacklevel: int) -> None:
    """Warn of each option that was set, though it does nothing when a document is only split."""
    usual = Options()
    for name in _NOT_FOR_SPLITTING:
        if getattr(options, name) != getattr(usual, name):
            warnings.warn(f"{name} does nothing when documents are split.", stacklevel=stacklevel)


def _settle_target(chunker: Options, options: Options, kind: Kind) -> None:
    """Check the options, and make a target that was not given say what it came to."""
    target = container.split().budget(options, kind).target.maximum
    if options.target_tokens is None:
        object.__setattr__(chunker, "target_tokens", target and _Default(target))


def _changed(options: Options, **changes: Any) -> Options:
    return Options(**asdict(options, recurse=False) | changes)


def _transcript(segments: Iterable[Segment]) -> Transcript:
    listed = list(segments)
    if not all(isinstance(s, Segment) and isinstance(s.text, str) for s in listed):
        raise ArgumentError("segments must be Segment objects, such as read_transcript returns.")
    return Transcript(listed)
