"""Printing a part of a source, as far as a budget reaches."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from zlib import crc32

from ..model.budget import TokenBudget, utf8
from .model import Excerpts, Span
from .paging import Cursors, fit_text
from .printing import Printer


def read_spans(
    printer: Printer, spans: Sequence[Span], budget: TokenBudget, cursor: str | None
) -> Excerpts:
    """Print as much of `spans` as fits `budget`, from `cursor` on."""
    if not spans:
        return Excerpts("", 0)
    joined = _JoinedSpans(printer, spans)
    cursors = Cursors(crc32(utf8(joined.text)), spans[0])
    start = cursors.position(cursor, len(joined.text))

    def render(end: int) -> str:
        printed = [(span, printer.passages(span)) for span in joined.between(start, end)]
        blocks = [printer.stamped(span, passages) for span, passages in printed if passages]
        closing = [cursors.closing_line(end)] if end < len(joined.text) else []
        return "\n".join(blocks + closing)

    piece = fit_text(joined.text, start, render, joined.last_unit_end, budget)
    passages = [p for span in joined.between(start, piece.end) for p in printer.passages(span)]
    following = cursors.at(piece.end) if piece.end < len(joined.text) else None
    return Excerpts(piece.text, piece.sizes[0], passages, following)


class _JoinedSpans:
    """The spans laid end to end, so that the gaps between them take no room."""

    def __init__(self, printer: Printer, spans: Sequence[Span]) -> None:
        self._spans = spans
        self._page_starts = printer.source.page_starts
        self._units = printer.source.units
        self._starts = list(accumulate((end - start + 1 for start, end in spans), initial=0))
        self.text = "\n".join(printer.source.text[start:end] for start, end in spans).rstrip()

    def between(self, low: int, high: int) -> Iterator[Span]:
        """The source's own spans for a stretch of `text`. Each page is one, so that it is cited."""
        for index in range(bisect_right(self._starts, low) - 1, bisect_left(self._starts, high)):
            start, end = self._spans[index]
            shift = start - self._starts[index]
            if (first := max(low + shift, start)) < (last := min(high + shift, end)):
                pages = self._page_starts
                inner = pages[bisect_right(pages, first) : bisect_left(pages, last)]
                yield from pairwise([first, *inner, last])

    def last_unit_end(self, low: int, high: int) -> int | None:
        """The last end of a unit, or else of a span."""
        index = bisect_right(self._starts, high) - 1
        shift = self._spans[index][0] - self._starts[index]
        unit = bisect_right(self._units, high + shift, key=itemgetter(1)) - 1
        end = max(self._units[unit][1] - shift if unit >= 0 else 0, self._starts[index] - 1)
        return end if low < end <= high else None
