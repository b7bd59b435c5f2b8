"""What a chunk holds in front of its new text: overlap, indentation, headings, a table's header."""

from typing import NamedTuple

from ...model.budget import TokenBudget
from ...model.chunk import Chunk
from ...model.document import Block, ContentType, Document
from ...model.structure import PATH_SEPARATOR, Structure
from ..packing.overlap import Overlap, TextOverlap
from ..packing.ruler import Ruler
from .cuts import DocumentCuts
from .rules import DocumentRules

_WHOLE_PATH = 1_000  # More headings than any path has.
_DEEPEST_INDENT = 128
# Context is sized for every chunk, so its length is bounded to keep the time linear.
_LONGEST_CONTEXT = 8_000


class Position(NamedTuple):
    """Where the next chunk begins."""

    previous: Chunk | None
    start: int
    """The first visible character that no chunk holds yet."""
    body: int
    """The first such character past any headings."""
    stop: int
    """The furthest that the chunk may go."""
    title_end: int | None
    """Where the headings end that the chunk opens with."""
    blocks: list[Block]
    """The blocks that hold `body`, outermost first."""


class Opening(NamedTuple):
    """One way to open a chunk. Any of it is dropped sooner than the chunk's new text is."""

    origin: int
    """Where the chunk's text starts, overlap and indentation included."""
    titles: int = 0
    """How many of the innermost headings are shown."""
    table_header: str = ""


class Openings:
    """Finds the openings of one document's chunks."""

    def __init__(
        self,
        document: Document,
        structure: Structure,
        cuts: DocumentCuts,
        budget: TokenBudget,
        rules: DocumentRules,
        shows_path: bool,
        ruler: Ruler | None,
    ) -> None:
        self._text = document.text
        self._is_code = document.is_code
        self._structure = structure
        self._cuts = cuts
        self._budget = budget
        self._shows_path = shows_path
        self._overlap = None
        if rules.overlap:
            self._overlap = TextOverlap(self._text, Overlap(budget, rules.overlap), ruler)

    def at(self, place: Position) -> list[Opening]:
        """The ways to open the chunk at `place`, the fullest first."""
        start = place.start
        origin = self._start_with_indent(place) if place.blocks or self._is_code else start
        tables = [block for block in place.blocks if block.kind is ContentType.TABLE]
        header = self._table_header(tables[0], start) if tables else ""
        depths = self._heading_counts(place.body, header) if self._shows_path else (0,)
        openings = [Opening(origin, depth, header) for depth in depths]
        if not tables and place.body == start and (overlap_start := self._overlap_start(place)):
            openings.insert(0, Opening(overlap_start, depths[0]))
        if header or origin != start:
            openings.append(Opening(start))
        return openings

    def _heading_counts(self, body: int, header: str) -> tuple[int, ...]:
        """Return the numbers of headings that leave room beside `header`: all, one, none."""
        path = self._structure.heading_path(body)
        labels = {_WHOLE_PATH: PATH_SEPARATOR.join(path)} if path else {}
        if len(path) > 1:
            labels[1] = path[-1]
        return (*(count for count, label in labels.items() if self._leaves_room(label + header)), 0)

    def _overlap_start(self, place: Position) -> int | None:
        """Return where the text starts that is repeated from the chunk before, if any is."""
        previous, start, structure = place.previous, place.start, self._structure
        if self._overlap is None or previous is None or start - previous.end > _LONGEST_CONTEXT:
            return None
        if self._cuts.stop_after(previous.end - 1) == previous.end:
            return None  # This chunk opens a section.
        barrier = structure.overlap_floor(start)
        code = self._is_code or any(block.kind is ContentType.CODE for block in place.blocks)
        while overlap_start := self._overlap.start(
            previous.start, previous.end, barrier, code=code
        ):
            # A finished code block is repeated whole or not at all, so no fence is left half.
            entered = (b for b in structure.blocks_at(overlap_start) if b.kind is ContentType.CODE)
            barrier = next(
                (b.end for b in entered if b.start < overlap_start and b.end <= start), 0
            )
            if not barrier:
                break
        return overlap_start

    def _table_header(self, table: Block, start: int) -> str:
        """What a later part of `table` repeats: lead-in and header or, lacking room, the header."""
        header_start = table.start if table.header_start is None else table.header_start
        end = table.header_end or header_start
        if end > start:
            return ""
        for first in (table.start, header_start):
            if 0 < end - first <= _LONGEST_CONTEXT:
                header = self._text[first:end] + ("\n" if table.header_end else "")
                if self._leaves_room(header):
                    return header
        return ""

    def _leaves_room(self, context: str) -> bool:
        """Whether `context` leaves at least half of the budget to the text."""
        return len(context) <= _LONGEST_CONTEXT and all(
            limit.admits(limit.measure.count(context) * (2 if limit.measure.grows else 1))
            for limit in self._budget.limits
        )

    def _start_with_indent(self, place: Position) -> int:
        """Return the start of the line if only indentation precedes `place`, else `place.start`."""
        taken = place.previous.end if place.previous else 0
        line_start = self._text.rfind("\n", taken, place.start) + 1
        at_line_start = line_start > 0 or taken == 0
        is_near = place.start - line_start <= _DEEPEST_INDENT
        is_blank = is_near and not self._text[line_start : place.start].strip()
        return line_start if at_line_start and is_blank else place.start
