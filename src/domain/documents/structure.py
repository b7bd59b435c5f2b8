"""Questions about a document's structure, each answered by a binary search."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from ..text.boundaries import skip_whitespace, trim_end
from .model import Block, ContentType, Document

_START = attrgetter("start")
_END = attrgetter("end")
KEPT_WHOLE = (ContentType.TABLE, ContentType.CODE)


def last_between(positions: Sequence[int], low: int, high: int) -> int | None:
    """The last of the sorted `positions` with `low < position <= high`."""
    index = bisect_right(positions, high)
    return positions[index - 1] if index and positions[index - 1] > low else None


class Outline:
    """An index of a document's headings, blocks and pages.

    Headings with no text between them form a run, which is treated as one title.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._text = document.text
        self._heading_starts = [heading.start for heading in document.headings]
        self._parents: list[int] = []
        self._run_starts: list[int] = []
        self._run_ends: list[int] = []
        self.section_ends: dict[int, list[int]] = {}
        """By level, where text ends before a run that opens with a heading of that level."""
        self._index_headings()
        blocks = list(_walk(document.blocks))
        edges = {block.end for block in blocks} | {self.end_before(b.start) for b in blocks}
        self.block_edges = sorted(edges)
        self.tables = [block for block in blocks if block.kind is ContentType.TABLE]
        self.has_whole_blocks = any(block.kind in KEPT_WHOLE for block in blocks)
        self._sealed = sorted([*self._run_ends, *(table.end for table in self.tables)])

    def _index_headings(self) -> None:
        headings = self._document.headings
        for index, heading in enumerate(headings):
            parent = index - 1
            while parent >= 0 and headings[parent].level >= heading.level:
                parent = self._parents[parent]
            self._parents.append(parent)
            if self._run_ends and skip_whitespace(self._text, self._run_ends[-1]) >= heading.start:
                self._run_ends[-1] = heading.end
            else:
                self._run_starts.append(heading.start)
                self._run_ends.append(heading.end)
                ends = self.section_ends.setdefault(heading.level, [])
                ends.append(self.end_before(heading.start))

    def end_before(self, position: int) -> int:
        """Where the visible text before `position` ends."""
        return trim_end(self._text, 0, position) or 0

    def title_at(self, position: int) -> tuple[int, int] | None:
        """The span of the run of headings that holds the character at `position`."""
        index = bisect_right(self._run_starts, position) - 1
        if index >= 0 and position < self._run_ends[index]:
            return self._run_starts[index], self._run_ends[index]
        return None

    def end_before_titled(self, block: Block) -> int:
        """Where text ends before `block`, and before the headings that stand right above it."""
        end = self.end_before(block.start)
        title = self.title_at(end - 1)
        return self.end_before(title[0]) if title else end

    def blocks_at(self, position: int) -> list[Block]:
        """The blocks that hold the character at `position`, outermost first."""
        found = []
        blocks = self._document.blocks
        while index := bisect_right(blocks, position, key=_START):
            block = blocks[index - 1]
            if position >= block.end:
                break
            found.append(block)
            blocks = block.children
        return found

    def last_sealed(self, position: int) -> int:
        """The end of the last heading or table that is over by `position`."""
        return last_between(self._sealed, 0, position) or 0

    def heading_path(self, position: int) -> list[str]:
        """The headings above `position`, or in code the definitions around it, outermost first."""
        if self._document.is_code:
            return [block.name for block in self.blocks_at(position) if block.name]
        titles = []
        index = bisect_right(self._heading_starts, position) - 1
        while index >= 0:
            titles.append(self._document.headings[index].title)
            index = self._parents[index]
        titles.reverse()
        return titles

    def page_numbers(self, start: int, end: int) -> list[int]:
        """The pages that have visible text between `start` and `end`."""
        starts = self._document.page_starts
        if not starts:
            return [1]
        first = max(bisect_right(starts, start), 1)
        later = range(first + 1, bisect_left(starts, end) + 1)
        bounds = [*starts[first : later.stop - 1], end]
        return [first] + [
            page
            for page, low, high in zip(later, bounds, bounds[1:], strict=False)
            if skip_whitespace(self._text, low) < high
        ]

    def content_type(self, start: int, end: int) -> ContentType:
        """The kind of block that makes up most of the text between `start` and `end`."""
        if self._document.is_code:
            return ContentType.CODE
        blocks = self._document.blocks
        covered: dict[ContentType, int] = {}
        for index in range(bisect_right(blocks, start, key=_END), len(blocks)):
            block = blocks[index]
            if block.start >= end:
                break
            kind = block.kind
            if block.start < start and block.end >= end:
                kind = [inner for inner in self.blocks_at(start) if inner.end >= end][-1].kind
            covered[kind] = covered.get(kind, 0) + min(end, block.end) - max(start, block.start)
        if 2 * sum(covered.values()) < end - start:
            return ContentType.NARRATIVE
        return max(covered, key=covered.__getitem__)


def _walk(blocks: Sequence[Block]) -> Iterator[Block]:
    pending = list(reversed(blocks))
    while pending:
        block = pending.pop()
        yield block
        pending.extend(reversed(block.children))
