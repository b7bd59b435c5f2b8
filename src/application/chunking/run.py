"""One pass over an input, which gives the files of its output."""

from collections.abc import Iterator

from ...domain.cutting.packing.loop import Packed
from ...domain.model.document import Document
from ...domain.model.transcript import Transcript
from ..output.index import ChunkIndex, SourceInfo
from ..output.index_file import index_text
from ..output.layouts.json_lines import chunk_line
from ..output.names import CHUNK_LINES, EXTRACTED_TEXT, INDEX
from .indexing import IndexBuilder
from .plan import Plan
from .writing import OutputFile


class Run:
    """Chunks are made as they are consumed, and not kept."""

    def __init__(
        self, content: Transcript | Document, info: SourceInfo | None, plan: Plan, extras: list[str]
    ) -> None:
        self._content = content
        self._info = info
        self._plan = plan
        self._extras = extras
        self._builder = IndexBuilder(content, plan)
        self._index: ChunkIndex | None = None

    def lines(self) -> Iterator[str]:
        """The chunks as JSON Lines."""
        for packed in self._chunks():
            line = chunk_line(packed.chunk, self._info.file if self._info else None)
            self._builder.add(packed, line)
            yield line + "\n"

    def files(self) -> Iterator[OutputFile]:
        """Every file of the output, the index last."""
        layout = self._plan.layout
        if layout.suffix is None:
            yield CHUNK_LINES, self.lines()
        else:
            for packed in self._chunks():
                self._builder.add(packed, packed.text)
                yield layout.file_of(packed.chunk.chunk_index), [packed.text]
        if isinstance(self._content, Document) and self._content.extracted:
            yield EXTRACTED_TEXT, [self._content.text]
        yield INDEX, index_text(self.index())

    def index(self) -> ChunkIndex:
        """The index, once the chunks are consumed."""
        if self._index is None:
            self._index = self._builder.build(self._info, self._extras)
        return self._index

    def _chunks(self) -> Iterator[Packed]:
        return self._plan.pack(self._content, self._info.full_path if self._info else None)
