"""A document's sections, each with the chunks and pages that hold it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...application.output.views import ChunkView
from ...application.ports import Readers
from ...domain.documents.model import Heading
from ...domain.index import ChunkIndex


class Section(NamedTuple):
    """A heading and the text up to the next. Places are shares of the document's length."""

    title: str
    depth: int
    chunks: tuple[int, int]
    """The first and the last, from 1."""
    pages: tuple[int, int]
    """The first and the last of those chunks."""
    start: float
    end: float


def outline_of(index: ChunkIndex, excerpts: Sequence[ChunkView], readers: Readers) -> list[Section]:
    """The sections in order. A document without headings has one per page, if it is paged."""
    headings = (
        _written_headings(excerpts, readers)
        if _is_markdown(index)
        else list(_indexed_headings(excerpts))
    ) or (list(_page_headings(excerpts)) if index.total_pages else [])
    starts = [_new_start(excerpt) for excerpt in excerpts]
    ends = [excerpt.entry.end or 0 for excerpt in excerpts]
    depths = {level: n for n, level in enumerate(sorted({h.level for h in headings}))}
    sections = []
    for heading, following in zip_longest(headings, headings[1:]):
        end = following.start if following else ends[-1]
        first = min(bisect_right(ends, heading.start), len(ends) - 1)
        last = max(bisect_right(starts, end - 1) - 1, first)
        sections.append(
            Section(
                heading.title,
                depths[heading.level],
                (first + 1, last + 1),
                (_pages(excerpts[first])[0], _pages(excerpts[last])[-1]),
                heading.start / (ends[-1] or 1),
                end / (ends[-1] or 1),
            )
        )
    return sections


def _is_markdown(index: ChunkIndex) -> bool:
    source = index.source
    return source is not None and (source.format == "markdown" or bool(source.extracted_sha256))


def _new_start(excerpt: ChunkView) -> int:
    """The offset of the first visible character that no earlier chunk holds."""
    return (excerpt.entry.end or 0) - len(excerpt.rows[0].new.lstrip())


def _pages(excerpt: ChunkView) -> Sequence[int]:
    return excerpt.entry.page_numbers or [1]


def _written_headings(excerpts: Sequence[ChunkView], readers: Readers) -> Sequence[Heading]:
    """The index names only the headings that chunks open under, so the text is read again."""
    # Gaps as line ends keep every offset in its place, and every heading at the start of a line.
    ends = [0, *(excerpt.entry.end or 0 for excerpt in excerpts)]
    text = "".join(
        excerpt.rows[0].new.rjust(end - taken, "\n")
        for excerpt, taken, end in zip(excerpts, ends, ends[1:], strict=False)
    )
    return readers.read_text(text, "markdown").headings


def _indexed_headings(excerpts: Sequence[ChunkView]) -> Iterator[Heading]:
    before: Sequence[str] = ()
    for excerpt in excerpts:
        path, start = excerpt.entry.heading_path or (), _new_start(excerpt)
        for level, title in enumerate(path, 1):
            if list(path[:level]) != list(before[:level]):
                yield Heading(level, title, start, start)
        before = path


def _page_headings(excerpts: Sequence[ChunkView]) -> Iterator[Heading]:
    before = None
    for excerpt in excerpts:
        page, start = _pages(excerpt)[0], _new_start(excerpt)
        if page != before:
            yield Heading(1, f"From page {page}", start, start)
        before = page
