"""The index: what a folder of chunks holds, and the budget that they were cut to."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from ...domain.base.version import SCHEMA_VERSION, VERSION
from ...domain.model.kind import Kind

GENERATOR_PREFIX = "chunkfit "
GENERATOR = GENERATOR_PREFIX + VERSION


@frozen(kw_only=True)
class TimeRange:
    """The span from the first known time to the last."""

    start_ms: int
    end_ms: int


@frozen(kw_only=True)
class ChunkEntry:
    """One chunk. Fields that do not apply to its kind of input are `None`."""

    chunk_id: str
    file: str
    line: int | None = None
    segment_range: tuple[int, int] | None = None
    segment_offset: int | None = None
    """Set if the chunk goes on from within its first segment."""
    timestamp_range: TimeRange | None = None
    opens_ms: int | None = None
    """When the first segment that begins here starts, if the chunk opens with an earlier one."""
    segment_count: int | None = None
    speaker_counts: Mapping[str, int] | None = None
    headings: Sequence[str] | None = None
    """Those that stand between a transcript's turns."""
    overlap_words: int | None = None
    """How many words of speech, from its first, the chunk before holds too."""
    start: int | None = None
    end: int | None = None
    page_numbers: Sequence[int] | None = None
    heading_path: Sequence[str] | None = None
    line_range: tuple[int, int] | None = None
    content_type: str | None = None
    context_length: int | None = None
    boxes: Sequence[Mapping[str, object]] | None = None
    """This and the three before are set where the layout does not store them with the chunk."""
    cut: str | None = None
    """The kind of cut after it. `None` on the last chunk, and in output of release 0.1.0."""
    warnings: Sequence[int] | None = None
    """Which of the index's warnings concern its text, from 0, unless it stores them itself."""
    whole_table: bool | None = None
    """Set on a table that was allowed to pass the target."""
    word_count: int
    actual_tokens: int
    sizes: Mapping[str, int]
    """The chunk's size, by the name of each ceiling's measure."""
    sha256: str


@frozen(kw_only=True)
class SourceInfo:
    """The input that the chunks came from."""

    file: str
    path: str | None = None
    """The path from the inputs' common parent, where that is more than the file's name."""
    format: str
    dialect: str | None = None
    encoding: str | None = None
    sha256: str
    extracted_sha256: str | None = None
    """The hash of `source.md`, where offsets refer to extracted text."""

    @property
    def full_path(self) -> str:
        """The input's path from the inputs' common parent."""
        return self.path or self.file


@frozen(kw_only=True)
class Speakers:
    """Who speaks, in order of first appearance."""

    count: int
    list: Sequence[str]
    segment_counts: Mapping[str, int]


@frozen(kw_only=True)
class Settings:
    """Everything that decides the output besides the input."""

    profile: str
    layout: str
    chunk_size: int | None = None
    target_tokens: int | None
    tokenizer: str
    ceilings: Mapping[str, int]
    overlap: int
    options: Mapping[str, object] = field(factory=dict)
    """Any further options that were set."""


@frozen(kw_only=True)
class ChunkIndex(Settings):
    """What `index.json` says. Fields that do not apply to its kind of input are `None`."""

    schema_version: str = SCHEMA_VERSION
    generator: str = GENERATOR
    source: SourceInfo | None = None
    title: str | None = None
    author: str | None = None
    date: str | None = None
    inferred: Mapping[str, str] | None = None
    """What the reader of a transcript worked out from the file."""
    extras: Sequence[str] | None = None
    """The installed extras that bore on the result."""
    total_segments: int | None = None
    total_chunks: int
    total_pages: int | None = None
    page_starts: Sequence[int] | None = None
    """The offset at which each page starts."""
    omitted: Sequence[tuple[int, int]] | None = None
    """The spans of `source.md` that fall between chunks on purpose."""
    ocr_pages: Sequence[int] | None = None
    duration_ms: int | None = None
    speakers: Speakers | None = None
    word_count: int
    dropped: Mapping[str, int] = field(factory=dict)
    warnings: Sequence[str] = ()
    chunks: Sequence[ChunkEntry] = field(repr=False)

    @property
    def is_transcript(self) -> bool:
        """Whether the input was a transcript, not a document."""
        return self.total_segments is not None

    @property
    def kind(self) -> Kind:
        """What the input was."""
        return "transcript" if self.is_transcript else "document"

    @property
    def guessed_encoding(self) -> str | None:
        """The input's encoding, if it is a legacy one that nobody named."""
        encoding = self.source.encoding if self.source else None
        is_certain = "encoding" in self.options or (encoding or "utf").startswith("utf")
        return None if is_certain else encoding

    @property
    def whole_tables(self) -> int:
        """How many tables were allowed to pass the target."""
        return sum(1 for entry in self.chunks if entry.whole_table)
