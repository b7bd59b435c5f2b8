"""Chunkers: options that are set once and applied to many inputs."""

from collections.abc import Iterable
from typing import Any, cast

from attrs import asdict, field, frozen

from ...application.settings.options import Options
from ...application.settings.plan import DEFAULT_CHUNK_SIZE
from ...application.settings.profiles import CLAUDE_CODE, RAG
from ...domain.chunk import Chunk, TranscriptChunk
from ...domain.errors import ArgumentError, errors_about
from ...domain.index import ChunkIndex
from ...domain.kind import Kind
from ...domain.transcripts.model import Segment, Transcript
from ..container import container
from .locations import Location, location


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

    The other keywords are those of `chunk_file`.
    """

    target_tokens: int = _Default(RAG.target_tokens)

    def __attrs_post_init__(self) -> None:
        _settle_target(self, self._options(), "document")

    def split(self, text: str, format: str | None = None) -> list[Chunk]:
        """The chunks of `text`: plain `text` by default, or `markdown`, `html`, `python`, ..."""
        split = container.split()
        return split(split.document(text, format or self.format), self._options())

    def split_file(self, path: Location) -> list[Chunk]:
        """The chunks of a file, which is read as a document even if it holds speech."""
        split = container.split()
        document, name = split.file(location(path), self, "document")
        return split(document, self._options(), name)

    def _options(self) -> Options:
        return _changed(self, target_tokens=_given(self.target_tokens))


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
