"""A document's text and structure, as readers deliver it. All offsets count characters."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import field, frozen

from .notice import Notice
from .read_report import ReadReport


class ContentType(StrEnum):
    """What a stretch of text mostly is."""

    NARRATIVE = "narrative"
    TABLE = "table"
    LIST = "list"
    FORM_FIELD = "form_field"
    CODE = "code"
    HEADING = "heading"


@frozen
class Heading:
    """A heading. `text[start:end]` is all of it, markup included, without the line end."""

    level: int
    title: str
    start: int
    end: int


@frozen
class Block:
    """Text that is not plain prose. It ends at its last visible character.

    Tables and code stay whole when they fit. The edges of any block are good places to cut.
    """

    kind: ContentType
    start: int
    end: int
    header_end: int | None = None
    """Where a table's header ends, its delimiter row included."""
    name: str = ""
    """The name of a definition in source code, or the key of a member in data."""
    children: Sequence["Block"] = ()
    """Blocks inside this one, in order: a list's items, a class's methods."""
    header_start: int | None = None
    """Where a table's header starts, if a caption or title rows stand above it in the block."""
    row_ends: Sequence[int] = ()
    """Where a table's rows end, if a row is not always one line: CSV records, HTML rows."""


class Box(NamedTuple):
    """A rectangle on a page, in points from the top left corner of the page as it is shown."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class PlacedText(NamedTuple):
    """Where the text between two offsets is printed."""

    start: int
    end: int
    box: Box


@frozen
class Document:
    """Text with its structure. Headings and blocks are in order and do not overlap."""

    text: str
    format: str = "text"
    headings: Sequence[Heading] = ()
    blocks: Sequence[Block] = ()
    page_starts: Sequence[int] = ()
    """The offset at which each page starts, empty pages included. Empty if unpaged."""
    is_code: bool = False
    """Whether all of the text is code or records: cut at blocks and lines, cited by block names."""
    extracted: bool = False
    """Whether the text was extracted, so that offsets do not refer to the input file."""
    notices: Sequence[Notice] = ()
    dropped: Mapping[str, int] = field(factory=dict)
    """How much was left out on purpose, by kind, such as `page_furniture`."""
    omitted: Sequence[tuple[int, int]] = ()
    """Spans that fall between chunks and count as dropped, in order: a data URI's payload."""
    title: str | None = None
    author: str | None = None
    date: str | None = None
    """The date that the file states, as `2026-01-31`."""
    placed: Sequence[PlacedText] = ()
    """Where the text is printed, in order of offset, if boxes were asked for."""
    ocr_pages: Sequence[int] = ()
    """The pages whose text was read from pictures."""
    report: ReadReport = field(factory=ReadReport)
