"""A paragraph that runs on is kept whole, whatever is printed in its way.

A caption, a footnote or a margin note follows the paragraph that it interrupts. Where that
paragraph goes on over the page, the note goes before it, so that it is still cited by its own page.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..pages.marks import CAPTION, WORD
from ..pages.model import Element, GroupKind, LineGroup, Phrase, PrintedTable
from ..pages.wrapping import drop, ends_early, ends_mid_phrase, is_finished
from ..thresholds import Prose
from .paragraphs import runs_on

_MOST_INTERRUPTIONS = 60
_SHORTEST_FULL_LINE_EMS = 8
_MOST_TITLE_LINES = 2
# Notes are often only a point smaller than the text.
_SAME_SIZE = 0.05
_SAME_WIDTH = 0.8


def finish_paragraphs(pages: list[list[Element]]) -> set[Element]:
    """Join the halves of each page's paragraphs, and clear the way for those that leave a page.

    The result is the paragraphs that continue the last one of the page before.
    """
    for page in pages:
        _join_halves(page)
    continuing: set[Element] = set()
    for page, after in pairwise(pages):
        for at in reversed(range(max(len(page) - _MOST_INTERRUPTIONS, 0), len(page))):
            first, notes = page[at], page[at + 1 :]
            if not _is_open(first) or (notes and first in continuing):
                continue
            assert isinstance(first, LineGroup)
            found = _rest(first, [*notes, *after[:_MOST_INTERRUPTIONS]], len(notes))
            if found is not None and found >= len(notes):
                page.append(page.pop(at))
                after.insert(0, after.pop(found - len(notes)))
                continuing.add(after[0])
                break
    return continuing


def _join_halves(page: list[Element]) -> None:
    at = 0
    while at < len(page):
        first, found = page[at], None
        if isinstance(first, LineGroup) and _is_open(first):
            later = page[at + 1 : at + 1 + _MOST_INTERRUPTIONS]
            if (found := _rest(first, later, len(later))) is not None:
                rest = page.pop(at + 1 + found)
                assert isinstance(rest, LineGroup)
                first.lines += rest.lines
        if found is None:
            at += 1


def _is_open(element: Element) -> bool:
    """Whether it is prose whose last line is full and stops within a sentence."""
    if not isinstance(element, LineGroup) or element.role not in (GroupKind.PROSE, GroupKind.ITEM):
        return False
    last = element.lines[-1]
    return (
        last.right - last.left > _SHORTEST_FULL_LINE_EMS * last.size
        and last.upright
        and not last.wide_gaps
        and not is_finished(last)
        and not (CAPTION.match(element.lines[0].text) and len(element.lines) <= _MOST_TITLE_LINES)
    )


def _rest(paragraph: LineGroup, later: Sequence[Element], on_its_page: int) -> int | None:
    """The index of the element that goes on with `paragraph`, if only asides come before it."""
    last = paragraph.lines[-1]
    for index, element in enumerate(later):
        if isinstance(element, PrintedTable):
            continue
        if element.role in (GroupKind.HEADING, GroupKind.CODE) and (
            index < on_its_page or element.role is GroupKind.CODE or not element.lines
        ):
            return None
        line = element.lines[0]
        is_lower = index < on_its_page and line.y > last.y and _overlap(last, line)
        if element.role is GroupKind.PROSE and _goes_on(paragraph, element, is_lower, index):
            return index
        if element.role is GroupKind.HEADING or not _is_aside(element, paragraph, is_lower):
            return None
    return None


def _goes_on(paragraph: LineGroup, rest: LineGroup, is_lower: bool, skipped: int) -> bool:
    last, line = paragraph.lines[-1], rest.lines[0]
    if not _is_same_type(last, line) or last.bold != line.bold or not line.upright:
        return False
    if is_lower and drop(last, line) < Prose.APART_EMS:
        return skipped > 0 and (runs_on(last, line) or _is_full(paragraph, line))
    if is_lower and not skipped:
        return False
    if runs_on(last, line):
        is_sentence = bool(rest.lines[1:]) or is_finished(line) or not skipped
        return is_sentence and (_is_full(paragraph, line) or not paragraph.lines[1:])
    # A name or a number can open a column too. Then the shape of both halves must show it.
    return (
        not is_lower
        and bool(paragraph.lines[1:])
        and (len(paragraph.lines[-2].text) > Prose.FULL_LINE_CHARACTERS or ends_mid_phrase(last))
        and _is_full(paragraph, line)
        and (runs_on(*paragraph.lines[-2:]) or is_finished(paragraph.lines[-2]))
        and (last.text[-1].islower() or last.text[-1] == ",")
        and (is_finished(line) if not rest.lines[1:] else _is_flush(rest, last))
        and not CAPTION.match(line.text)
    )


def _is_flush(rest: LineGroup, last: Phrase) -> bool:
    first, second = rest.lines[:2]
    return abs(first.left - second.left) < 1 and _is_as_wide(first, last)


def _is_full(paragraph: LineGroup, line: Phrase) -> bool:
    last = paragraph.lines[-1]
    margin = max(other.right for other in paragraph.lines[-4:] if _overlap(other, last))
    return not ends_early(last, line, margin)


def _is_aside(element: LineGroup, paragraph: LineGroup, is_lower: bool) -> bool:
    """Whether it is no part of the paragraph's flow: a note, a caption or a figure's label."""
    last, line = paragraph.lines[-1], element.lines[0]
    if CAPTION.match(line.text) or not line.upright:
        return True
    if line.size > last.size and not _is_same_type(last, line):
        return not is_lower and bool(element.lines[1:] or not WORD.search(line.text))
    return (
        not _is_same_type(last, line)
        or not WORD.search(line.text)
        or (not is_lower and abs(drop(last, line)) < Prose.APART_EMS and not _overlap(last, line))
    )


def _is_same_type(one: Phrase, other: Phrase) -> bool:
    return abs(one.size - other.size) < _SAME_SIZE * one.size


def _is_as_wide(one: Phrase, other: Phrase) -> bool:
    narrow, wide = sorted((one.right - one.left, other.right - other.left))
    return narrow > _SAME_WIDTH * wide


def _overlap(one: Phrase, other: Phrase) -> bool:
    return one.left < other.right and other.left < one.right
