"""A document's sections, each with its place in the text, its chunks and its pages."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...application.output.index import ChunkIndex
from ...application.output.stored import StoredOutput
from ...application.output.views import ChunkView
from ...application.ports import Readers
from ...domain.base.errors import ChunkfitError, OutputError
from ...domain.model.document import Block, Document, Heading
from .chunk_text import new_text

_DEEPEST_DEFINITION = 2
# A data file can have a key on every line.
_MOST_DEFINITIONS = 2_000
_HEADING_PREFIX_LENGTH = 40


class OutlineRow(NamedTuple):
    """A heading and the text up to the next. Positions are fractions of the document's length."""

    title: str
    depth: int
    chunks: tuple[int, int]
    """The first and last chunk numbers, from 1."""
    offset: int
    """Where the heading starts in its chunk's new text."""
    pages: tuple[int, int] | None
    """The first and last page, if the index says where pages start."""
    start: float
    end: float


class Outline(NamedTuple):
    """A document's sections in order."""

    sections: list[OutlineRow]
    is_code: bool


def outline_of(stored: StoredOutput, views: Sequence[ChunkView], readers: Readers) -> Outline:
    """Build the outline from the headings, or from the pages if there are no headings."""
    index = stored.index
    text, starts = _whole_text(stored, views)
    document = _parse(index, text, readers)
    headings = (
        (document and _written_headings(document))
        or list(_indexed_headings(views, starts))
        or list(_page_headings(index, text))
    )
    depths = {level: n for n, level in enumerate(sorted({h.level for h in headings}))}
    edges = pairwise([*(heading.start for heading in headings), len(text)])
    sections = []
    for heading, (opening, end) in zip(headings, edges, strict=True):
        body = text[opening:end]
        start = end - len(body.lstrip()) if body.strip() else opening
        ends = start, max(opening + len(body.rstrip()) - 1, start)
        first, last = (max(bisect_right(starts, offset) - 1, 0) for offset in ends)
        pages = None
        if index.page_starts:
            first_page, last_page = (bisect_right(index.page_starts, offset) for offset in ends)
            pages = first_page, last_page
        # A layout that breaks long lines moves the text on a little.
        earliest = max(start - starts[first], 0)
        offset = max(
            new_text(views[first]).find(body.lstrip()[:_HEADING_PREFIX_LENGTH], earliest), earliest
        )
        place = (start / (len(text) or 1), end / (len(text) or 1))
        chunks = (first + 1, last + 1)
        depth = depths[heading.level]
        sections.append(OutlineRow(heading.title, depth, chunks, offset, pages, *place))
    return Outline(sections, document is not None and document.is_code)


def _whole_text(stored: StoredOutput, views: Sequence[ChunkView]) -> tuple[str, list[int]]:
    """Return the document's text, and where each chunk's new text starts in it."""
    previous_ends = [0, *(view.entry.end or 0 for view in views[:-1])]
    starts = [
        max(view.entry.start or 0, end) for view, end in zip(views, previous_ends, strict=True)
    ]
    with suppress(OutputError):  # The chunks are sound, and hold the same text.
        if text := stored.extracted_text():
            return text, starts
    # Gaps as line ends keep every heading at the start of a line.
    pieces = [
        piece
        for view, start, end in zip(views, starts, previous_ends, strict=True)
        for piece in ("\n" * (start - end), new_text(view))
    ]
    return "".join(pieces), list(accumulate(map(len, pieces)))[::2]


def _parse(index: ChunkIndex, text: str, readers: Readers) -> Document | None:
    """Parse the text, since the index has only the headings that chunks start under."""
    if index.source is None:
        return None
    format = "markdown" if index.source.extracted_sha256 else index.source.format
    try:
        return readers.read_text(text, format, None)
    except ChunkfitError:  # Its reader may need an extra that is not installed here.
        return None


def _written_headings(document: Document) -> Sequence[Heading]:
    if not document.is_code:
        return document.headings
    definitions = list(_definitions(document.blocks, 1))
    return definitions if len(definitions) <= _MOST_DEFINITIONS else []


def _definitions(blocks: Sequence[Block], level: int) -> Iterator[Heading]:
    for block in blocks if level <= _DEEPEST_DEFINITION else ():
        if block.name:
            yield Heading(level, block.name, block.start, block.start)
        yield from _definitions(block.children, level + 1)


def _indexed_headings(views: Sequence[ChunkView], starts: Sequence[int]) -> Iterator[Heading]:
    before: Sequence[str] = ()
    for view, start in zip(views, starts, strict=True):
        path = view.entry.heading_path or ()
        for level, title in enumerate(path, 1):
            if list(path[:level]) != list(before[:level]):
                yield Heading(level, title, start, start)
        before = path


def _page_headings(index: ChunkIndex, text: str) -> Iterator[Heading]:
    for page, (start, end) in enumerate(pairwise([*(index.page_starts or ()), len(text)]), 1):
        if text[start:end].strip():
            yield Heading(1, f"Page {page}", start, start)
