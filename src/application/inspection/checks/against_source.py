"""Reads the source again, and holds the chunks to it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from attrs import fields_dict

from ....domain.base.errors import ArgumentError, InputError, OutputError
from ....domain.base.limits import MAX_INPUT_BYTES
from ....domain.model.document import Document
from ....domain.model.transcript import Transcript
from ...chunking.indexing import source_hash, warnings_of
from ...output.citations import speech_fields, total_fields
from ...output.index import GENERATOR, ChunkIndex
from ...output.names import EXTRACTED_TEXT, INDEX
from ...output.records import damaged
from ...output.stored import Problem, StoredOutput
from ...ports import Readers, Source
from ...ports.read_options import ReadOptions
from .citations import check_attribution, check_fields, check_places
from .completeness import ReadBack, check_speech, check_text, due_segments

_REFRESH = "Run chunkfit chunk on it again, with --force, to refresh the output."


class Findings(NamedTuple):
    """What `verify` found, and how far it could look."""

    problems: list[Problem]
    warnings: Sequence[Problem] = ()
    left_out: Sequence[str] = ()
    """The kinds of the source's text that its reader drops on purpose."""
    unchecked: Sequence[str] = ()
    """The kinds of text that were compared with nothing."""


def check_against_source(
    stored: StoredOutput, chunks: Sequence[ReadBack], source: Source | None, readers: Readers
) -> Findings:
    """Find what `chunks` lack or cite wrongly. With no `source`, `source.md` stands in for it."""
    index, info = stored.index, stored.index.source
    try:
        extracted = stored.extracted_text()
    except OutputError as error:
        return Findings([Problem(EXTRACTED_TEXT, str(error))])

    def without_source() -> list[Problem]:
        document = Document(extracted or "", omitted=index.omitted or ())
        return [] if extracted is None else list(check_text(index, chunks, document))

    if source is None:
        return Findings(without_source())
    if info and source_hash(source) != info.sha256:
        other = Problem(source.name, "it is not the file that was chunked: its hash differs")
        return Findings([other, *without_source()])
    try:
        findings = _read_again(index, chunks, extracted, source, readers)
    except InputError as error:
        if index.generator == GENERATOR:
            raise
        findings = Findings([Problem(source.name, str(error))])
    if findings.problems and index.generator != GENERATOR:
        cause = f"{index.generator}, an earlier release, read it differently from this one"
        warning = Problem(source.name, f"{cause} ({findings.problems[0]}). {_REFRESH}")
        return Findings(without_source(), [warning], unchecked=["what that release read"])
    return findings


def _read_again(
    index: ChunkIndex,
    chunks: Sequence[ReadBack],
    extracted: str | None,
    source: Source,
    readers: Readers,
) -> Findings:
    content = readers.read(source, _options_of(index, source), index.kind).content
    problems = [Problem(source.name, str(notice)) for notice in content.notices if notice.is_loss]
    if isinstance(content, Transcript):
        problems += _of_transcript(index, chunks, content)
    elif extracted not in (None, content.text):
        problems.append(Problem(EXTRACTED_TEXT, "it is not the text that the source gives"))
    else:
        problems += [*check_text(index, chunks, content), *check_places(index, chunks, content)]
    doubts = warnings_of([notice for notice in content.notices if not notice.is_loss])
    warnings = [Problem(source.name, doubt) for doubt in doubts]
    return Findings(problems, warnings, list(content.dropped), content.report.unchecked)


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
