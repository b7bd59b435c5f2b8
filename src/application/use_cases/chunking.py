"""Use case: chunk one input."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from attrs import evolve, fields, frozen

from ...domain.documents.model import Document
from ...domain.errors import InputError, OutputError
from ...domain.index import GENERATOR, ChunkIndex, Kind, Settings, SourceInfo
from ...domain.transcripts.model import Transcript
from ..output.index_file import index_text
from ..output.indexing import IndexBuilder, source_hash, source_info
from ..output.layouts.json_lines import chunk_line
from ..output.names import CHUNK_LINES, EXTRACTED_TEXT, INDEX
from ..output.stored import StoredOutput
from ..ports import FileReader, FileWriter, OutputFile, Reading, Source, SourceReader, Tokenizers
from ..settings.measures import is_findable
from ..settings.options import Options
from ..settings.plan import Plan, make_plan


class Result(NamedTuple):
    """The index of an input's output, and whether that output was there already."""

    output: ChunkIndex
    unchanged: bool


@frozen
class Chunking:
    """Bytes → reader → packing → layout → writer."""

    tokenizers: Tokenizers
    reader: SourceReader
    files: FileReader
    writer: FileWriter

    def plan(self, options: Options, kind: Kind) -> Plan:
        """How `options` apply to an input of `kind`."""
        return make_plan(options, kind, self.tokenizers)

    def read(self, source: Source, options: Options, kind: Kind | None = None) -> Reading:
        """The speech or text in `source`."""
        return self.reader(source, options, kind)

    def to_folder(self, source: Source, folder: Path, options: Options) -> Result:
        """Write the chunks of `source`, unless `folder` holds exactly those already."""
        if index := self._current_index(source, folder, options):
            return Result(index, unchanged=True)
        reading = self._read_something(source, options)
        info = source_info(source, reading)
        return Result(self.write(reading.content, info, folder, options), unchanged=False)

    def write(
        self,
        content: Transcript | Document,
        info: SourceInfo | None,
        folder: Path,
        options: Options,
    ) -> ChunkIndex:
        """Write the chunks of `content` and their index."""
        run = Run(content, info, self.plan(options, _kind_of(content)))
        self.writer.replace(folder, run.files(), force=options.force)
        return run.index()

    def stream(self, source: Source, options: Options) -> "Run":
        """The run that gives the chunks of `source` as lines."""
        reading = self._read_something(source, options)
        plan = self.plan(
            evolve(options, layout=options.layout or "jsonl"), _kind_of(reading.content)
        )
        return Run(reading.content, source_info(source, reading), plan)

    def _read_something(self, source: Source, options: Options) -> Reading:
        reading = self.read(source, options)
        content = reading.content
        if isinstance(content, Document) and (not content.text or content.text.isspace()):
            raise InputError("is empty: it holds no text to chunk.")
        return reading

    def _current_index(self, source: Source, folder: Path, options: Options) -> ChunkIndex | None:
        if options.force or not self.writer.is_settled(folder):
            return None
        try:
            stored = StoredOutput(folder, self.files)
        except OutputError:
            return None
        index = stored.index
        origin = index.source and (index.source.file, index.source.sha256)
        if index.generator != GENERATOR or origin != (source.name, source_hash(source)):
            return None
        if options.counts_segments and not index.is_transcript:
            return None
        due = self.plan(options, index.kind).settings()
        same = all(getattr(index, f.name) == getattr(due, f.name) for f in fields(Settings))
        comparable = all(map(is_findable, (index.tokenizer, *index.ceilings)))
        return index if same and comparable and stored.is_intact() else None


class Run:
    """One pass over an input. Chunks are made as they are consumed, and not kept."""

    def __init__(self, content: Transcript | Document, info: SourceInfo | None, plan: Plan) -> None:
        self._content = content
        self._source_name = info.file if info else None
        self._plan = plan
        self._builder = IndexBuilder(content, info, plan)
        self._index: ChunkIndex | None = None

    def lines(self) -> Iterator[str]:
        """The chunks as JSON Lines."""
        for packed in self._plan.pack(self._content):
            line = chunk_line(packed.chunk, self._source_name)
            self._builder.add(packed, line)
            yield line + "\n"

    def files(self) -> Iterator[OutputFile]:
        """Every file of the output, the index last."""
        layout = self._plan.layout
        if layout.suffix is None:
            yield CHUNK_LINES, self.lines()
        else:
            for packed in self._plan.pack(self._content):
                self._builder.add(packed, packed.text)
                yield layout.file_of(packed.chunk.chunk_index), [packed.text]
        if isinstance(self._content, Document) and self._content.extracted:
            yield EXTRACTED_TEXT, [self._content.text]
        yield INDEX, index_text(self.index())

    def index(self) -> ChunkIndex:
        """The index, once the chunks are consumed."""
        if self._index is None:
            self._index = self._builder.build()
        return self._index


def _kind_of(content: Transcript | Document) -> Kind:
    return "transcript" if isinstance(content, Transcript) else "document"
