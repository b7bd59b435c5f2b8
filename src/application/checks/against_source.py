"""Reads the source again, and holds the chunks to it."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import fields_dict

from ...domain.documents.model import Document
from ...domain.errors import ArgumentError, OutputError
from ...domain.index import GENERATOR, ChunkIndex
from ...domain.transcripts.model import Transcript
from ..output.citations import speech_fields, total_fields
from ..output.indexing import source_hash
from ..output.names import EXTRACTED_TEXT, INDEX
from ..output.records import damaged
from ..output.stored import Problem, StoredOutput
from ..ports import Readers, Source
from ..settings.limits import MAX_INPUT_BYTES
from ..settings.read_options import ReadOptions
from .citations import check_attribution, check_fields, check_places
from .completeness import ReadBack, check_speech, check_text, due_segments

_REFRESH = "Run chunkfit chunk on it again, with --force, to refresh the output."


def check_against_source(
    stored: StoredOutput, chunks: Sequence[ReadBack], source: Source | None, readers: Readers
) -> Iterator[Problem]:
    """What is missing or wrongly cited. With no source, `source.md` stands in as far as it can."""
    index, info = stored.index, stored.index.source
    if source and info and source_hash(source) != info.sha256:
        yield Problem(source.name, "it is not the file that was chunked: its hash differs")
        source = None
    try:
        extracted = stored.extracted_text()
    except OutputError as error:
        yield Problem(EXTRACTED_TEXT, str(error))
        return
    if source is None:
        if extracted is not None:
            yield from check_text(index, chunks, Document(extracted, omitted=index.omitted or ()))
        return
    content = readers.read(source, _options_of(index, source), index.kind).content
    yield from (Problem(source.name, str(notice)) for notice in content.notices if notice.is_loss)
    if isinstance(content, Transcript):
        problems = list(_of_transcript(index, chunks, content))
    elif extracted not in (None, content.text):
        problems = [Problem(EXTRACTED_TEXT, "it is not the text that the source gives")]
    else:
        problems = [*check_text(index, chunks, content), *check_places(index, chunks, content)]
    if problems and index.generator != GENERATOR:
        cause = f"{index.generator}, an earlier release, read it differently from this one"
        problems = [Problem(source.name, f"{cause} ({problems[0]}). {_REFRESH}")]
    yield from problems


def _options_of(index: ChunkIndex, source: Source) -> ReadOptions:
    """The options that the source was read with."""
    given: dict[str, Any] = {
        n: v for n, v in index.options.items() if n in fields_dict(ReadOptions)
    }
    if index.source and not index.is_transcript:
        given["format"] = index.source.format
    given["max_input_bytes"] = max(MAX_INPUT_BYTES, len(source.data))
    try:
        return ReadOptions(**given)
    except ArgumentError:
        raise damaged(INDEX) from None


def _of_transcript(
    index: ChunkIndex, chunks: Sequence[ReadBack], transcript: Transcript
) -> Iterator[Problem]:
    total = len(transcript.segments)
    if total != index.total_segments:
        yield Problem(INDEX, f"it has {index.total_segments} segments, the source {total}")
        return
    for chunk, due in zip(chunks, due_segments(chunks, transcript.segments), strict=True):
        if due:
            yield from check_fields(chunk.entry.chunk_id, chunk.entry, speech_fields(due))
            yield from list(check_speech(chunk, due)) or check_attribution(index, chunk, due)
    yield from check_fields("the whole", index, total_fields(transcript))
