"""A folder of output, read back."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from ...domain.base.errors import OutputError
from ..ports import FileReader
from .index import ChunkEntry
from .index_file import parse_index
from .layouts import LAYOUTS, ChunkContent
from .names import CHUNK_LINES, EXTRACTED_TEXT, INDEX, REPORT, chunk_id, joined
from .ownership import chunk_files, owned_files


class Problem(NamedTuple):
    """A check that did not hold."""

    file: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}: {self.message}"


class StoredChunk(NamedTuple):
    """A chunk as it is found."""

    chunk_index: int
    entry: ChunkEntry
    location: str
    """The chunk's file, or `chunks.jsonl:LINE`."""
    data: bytes | None
    fault: str | None
    """Why it is not what the index describes."""


class StoredOutput:
    """An index and its chunks. Paths come from the layout, never from the index."""

    def __init__(self, files: FileReader) -> None:
        self.files = files
        try:
            self.index = parse_index(files.read(INDEX))
        except OutputError as error:
            raise OutputError(f"{files.location}: {error}") from None
        self.layout = LAYOUTS[self.index.layout]
        self._lines: list[bytes] | None = None

    def location(self, chunk_index: int) -> str:
        """A chunk's file, or `chunks.jsonl:LINE`."""
        file = self.layout.file_of(chunk_index)
        return file if self.layout.suffix else f"{file}:{chunk_index + 1}"

    def chunks(self) -> Iterator[StoredChunk]:
        """Every chunk that the index lists."""
        return map(self.chunk, range(len(self.index.chunks)))

    def chunk(self, chunk_index: int) -> StoredChunk:
        """One chunk, checked against its hash."""
        entry = self.index.chunks[chunk_index]
        line = None if self.layout.suffix else chunk_index + 1
        due = (chunk_id(chunk_index), self.layout.file_of(chunk_index), line)
        data = fault = None
        try:
            data = self._read(chunk_index)
        except OutputError as error:
            fault = str(error)
        if (entry.chunk_id, entry.file, entry.line) != due:
            fault = "the index lists another name in its place"
        elif data is not None and sha256(data).hexdigest() != entry.sha256:
            fault = "its hash differs from the index, so it was edited or swapped"
        return StoredChunk(chunk_index, entry, self.location(chunk_index), data, fault)

    def content(self, chunk: StoredChunk) -> ChunkContent | None:
        """What `chunk` holds, if it can be read in this layout."""
        try:
            return None if chunk.data is None else self.layout.parse(chunk.data.decode())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None

    def sound_content(self, chunk_index: int) -> ChunkContent:
        """What a chunk holds, or `OutputError` if it is not what the index describes."""
        chunk = self.chunk(chunk_index)
        content = self.content(chunk)
        if chunk.fault or content is None:
            cause = (chunk.fault or "it is damaged").rstrip(".")
            raise OutputError(
                f"{joined(self.files.location, chunk.location)}: {cause}. Run chunkfit chunk again."
            )
        return content

    def extracted_text(self) -> str | None:
        """`source.md`, if this output has one. `OutputError` if it is not what the index says."""
        if self.index.source is None or self.index.source.extracted_sha256 is None:
            return None
        data = self.files.read(EXTRACTED_TEXT)
        if sha256(data).hexdigest() != self.index.source.extracted_sha256:
            raise OutputError("its hash differs from the index, so it was edited")
        return data.decode(errors="replace")

    def strays(self) -> Iterator[Problem]:
        """Chunks that the index does not list."""
        total = len(self.index.chunks)
        listed = set(map(self.layout.file_of, range(total)))
        present = chunk_files(self.files)
        for name in sorted(present - listed):
            yield Problem(name, "is not in the index")
        if CHUNK_LINES in present & listed and len(self._chunk_lines()) > total:
            yield Problem(f"{CHUNK_LINES}:{total + 1}", "is not in the index")

    def is_intact(self) -> bool:
        """Whether our files in the folder are exactly what the index describes."""
        total = len(self.index.chunks)
        listed = {INDEX, REPORT, EXTRACTED_TEXT, *map(self.layout.file_of, range(total))}
        try:
            self.extracted_text()
            return (
                owned_files(self.files) <= listed
                and not any(chunk.fault for chunk in self.chunks())
                and (self.layout.suffix is not None or len(self._chunk_lines()) == total)
            )
        except OutputError:
            return False

    def _read(self, chunk_index: int) -> bytes:
        if self.layout.suffix:
            return self.files.read(self.layout.file_of(chunk_index))
        lines = self._chunk_lines()
        if chunk_index >= len(lines):
            raise OutputError("the line is missing")
        return lines[chunk_index]

    def _chunk_lines(self) -> list[bytes]:
        if self._lines is None:
            self._lines = self.files.read(CHUNK_LINES).splitlines()
        return self._lines
