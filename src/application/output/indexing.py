"""Builds the index while chunks stream past."""

from collections.abc import Sequence
from hashlib import sha256

from attrs import asdict, evolve

from ...domain.budget import Limit
from ...domain.chunk import TranscriptChunk, text_hash
from ...domain.documents.model import Document
from ...domain.index import ChunkEntry, ChunkIndex, SourceInfo, Speakers, TimeRange
from ...domain.notice import Notice
from ...domain.packing.loop import Packed
from ...domain.prompts.truncation import size_within
from ...domain.transcripts.model import Transcript, speaker_counts, time_range, word_count
from ..ports import Reading, Source
from ..settings.plan import Plan
from .index_file import index_text
from .names import INDEX, chunk_id

# Agents read the index, so a file with a flaw on every line must not flood it.
_MOST_NOTICES = 100
_CLASSIC_FORMATS = ("vtt", "srt")


def source_info(source: Source, reading: Reading) -> SourceInfo:
    """What the index says about an input."""
    content = reading.content
    info = SourceInfo(
        file=source.name, format="plain", encoding=reading.encoding, sha256=source_hash(source)
    )
    if isinstance(content, Document):
        extracted = text_hash(content.text) if content.extracted else None
        return evolve(info, format=content.format, extracted_sha256=extracted)
    if content.dialect in _CLASSIC_FORMATS:
        return evolve(info, format=content.dialect)
    return evolve(info, dialect=content.dialect)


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
    """Keeps an entry per chunk, and not its text."""

    def __init__(
        self, content: Transcript | Document, source: SourceInfo | None, plan: Plan
    ) -> None:
        self._content = content
        self._source = source
        self._plan = plan
        self._names = [measure.name for measure in plan.budget.measures]
        self._entries: list[ChunkEntry] = []
        self._words = 0
        self._taken = 0

    def add(self, packed: Packed, stored: str) -> None:
        """Record a chunk, which is stored as the file or line `stored`."""
        chunk, layout = packed.chunk, self._plan.layout
        sizes = dict(zip(self._names, packed.sizes, strict=True))
        entry = ChunkEntry(
            chunk_id=chunk_id(chunk.chunk_index),
            file=layout.file_of(chunk.chunk_index),
            line=None if layout.suffix else chunk.chunk_index + 1,
            word_count=0,
            actual_tokens=chunk.tokens,
            sizes={c.measure.name: sizes[c.measure.name] for c in self._plan.budget.ceilings},
            sha256=text_hash(stored),
        )
        if isinstance(chunk, TranscriptChunk):
            entry = _with_speech(entry, chunk)
        else:
            entry = evolve(
                entry,
                start=chunk.start,
                end=chunk.end,
                page_numbers=chunk.page_numbers,
                heading_path=chunk.heading_path,
                whole_table=None if self._plan.budget.target.admits(chunk.tokens) else True,
                word_count=len(chunk.text.split()),
            )
            self._count_new_words(chunk.text, chunk.start, entry.word_count)
        self._entries.append(entry)

    def _count_new_words(self, text: str, start: int, words: int) -> None:
        repeated = max(self._taken - start, 0)
        self._words += len(text[repeated:].split()) if repeated else words
        if self._entries and start <= self._taken and not text[repeated].isspace():
            self._words -= 1  # The cut fell inside a word.
        self._taken = start + len(text)

    def build(self) -> ChunkIndex:
        """The index of the chunks recorded."""
        content = self._content
        index = ChunkIndex(
            **asdict(self._plan.settings(), recurse=False),
            source=self._source,
            total_chunks=len(self._entries),
            word_count=self._words,
            dropped=dict(content.dropped),
            warnings=warnings_of(content.notices) + self._budget_warnings(),
            chunks=self._entries,
        )
        if isinstance(content, Transcript):
            speakers = speaker_counts(content.segments)
            times = time_range(content.segments)
            index = evolve(
                index,
                title=content.title,
                total_segments=len(content.segments),
                duration_ms=times[1] if times else None,
                speakers=Speakers(
                    count=len(speakers), list=list(speakers), segment_counts=speakers
                ),
                word_count=word_count(content.segments),
            )
        else:
            index = evolve(index, total_pages=len(content.page_starts) or None)
        return evolve(index, warnings=[*index.warnings, *self._own_size_warnings(index)])

    def _budget_warnings(self) -> list[str]:
        plan = self._plan
        if plan.options.counts_segments:
            return [
                f"{entry.file if entry.line is None else entry.chunk_id} has {size} "
                f"{ceiling.measure.unit}, over the ceiling of {ceiling.maximum}"
                for entry in self._entries
                for ceiling in plan.budget.ceilings
                if not ceiling.admits(size := entry.sizes[ceiling.measure.name])
            ]
        if plan.options.target_tokens is None:
            return []
        binding = {self._binding_limit(entry) for entry in self._entries[:-1]}
        return [
            f"the {plan.profile.name} profile's ceiling of {ceiling} keeps chunks below the target "
            f"of {plan.budget.target}. Use --profile none to lift it."
            for ceiling in plan.profile_ceilings
            if ceiling in binding
        ]

    def _binding_limit(self, entry: ChunkEntry) -> Limit:
        budget = self._plan.budget
        sizes = {**entry.sizes, budget.target.measure.name: entry.actual_tokens}
        return max(
            budget.limits, key=lambda limit: sizes[limit.measure.name] / (limit.maximum or 1)
        )

    def _own_size_warnings(self, index: ChunkIndex) -> list[str]:
        text = "".join(index_text(index)) if self._plan.budget.ceilings else ""
        return [
            f"{INDEX} is itself over the ceiling of {ceiling}. Use chunkfit find to search it."
            for ceiling in self._plan.budget.ceilings
            if size_within(text, ceiling) is None
        ][:1]


def _with_speech(entry: ChunkEntry, chunk: TranscriptChunk) -> ChunkEntry:
    times = time_range(chunk.segments)
    beginning = (s for s in chunk.segments if not s.overlap and (s.part or 1) == 1)
    opens_ms = next((s.start_ms for s in beginning if s.start_ms is not None), None)
    goes_on = chunk.segments[0].overlap or chunk.segment_offset
    return evolve(
        entry,
        segment_range=chunk.segment_range,
        segment_offset=chunk.segment_offset or None,
        timestamp_range=TimeRange(start_ms=times[0], end_ms=times[1]) if times else None,
        opens_ms=opens_ms if goes_on else None,
        segment_count=len(chunk.segments),
        speaker_counts=speaker_counts(chunk.segments),
        word_count=word_count(chunk.segments),
    )
