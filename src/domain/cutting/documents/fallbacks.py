"""What a chunk tries to keep in one piece. Each fallback asks for less than the one before."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from ...base.text import boundaries
from ...model.document import Block, ContentType
from ...model.structure import KEPT_WHOLE, row_end
from .openings import Position
from .rules import DocumentRules


class Goal(NamedTuple):
    """The least and the most that a chunk may hold."""

    least_end: int
    stop: int
    past_target: bool = False
    splits_graphemes: bool = False


class Fallbacks:
    """The goals for one document's chunks."""

    def __init__(
        self, text: str, rules: DocumentRules, fits_alone: Callable[[Position, Block], bool]
    ) -> None:
        self._text = text
        self._rules = rules
        self._fits_alone = fits_alone
        self._in_order = (
            self._whole_block,
            self._first_row,
            self._first_word,
            self._first_word_of_heading,
            self._one_grapheme,
            self._one_character,
        )

    def at(self, place: Position) -> Iterator[Goal]:
        """The goals for the chunk at `place`, the most demanding first."""
        for fallback in self._in_order:
            yield from fallback(place)

    def _whole_block(self, place: Position) -> Iterator[Goal]:
        """Yield goals that keep a table or a code block whole, outermost first."""
        for block in _unbegun_blocks(place):
            yield Goal(block.end, place.stop)
            if self._rules.keep_tables_whole and block.kind is ContentType.TABLE:
                yield Goal(block.end, block.end, past_target=True)
            if place.title_end is not None and self._fits_alone(place, block):
                return

    def _first_row(self, place: Position) -> Iterator[Goal]:
        """Yield the goal of a table's header with its first row, or of a line of code."""
        if place.blocks and place.blocks[-1].kind in KEPT_WHOLE and self._may_enter_body(place):
            block = place.blocks[-1]
            row = max(place.body, min((block.header_end or 0) + 2, place.stop - 1))
            if end := row_end(self._text, block, row, place.stop):
                yield Goal(self._before_inner_block(place, end), place.stop)

    def _first_word(self, place: Position) -> Iterator[Goal]:
        """Yield the goal of any headings with the first word under them."""
        if self._may_enter_body(place):
            end = boundaries.word_end(self._text, place.body, place.stop)
            yield Goal(self._before_inner_block(place, end), place.stop)

    def _before_inner_block(self, place: Position, end: int) -> int:
        """Move `end` back before a record that it runs into, so that the record can stay whole."""
        inner = place.blocks[-1].children if place.blocks else ()
        index = bisect_right(inner, place.body, key=attrgetter("start"))
        if index < len(inner) and inner[index].start < end:
            return boundaries.trim_end(self._text, place.body, inner[index].start) or end
        return end

    def _first_word_of_heading(self, place: Position) -> Iterator[Goal]:
        if place.title_end is not None:
            stop = _heading_stop(place)
            yield Goal(boundaries.word_end(self._text, place.start, stop), stop)

    def _one_grapheme(self, place: Position) -> Iterator[Goal]:
        stop = _heading_stop(place)
        yield Goal(boundaries.grapheme_end(self._text, place.start, stop), stop)

    def _one_character(self, place: Position) -> Iterator[Goal]:
        yield Goal(place.start + 1, _heading_stop(place), splits_graphemes=True)

    def _may_enter_body(self, place: Position) -> bool:
        """Whether the chunk may go on past its headings: not into a block that fits alone."""
        return place.body < place.stop and not (
            place.title_end is not None
            and any(self._fits_alone(place, block) for block in _unbegun_blocks(place))
        )


def _unbegun_blocks(place: Position) -> list[Block]:
    taken = place.previous.end if place.previous else 0
    return [
        block
        for block in place.blocks
        if block.kind in KEPT_WHOLE and block.start >= taken and block.end <= place.stop
    ]


def _heading_stop(place: Position) -> int:
    return place.stop if place.title_end is None else min(place.title_end, place.stop)
