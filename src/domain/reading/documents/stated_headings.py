"""Headings that only a document's owner can name, by a pattern for their lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from attrs import evolve

from ...base.text.patterns import LinePattern
from ...model.document import Block, ContentType, Document, Heading

_LINE = re.compile(r"\S(?:.*\S)?")
_start = attrgetter("start")


def with_stated_headings(document: Document, pattern: str) -> Document:
    """`document`, in which each line that `pattern` matches is a heading below its own ones.

    Tables and listings stay whole, so none of their lines is a heading.
    """
    closed = [b for b in document.blocks if b.kind in (ContentType.TABLE, ContentType.CODE)]
    closed = [] if document.is_code else closed
    level = 1 + max((heading.level for heading in document.headings), default=0)
    stated = [
        Heading(level, title, *line.span())
        for line, title in _matching_lines(document.text, LinePattern(pattern, "heading_pattern"))
        if not (_lies_in(document.headings, line.start()) or _lies_in(closed, line.start()))
    ]
    if not stated:
        return document
    blocks = [block for block in document.blocks if not _holds_one_of(stated, block)]
    headings = sorted([*document.headings, *stated], key=_start)
    return evolve(document, headings=headings, blocks=blocks, is_code=False)


def _matching_lines(text: str, pattern: LinePattern) -> Iterator[tuple[re.Match[str], str]]:
    """A line may be indented, or in bold."""
    for line in _LINE.finditer(text):
        title = line[0].replace("**", "").strip()
        indented = text[text.rfind("\n", 0, line.start()) + 1 : line.end()]
        if any(map(pattern.match, dict.fromkeys([indented, title]))):
            yield line, title


def _lies_in(spans: Sequence[Heading] | Sequence[Block], position: int) -> bool:
    above = bisect_right(spans, position, key=_start)
    return bool(above) and position < spans[above - 1].end


def _holds_one_of(headings: Sequence[Heading], block: Block) -> bool:
    first = bisect_left(headings, block.start, key=attrgetter("end"))
    return first < len(headings) and headings[first].start < block.end
