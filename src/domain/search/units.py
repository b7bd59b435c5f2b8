"""Cutting a source into the small units that a search scores and joins."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..base.text import boundaries
from ..model.document import ContentType, Document
from ..model.structure import Structure, row_end
from .model import Said, Span

# In characters. A unit ends at the first sentence end past the shortest length.
_SHORTEST_UNIT = 100
_LONGEST_UNIT = 700
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def document_units(document: Document) -> Iterator[Span]:
    """Yield sentences, rows and lines of code. None crosses a paragraph, heading or block."""
    text, structure = document.text, Structure(document)
    edges = {*structure.block_edges, *(start for start, _ in document.omitted), len(text)}
    stops = sorted(edges.union(heading.start for heading in document.headings))
    position = 0
    while (start := structure.next_start(position)) < structure.end:
        body = structure.body_after(start)
        stop = stops[bisect_right(stops, start)]
        body = body if body < stop else start
        blocks = structure.blocks_at(body)
        kind = blocks[-1].kind if blocks else None
        if kind is ContentType.TABLE:
            end = row_end(text, blocks[-1], max(body, (blocks[-1].header_end or 0) - 1), stop)
        elif kind is ContentType.CODE or document.is_code:
            end = boundaries.line_end(text, min(body + _SHORTEST_UNIT, stop - 1), stop)
        else:
            blank = _BLANK_LINE.search(text, body, min(body + _LONGEST_UNIT, stop))
            end = _sentences_end(text, body, blank.start() if blank else stop)
        if end is None or end - body > 4 * _LONGEST_UNIT:
            end = _sentences_end(text, body, stop)
        position = boundaries.trim_end(text, start, min(end, stop)) or start + 1
        yield start, position


def speech_units(text: str, said: Sequence[Said], headings: Sequence[int]) -> Iterator[Span]:
    """Yield runs of sentences, each within one turn. `headings` are the offsets of headings."""
    changes = {s.start for before, s in pairwise(said) if s.speaker != before.speaker}
    stops = sorted(changes.union(headings, [len(text)]))
    position = 0
    while (start := boundaries.skip_whitespace(text, position)) < len(text):
        end = _sentences_end(text, start, stops[bisect_right(stops, start)])
        position = boundaries.trim_end(text, start, end) or start + 1
        yield start, position


def _sentences_end(text: str, start: int, stop: int) -> int:
    """Return where the unit from `start` ends: after a sentence, or else a line or a word."""
    low, high = start + _SHORTEST_UNIT, start + _LONGEST_UNIT
    if low >= stop:
        return stop
    if following := boundaries.first_sentence(text, low, min(high, stop)):
        return following
    if high >= stop:
        return stop
    return (
        boundaries.last_sentence(text, start, high)
        or boundaries.first_line(text, low, high)
        or boundaries.last_word(text, low, high)
        or boundaries.last_grapheme(text, start, high, anchor=start)
        or high
    )
