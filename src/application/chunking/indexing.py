"""Builds the index while chunks stream past."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from attrs import asdict, evolve

from ...domain.cutting.packing.loop import Packed
from ...domain.model.chunk import Chunk, TranscriptChunk, text_hash
from ...domain.model.document import Document
from ...domain.model.notice import Notice
from ...domain.model.structure import shortened
from ...domain.model.transcript import Transcript, word_count
from ..output.citations import WordCounter, speech_fields, total_fields
from ..output.index import ChunkEntry, ChunkIndex, SourceInfo
from ..output.names import chunk_id
from ..ports import Reading, Source
from .budget_warnings import BudgetWarnings
from .plan import Plan

# Agents read the index, so a file with a flaw on every line must not flood it.
_MOST_NOTICES = 100
_CLASSIC_FORMATS = ("vtt", "srt")


def source_info(source: Source, path: str, reading: Reading) -> SourceInfo:
    """What the index says about an input."""
    content = reading.content
    dialect = extracted = None
    if isinstance(content, Document):
        format = content.format
        extracted = text_hash(content.text) if content.extracted else None
    elif content.dialect in _CLASSIC_FORMATS:
        format = content.dialect
    else:
        format, dialect = "plain", content.dialect
    return SourceInfo(
        file=source.name,
        path=None if path == source.name else path,
        format=format,
        dialect=dialect,
        encoding=reading.encoding,
        sha256=source_hash(source),
        extracted_sha256=extracted,
    )


def source_hash(source: Source) -> str:
    """The SHA-256 of an input's bytes, in hex."""
    return sha256(source.data).hexdigest()


def warnings_of(notices: Sequence[Notice]) -> list[str]:
    """A reader's notices as the index lists them."""
    warnings = [str(notice) for notice in notices[:_MOST_NOTICES]]
    if len(notices) > _MOST_NOTICES:
        warnings.append(f"and {len(notices) - _MOST_NOTICES} more like these")
    return warnings


class IndexBuilder:
    """Builds an index from chunks as they are added. It keeps their entries, not their text."""

    def __init__(self, content: Transcript | Document, plan: Plan) -> None:
        self._content = content
        self._plan = plan
        names = [measure.name for measure in plan.budget.measures]
        self._ceilings = {c.measure.name: names.index(c.measure.name) for c in plan.budget.ceilings}
        self._entries: list[ChunkEntry] = []
        self._words = WordCounter()
        self._listed = warnings_of(content.notices)
        self._warnings = BudgetWarnings(plan)

    def add(self, packed: Packed, stored: str) -> None:
        """Record a chunk, which is stored as the file or line `stored`."""
        chunk, layout = packed.chunk, self._plan.layout
        cut = packed.cut_after(chunk)
        entry = ChunkEntry(
            chunk_id=chunk_id(chunk.chunk_index),
            file=layout.file_of(chunk.chunk_index),
            line=None if layout.suffix else chunk.chunk_index + 1,
            cut=cut and cut.value,
            warnings=self._numbers_of(chunk.warnings) if layout.suffix else None,
            actual_tokens=chunk.tokens,
            sizes={name: packed.sizes[place] for name, place in self._ceilings.items()},
            sha256=text_hash(stored),
            **(_of_speech(chunk) if isinstance(chunk, TranscriptChunk) else self._of_text(chunk)),
        )
        self._entries.append(entry)
        self._warnings.note(packed)

    def build(self, source: SourceInfo | None, extras: list[str]) -> ChunkIndex:
        """The index of the chunks recorded."""
        content = self._content
        index = ChunkIndex(
            **asdict(self._plan.settings(), recurse=False),
            **{"word_count": self._words.total, **total_fields(content)},
            source=source,
            author=content.author and shortened(content.author),
            date=content.date,
            **_reader_fields(content),
            extras=extras or None,
            total_chunks=len(self._entries),
            dropped=dict(content.dropped),
            warnings=self._listed + self._warnings.on_chunks(),
            chunks=self._entries,
        )
        own = self._warnings.on_index(index)
        return evolve(index, warnings=[*index.warnings, *own]) if own else index

    def _numbers_of(self, warnings: Sequence[str]) -> list[int] | None:
        return [self._listed.index(each) for each in warnings if each in self._listed] or None

    def _of_text(self, chunk: Chunk) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "start": chunk.start,
            "end": chunk.end,
            "page_numbers": chunk.page_numbers,
            "heading_path": chunk.heading_path,
            "whole_table": None if self._plan.budget.target.admits(chunk.tokens) else True,
            "word_count": self._words.add(chunk.text, chunk.start),
        }
        if self._plan.layout.suffix:
            fields["line_range"] = chunk.line_range
            fields["content_type"] = chunk.content_type
            fields["context_length"] = len(chunk.context) or None
            fields["boxes"] = [box._asdict() for box in chunk.boxes] or None
        return fields


def _reader_fields(content: Transcript | Document) -> dict[str, Any]:
    if isinstance(content, Transcript):
        return {
            "title": content.title and shortened(content.title),
            "inferred": dict(content.inferred) or None,
        }
    return {
        "title": content.title and shortened(content.title),
        "ocr_pages": list(content.ocr_pages) or None,
        "omitted": list(content.omitted) if content.extracted and content.omitted else None,
    }


def _of_speech(chunk: TranscriptChunk) -> dict[str, Any]:
    return {
        "segment_range": chunk.segment_range,
        "segment_offset": chunk.segment_offset or None,
        "overlap_words": word_count([s for s in chunk.segments if s.overlap]) or None,
        **speech_fields(chunk.segments),
    }
