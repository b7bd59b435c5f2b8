"""Questions about a document's structure, each answered by a binary search."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from ..base.text.boundaries import ends_sentence, line_end, skip_whitespace, trim_end
from .cut_kind import CutKind
from .document import Block, ContentType, Document

_START = attrgetter("start")
_END = attrgetter("end")
KEPT_WHOLE = (ContentType.TABLE, ContentType.CODE)
PATH_SEPARATOR = " > "
# A path is stored with every chunk under it, so its size is bounded.
_LONGEST_TITLE = 200
_DEEPEST_PATH = 16


def last_between(positions: Sequence[int], low: int, high: int) -> int | None:
    """The last of the sorted `positions` with `low < position <= high`."""
    index = bisect_right(positions, high)
    return positions[index - 1] if index and positions[index - 1] > low else None


def row_end(text: str, block: Block, position: int, stop: int) -> int | None:
    """Where the row or the line of `block` ends that holds `position`."""
    index = bisect_right(block.row_ends, position)
    if index < len(block.row_ends):
        return min(block.row_ends[index], stop)
    return line_end(text, position, stop)


def shortened(title: str) -> str:
    """As much of a title as a path shows."""
    return title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1].rstrip()}…"


class Structure:
    """An index of a document's headings, blocks and pages.

    Headings with no text between them form a run, which is treated as one title.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._text = document.text
        self._heading_starts = [heading.start for heading in document.headings]
        self._titles = [shortened(heading.title) for heading in document.headings]
        self._omitted = dict(document.omitted)
        self.end = self.end_before(len(self._text))
        """Where the last chunk ends."""
        for start, end in reversed(document.omitted):
            if end >= self.end:
                self.end = self.end_before(start)
        self._parents: list[int] = []
        self._run_starts: list[int] = []
        self._run_ends: list[int] = []
        self.section_ends: dict[int, list[int]] = {}
        """Where text ends before headings in a row, by the level of the first of them."""
        self._index_headings()
        blocks = list(_walk(document.blocks))
        edges = {block.end for block in blocks} | {self.end_before(b.start) for b in blocks}
        self.block_edges = sorted(edges)
        self.tables = [block for block in blocks if block.kind is ContentType.TABLE]
        self.has_whole_blocks = any(block.kind in KEPT_WHOLE for block in blocks)
        self._never_repeated = sorted([*self._run_ends, *(table.end for table in self.tables)])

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

    def next_start(self, position: int) -> int:
        """The first character from `position` that belongs in a chunk."""
        start = skip_whitespace(self._text, position)
        while start in self._omitted:
            start = skip_whitespace(self._text, self._omitted[start])
        return start

    def kind_of_cut(self, end: int) -> CutKind | None:
        """Return the best kind of cut that `end` is, or `None` at the end of the document."""
        if end >= self.end:
            return None
        text, start = self._text, self.next_start(end)
        if last_between(self._run_starts, end - 1, start) is not None:
            return CutKind.HEADING
        if last_between(self.block_edges, end - 1, end):
            return CutKind.BLOCK
        breaks = text.count("\n", end, start)
        table = next((b for b in self.blocks_at(end) if b.kind is ContentType.TABLE), None)
        if table and (last_between(table.row_ends, end - 1, end) if table.row_ends else breaks):
            return CutKind.ROW
        if breaks > 1:
            return CutKind.PARAGRAPH
        if ends_sentence(text, end):
            return CutKind.SENTENCE
        return CutKind.LINE if breaks else CutKind.WORD if start > end else CutKind.INSIDE_WORD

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

    def overlap_floor(self, position: int) -> int:
        """The end of the last heading or table that is over by `position`."""
        return last_between(self._never_repeated, 0, position) or 0

    def heading_path(self, position: int) -> list[str]:
        """The headings above `position`, or in code the definitions around it, outermost first."""
        if self._document.is_code:
            names = [block.name for block in self.blocks_at(position) if block.name]
            return list(map(shortened, names[:_DEEPEST_PATH]))
        titles = []
        index = bisect_right(self._heading_starts, position) - 1
        while index >= 0:
            titles.append(self._titles[index])
            index = self._parents[index]
        titles.reverse()
        return titles

    def body_after(self, start: int) -> int:
        """The first visible character from `start` that is no part of the headings there."""
        title = self.title_at(start)
        return skip_whitespace(self._text, title[1]) if title else start

    def path_of(self, body: int, end: int, joins_sections: bool) -> list[str]:
        """The heading path of a chunk whose own text, past its headings, runs from `body`."""
        position = min(body, end - 1)
        return self.common_path(position, end) if joins_sections else self.heading_path(position)

    def common_path(self, start: int, end: int) -> list[str]:
        """The headings above all of the text between `start` and `end`."""
        headings, starts = self._document.headings, self._heading_starts
        first = bisect_right(starts, start)
        levels = [heading.level for heading in headings[first : bisect_left(starts, end)]]
        if not levels:
            return self.heading_path(start)
        index, highest = first - 1, min(levels)
        while index >= 0 and headings[index].level >= highest:
            index = self._parents[index]
        return self.heading_path(starts[index]) if index >= 0 else []

    def page_numbers(self, start: int, end: int) -> list[int]:
        """The pages that have visible text between `start` and `end`."""
        starts = self._document.page_starts
        if not starts:
            return []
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
