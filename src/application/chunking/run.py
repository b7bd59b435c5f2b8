"""The one way from an input to its chunks: read, plan, pack."""

import logging
from collections.abc import Iterator, Sequence

from ...domain.cutting.packing.loop import Packed
from ...domain.model.chunk import Chunk
from ...domain.model.document import Document
from ...domain.model.transcript import Transcript
from ..output.index import ChunkIndex, SourceInfo
from ..output.index_file import index_text
from ..output.layouts.json_lines import chunk_line
from ..output.names import CHUNK_LINES, EXTRACTED_TEXT, INDEX
from ..ports import Adapters, Source, Wanted
from .budget_warnings import BudgetWarnings
from .indexing import IndexBuilder, source_info
from .options import Options
from .plan import Plan, kind_of, make_plan
from .writing import OutputFile


class Run:
    """One pass over an input. Chunks are made as they are consumed, and not kept."""

    def __init__(
        self,
        content: Transcript | Document,
        plan: Plan,
        info: SourceInfo | None = None,
        extras: Sequence[str] = (),
        path: str | None = None,
    ) -> None:
        self.content = content
        self._plan = plan
        self._info = info
        self._path = path
        self._extras = list(extras)
        self._builder = IndexBuilder(content, plan)
        self._index: ChunkIndex | None = None

    @classmethod
    def of_source(
        cls,
        adapters: Adapters,
        source: Source,
        path: str,
        options: Options,
        wanted: Wanted = None,
        *,
        is_printed: bool = False,
    ) -> "Run":
        """Read `source`, whose `path` goes into the ids, and plan its chunks."""
        reading = adapters.readers.read(source, options.reading, wanted)
        kind = kind_of(reading.content)
        # A printed line holds a transcript's whole file as its text, but no document's envelope.
        if is_printed and (kind == "document" or options.storing.layout is None):
            options = options.changed(layout="jsonl")
        plan = make_plan(options, kind, adapters.tokenizers)
        info = source_info(source, path, reading)
        return cls(
            reading.content, plan, info, adapters.readers.extras_for(info.format), path or None
        )

    @property
    def is_blank(self) -> bool:
        """Whether the input holds no text."""
        return isinstance(self.content, Document) and not self.content.text.strip()

    def chunks(self) -> Iterator[Chunk]:
        """Yield the chunks. With no index to hold them, warnings on the budget are logged."""
        warnings = BudgetWarnings(self._plan)
        for packed in self._packed():
            warnings.note(packed)
            yield packed.chunk
        for warning in warnings.on_chunks():
            logging.getLogger("chunkfit").warning("%s", warning)

    def lines(self) -> Iterator[str]:
        """The chunks as JSON Lines."""
        for packed in self._packed():
            line = chunk_line(packed.chunk, self._info.file if self._info else None)
            self._builder.add(packed, line)
            yield line + "\n"

    def files(self) -> Iterator[OutputFile]:
        """Yield every file of the output, the index last."""
        layout = self._plan.layout
        if layout.suffix is None:
            yield CHUNK_LINES, self.lines()
        else:
            for packed in self._packed():
                self._builder.add(packed, packed.text)
                yield layout.file_of(packed.chunk.chunk_index), [packed.text]
        if isinstance(self.content, Document) and self.content.extracted:
            yield EXTRACTED_TEXT, [self.content.text]
        yield INDEX, index_text(self.index())

    def index(self) -> ChunkIndex:
        """The index, once the chunks are consumed."""
        if self._index is None:
            self._index = self._builder.build(self._info, self._extras)
        return self._index

    def _packed(self) -> Iterator[Packed]:
        return self._plan.pack(self.content, self._path)
