"""Headings from the size and weight of type, for a PDF without useful bookmarks."""

import re

from .body import Body
from .marks import BULLET, LEADER
from .model import LARGER, Element, Paragraph, Role, Table

_MOST_LINES = 3
_MOST_CHARACTERS = 200
_MOST_BOLD_CHARACTERS = 100
_SMALLEST_BOLD_SHARE = 0.93
_LONGEST_STACK = 4
_SMALL_PRINT_SHARE = 0.75
_SMALL_PRINT_CHARACTERS = 40
_WORD = re.compile(r"[^\W\d_]{2}")
_CAPTION = re.compile(r"(?:fig(?:ure)?|tab(?:le)?|listing)\.? ?\d", re.I)
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z])((?:\.\d+)*)\.? ")

_Rank = tuple[int, bool, int]


def mark_headings_by_type(pages: list[list[Element]], body: Body) -> None:
    """Turn short paragraphs that stand out into headings, with levels by their type."""
    elements = [element for page in pages for element in page]
    ranks = {
        element: _rank(element)
        for element in elements
        if isinstance(element, Paragraph) and _stands_out(element, body)
    }
    # Labels in a figure stand out too, but their type never introduces the body's.
    introducing: set[_Rank] = set()
    stack: list[_Rank] = []
    for element in elements:
        if isinstance(element, Paragraph) and element in ranks:
            stack.append(ranks[element])
            continue
        if stack and _is_body(element, body):
            introducing.add(stack[-1])
            introducing.update(rank for rank in stack[-_LONGEST_STACK:] if rank < stack[-1])
        stack = []
    first_page = [
        ranks[e] for e in next(filter(None, pages), []) if isinstance(e, Paragraph) and e in ranks
    ]
    if first_page:
        introducing.add(min(first_page))
    _set_levels({paragraph: rank for paragraph, rank in ranks.items() if rank in introducing})


def _set_levels(headings: dict[Paragraph, _Rank]) -> None:
    """A heading is one level below the nearest higher heading before it."""
    path: list[_Rank] = []
    for paragraph, rank in headings.items():
        path = [*(higher for higher in path if higher < rank), rank]
        paragraph.role, paragraph.level = Role.HEADING, len(path)


def _stands_out(paragraph: Paragraph, body: Body) -> bool:
    if paragraph.role not in (Role.PROSE, Role.ITEM) or len(paragraph.lines) > _MOST_LINES:
        return False
    first = paragraph.lines[0]
    is_larger = first.size >= LARGER * body.size
    is_bold = not body.bold and all(line.bold for line in paragraph.lines)
    if not (is_larger or (is_bold and first.size >= _SMALLEST_BOLD_SHARE * body.size)):
        return False
    text = " ".join(line.text for line in paragraph.lines)
    if first.wide_gaps > (1 if is_larger else 0) or not first.upright or not _WORD.search(text):
        return False
    if BULLET.match(text) or LEADER.search(text) or _CAPTION.match(text):
        return False
    if is_larger:
        return len(text) <= _MOST_CHARACTERS and (is_bold or text[-1] not in ".,;")
    is_subsection = _rank(paragraph)[2] > 0
    return len(text) <= _MOST_BOLD_CHARACTERS and (is_subsection or text[-1] not in ".,;:")


def _rank(paragraph: Paragraph) -> _Rank:
    """Lower for a higher heading. In the same type, "2.1" is below "2"."""
    first = paragraph.lines[0]
    number = _SECTION_NUMBER.match(first.text)
    return -round(2 * first.size), not first.bold, number[1].count(".") if number else 0


def _is_body(element: Element, body: Body) -> bool:
    if isinstance(element, Table) or element.role is Role.CODE:
        return True
    line = element.lines[0]
    is_long = len(line.text) >= _SMALL_PRINT_CHARACTERS
    smallest = body.size * _SMALL_PRINT_SHARE if is_long else body.size / LARGER
    return line.upright and line.size > smallest and bool(_WORD.search(line.text))
