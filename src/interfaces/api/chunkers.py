"""Chunkers: options that are set once and applied to many inputs."""

from collections.abc import Iterable
from types import EllipsisType
from typing import Unpack, cast

from attrs import frozen

from ...application.chunking.options import Options
from ...application.chunking.plan import DEFAULT_CHUNK_SIZE, Plan, make_plan
from ...application.chunking.run import Run
from ...application.chunking.writing import replace_output
from ...application.inputs.sources import name_of, source_at
from ...application.output.index import ChunkIndex
from ...domain.base.errors import ArgumentError, errors_about, require_text
from ...domain.model.chunk import Chunk, TranscriptChunk
from ...domain.model.document import Document
from ...domain.model.transcript import Segment, Transcript
from ..container import container
from .keywords import DocumentKeywords, TranscriptKeywords
from .locations import FileLike, Location, cited_path, location, origin
from .options import lists_options, options_from


@lists_options(TranscriptKeywords)
@frozen(init=False)
class TranscriptChunker:
    """Cuts the segments of a transcript into chunks that fit.

    Args:
        target_tokens: The size to fill; by default the profile's, 18,000. `None` packs by count.
            A target that is given wins over `chunk_size`.
    """

    _options: Options

    def __init__(
        self, target_tokens: int | EllipsisType | None = ..., **options: Unpack[TranscriptKeywords]
    ) -> None:
        own: dict[str, object] = {}
        if target_tokens is None and not options.get("budget"):
            own = {"no_token_limit": True}
        elif target_tokens not in (None, ...):
            own = {"target_tokens": target_tokens, "chunk_size": None}
        checked = options_from(options, TranscriptKeywords, "TranscriptChunker", **own)
        object.__setattr__(self, "_options", checked)
        self._plan()

    @property
    def target_tokens(self) -> int | None:
        """The size that chunks are filled to. `None` if they are packed by count."""
        return self._plan().budget.target.maximum

    @property
    def chunk_size(self) -> int:
        """How many segments a chunk has, if chunks are packed by count."""
        return self._options.limits.chunk_size or DEFAULT_CHUNK_SIZE

    def split(self, segments: Iterable[Segment]) -> list[TranscriptChunk]:
        """Return the chunks, each with its `segments` and the text that `chunk` would write."""
        return cast(list[TranscriptChunk], list(Run(_transcript(segments), self._plan()).chunks()))

    def chunk(self, segments: Iterable[Segment], output_dir: Location) -> ChunkIndex:
        """Write the chunks to `output_dir`, and return their index."""
        transcript = _transcript(segments)
        if not transcript.segments:
            raise ArgumentError("there are no segments to chunk.")
        run, storage, storing = (
            Run(transcript, self._plan()),
            container.storage(),
            self._options.storing,
        )
        folder = location(output_dir)
        with errors_about("the transcript"):
            writer = storage.writer(folder, storing.flush)
            replace_output(storage.reader(folder), writer, run.files(), force=storing.force)
        return run.index()

    def _plan(self) -> Plan:
        return make_plan(self._options, "transcript", container.tokenizers())


@lists_options(DocumentKeywords)
@frozen(init=False)
class DocumentChunker:
    """Cuts documents along their structure into chunks that fit.

    Args:
        target_tokens: The size to fill; by default the profile's, 512.
    """

    _options: Options

    def __init__(
        self, target_tokens: int | None = None, **options: Unpack[DocumentKeywords]
    ) -> None:
        # Chunks are returned bare, so no file's header counts unless a layout is asked for.
        own = {"target_tokens": target_tokens, "layout": options.get("layout") or "jsonl"}
        checked = options_from(options, DocumentKeywords, "DocumentChunker", **own)
        object.__setattr__(self, "_options", checked)
        container.readers().check(checked.reading)
        self.plan()

    @property
    def target_tokens(self) -> int | None:
        """The size that chunks are filled to."""
        return self.plan().budget.target.maximum

    def split(self, text: str, format: str | None = None) -> list[Chunk]:
        """Return the chunks of `text`: plain `text` by default, or `markdown`, `python`, ..."""
        return list(Run(self.document(text, format), self.plan()).chunks())

    def split_file(self, path: FileLike, *, name: str | None = None) -> list[Chunk]:
        """Return the chunks of a file. Captions and speech-to-text JSON give their turns.

        Turns that are written in a document stay as they stand.

        Args:
            path: A path or URL, bytes, or a binary file object.
            name: The file's name, for bytes. It hints at the format, and goes into the ids.
        """
        adapters, most_bytes = container.adapters(), self._options.reading.max_input_bytes
        found = origin(path, name, most_bytes)
        with errors_about(name_of(found) or "the data"):
            source = source_at(found, adapters.storage, most_bytes)
            run = Run.of_source(
                adapters, source, cited_path(path, name) or source.name, self._options, "readable"
            )
        return list(run.chunks())

    def document(self, text: str, format: str | None = None) -> Document:
        """Return `text` with the structure that it is cut along."""
        reading = self._options.reading
        with errors_about("the text"):
            return container.readers().read_text(
                require_text(text), format or reading.format or "text", reading.heading_pattern
            )

    def plan(self) -> Plan:
        """Return the options, resolved against their profile."""
        return make_plan(self._options, "document", container.tokenizers())


def _transcript(segments: Iterable[Segment]) -> Transcript:
    listed = list(segments)
    if not all(isinstance(s, Segment) and isinstance(s.text, str) for s in listed):
        raise ArgumentError("segments must be Segment objects, such as read_transcript returns.")
    return Transcript(listed)
