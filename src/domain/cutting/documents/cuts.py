"""The ranks of the places at which a document may be cut."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from ...base.text import boundaries
from ...model.budget import TokenBudget
from ...model.document import Block, ContentType, Document
from ...model.structure import KEPT_WHOLE, Structure, last_between
from ..packing.attempt import Cut, Finder
from .rules import DocumentRules
from .stops import hard_stops

# How full a chunk must be for a cut of each rank to win over a later, weaker one.
_SECTION_FILL = 0.3
_BLOCK_FILL = 0.25
_SENTENCE_FILL = 0.4
_CODE_FILL = 0.4
_LINE_FILL = 0.5
# A least fill gives way to a word of this many characters, and to no longer one.
_ORDINARY_WORD = 16


class DocumentCuts:
    """Where the chunks of one document must end, and where they may."""

    def __init__(
        self, document: Document, structure: Structure, rules: DocumentRules, budget: TokenBudget
    ) -> None:
        self._text = text = document.text
        self._structure = structure
        self._rules = rules
        may_cross_headings = not rules.headings_split or rules.min_tokens > 0
        self._guards_titles = bool(document.headings) and may_cross_headings
        self._stops = hard_stops(document, structure, rules, budget)
        self._sections = [
            Cut(
                partial(last_between, ends),
                max(_SECTION_FILL, rules.least_fill),
                trusts_estimate=True,
            )
            for _, ends in sorted(structure.section_ends.items())
            if may_cross_headings
        ]
        paragraph = partial(boundaries.last_paragraph, text)
        block = self._rank(self._last_block if document.blocks else paragraph, _BLOCK_FILL)
        line = self._rank(partial(boundaries.last_line, text), _LINE_FILL)
        if document.is_code:
            edge = self._rank(partial(last_between, structure.block_edges), _CODE_FILL)
            self._in_text = [edge, self._rank(paragraph, _CODE_FILL), line, Cut(line.find)]
        else:
            closed_line = self._in_prose(boundaries.last_closed_line)
            self._in_text = [block, closed_line, self._in_prose(boundaries.last_sentence), line]
        longest = _ORDINARY_WORD if rules.least_fill else boundaries.LONGEST_WORD
        self._in_text += [
            self._rank(partial(boundaries.last_word, text), 0.0),
            Cut(partial(boundaries.last_nearby_word, text, longest=longest)),
        ]

    def _before(self, block: Block) -> int:
        return self._structure.end_before(block.start)

    def stop_after(self, position: int) -> int:
        """The furthest that a chunk which holds the visible character at `position` may go."""
        return self._stops[bisect_right(self._stops, position)]

    def ranked(self, start: int, fits_alone: Callable[[Block], bool]) -> list[Cut]:
        """The kinds of cut for a chunk that goes on from `start`, best first."""
        cuts = [*self._sections]
        if self._structure.has_whole_blocks:
            before_whole = partial(self._before_whole, fits_alone)
            cuts.append(Cut(before_whole, trusts_estimate=not self._rules.least_fill))
        cuts += self._in_text
        cuts.append(Cut(partial(boundaries.last_visible_grapheme, self._text, anchor=start)))
        return cuts

    def _rank(self, find: Finder, fill: float) -> Cut:
        if self._guards_titles:
            find = partial(self._outside_titles, find)
        return Cut(find, max(fill, self._rules.least_fill), trusts_estimate=fill > 0)

    def _in_prose(self, find: boundaries.TextFinder) -> Cut:
        """Return the cut that `find` gives outside code and tables, where no sentence ends."""
        anywhere = partial(find, self._text)

        def outside_blocks(low: int, high: int) -> int | None:
            end = anywhere(low, high)
            inside = end and any(b.kind in KEPT_WHOLE for b in self._structure.blocks_at(end))
            return None if inside else end

        return self._rank(
            outside_blocks if self._structure.has_whole_blocks else anywhere, _SENTENCE_FILL
        )

    def _before_whole(self, fits_alone: Callable[[Block], bool], low: int, high: int) -> int | None:
        """The end before a table, code or row that `high` would cut though it can be whole."""
        for block in self._structure.blocks_at(high):
            if block.kind not in KEPT_WHOLE:
                continue
            if self._before(block) > low and fits_alone(block):
                titled = self._structure.end_before_titled(block)
                return titled if titled > low else self._before(block)
            if block.kind is ContentType.TABLE:
                return self._last_row(block, low, high)
        return None

    def _last_row(self, table: Block, low: int, high: int) -> int | None:
        floor = max(low, table.header_end or table.start)
        if table.row_ends:
            end = last_between(table.row_ends, floor, high)
        else:
            end = boundaries.last_line(self._text, floor, high)
        if end is None and (before := self._structure.end_before_titled(table)) > low:
            return before
        return end

    def _last_block(self, low: int, high: int) -> int | None:
        edge = last_between(self._structure.block_edges, low, high)
        return boundaries.last_paragraph(self._text, edge or low, high) or edge

    def _outside_titles(self, find: Finder, low: int, high: int) -> int | None:
        """Return the end that `find` gives, or `None` if it parts a heading from its text.

        A chunk that holds only headings may end there.
        """
        end = find(low, high)
        title = None if end is None else self._structure.title_at(end - 1)
        return None if title and title[0] > low else end
