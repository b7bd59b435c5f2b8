"""Headings that stand out by the size and weight of their type."""

import re
from collections import Counter
from itertools import pairwise

from ...content.bold_headings import is_notice
from ..flow.body import BodyType
from ..pages.marks import BULLET, CAPTION, DOTTED_LINE, SECTION_NUMBER, WORD
from ..pages.model import LARGER, SAME_LINE_EMS, Element, GroupKind, LineGroup, PrintedTable
from ..pages.wrapping import drop, is_finished
from ..thresholds import Prose

_MOST_LINES = 4
_MOST_CHARACTERS = 200
_MOST_BOLD_CHARACTERS = 100
_SMALLEST_BOLD_SHARE = 0.93
_FEWEST_BOLD_UNDER_LARGER = 3
_MOST_LINES_OF_A_LONE_HEADING = 2
_SMALL_PRINT_SHARE = 0.75
_TITLE_LEADING_EMS = 2.1
_LONGEST_CAPTION_LABEL = 16
_MOST_CAPTION_LINES = 2
# A label with its figure, or a whole sentence.
_NO_TITLE = re.compile(r": \W{0,2}\d[\d.,/-]{4,}\W?$|^(?:\S+ ){5,}[a-z]{3,}\.$")

Rank = tuple[int, bool]


def rank(paragraph: LineGroup) -> Rank:
    """A heading's rank by its type: lower for a higher heading."""
    first = paragraph.lines[0]
    return -round(2 * first.size), not first.bold


def with_whole_titles(page: list[Element], body: BodyType) -> list[Element]:
    """`page`, with the lines of each title joined. They often stand wider apart than prose."""
    merged: list[Element] = []
    for element in page:
        last = merged[-1] if merged else None
        if (
            isinstance(last, LineGroup)
            and isinstance(element, LineGroup)
            and _is_next_line(last, element, body)
        ):
            last.lines += element.lines
        else:
            merged.append(element)
    return merged


def _is_next_line(title: LineGroup, paragraph: LineGroup, body: BodyType) -> bool:
    above, line = title.lines[-1], paragraph.lines[0]
    if not SAME_LINE_EMS < drop(above, line) < _TITLE_LEADING_EMS or rank(title) != rank(paragraph):
        return False
    is_centred = abs(above.left + above.right - line.left - line.right) < line.size
    is_bare_number = SECTION_NUMBER.fullmatch(f"{above.text} ") is not None
    is_larger = line.size >= LARGER * body.size and not SECTION_NUMBER.match(title.lines[0].text)
    return (
        (is_centred or is_bare_number or is_larger)
        and len(title.lines) + len(paragraph.lines) <= _MOST_LINES
        and not SECTION_NUMBER.match(f"{line.text} ")
        and stands_out(title, body)
        and stands_out(paragraph, body)
    )


def prominent_paragraphs(elements: list[Element], body: BodyType) -> dict[LineGroup, bool]:
    """The paragraphs that stand out and are no captions, and whether each introduces content.

    One does if running text, a list, a table, or a lower line that does so, comes right after it.
    """
    triples = zip(elements, elements[1:], [*elements[2:], None], strict=False)
    captions = {element for above, element, below in triples if _is_caption(above, below)}
    standing = {e for e in elements if isinstance(e, LineGroup) and stands_out(e, body)} - captions
    uses = Counter(map(rank, standing))
    # Type that occurs once, above a line that is no content, is a signer's name above a role.
    lone = {paragraph for paragraph in standing if uses[rank(paragraph)] == 1}
    found: dict[LineGroup, bool] = {}
    has_content, below = False, None
    for element, above in pairwise([*reversed(elements), None]):
        if isinstance(element, PrintedTable):
            has_content, below = True, None
        elif element and element in standing:
            has_content = has_content and (below is None or rank(element) <= rank(below))
            found[element], below = has_content, element
        elif (
            element
            and element not in captions
            and not _is_passed_over(element, above, body, may_be_subtitle=above not in lone)
        ):
            has_content, below = _is_content(element, body), None
    return dict(reversed(found.items()))


def headings_by_type(
    prominent: dict[LineGroup, bool], first_page: list[Element], body: BodyType
) -> set[LineGroup]:
    """The document's title, and the prominent paragraphs whose type is that of headings.

    Larger type is, once it has introduced content twice. Bold type of the body's size is also used
    for emphasis, so it must recur more, and each such line must introduce content itself.
    """
    larger = {p for p in prominent if p.lines[0].size >= LARGER * body.size}
    prominent = {p: does for p, does in prominent.items() if p in larger or not is_notice(_text(p))}
    uses = Counter(rank(paragraph) for paragraph, introduces in prominent.items() if introduces)
    headings = {p for p in larger if uses[rank(p)] > 1}
    fewest_bold = _FEWEST_BOLD_UNDER_LARGER if headings else 2
    for paragraph in (p for p, introduces in prominent.items() if introduces):
        is_short = len(paragraph.lines) <= _MOST_LINES_OF_A_LONE_HEADING
        if is_short if paragraph in larger else uses[rank(paragraph)] >= fewest_bold:
            headings.add(paragraph)
    # The title of a box beside a heading, in the same type, is one whatever the box holds.
    headings |= {b for a, b in pairwise(prominent) if a in headings and _is_level_with(a, b)}
    titles = [p for p in prominent if p in (first_page if p in larger else first_page[:1])]
    titles = [title for title in titles if title in larger or not title.lines[0].text[0].isdigit()]
    return headings | set(sorted(titles, key=rank)[:1])


def _is_level_with(heading: LineGroup, paragraph: LineGroup) -> bool:
    one, other = heading.lines[0], paragraph.lines[0]
    is_beside = one.right < other.left and abs(drop(one, other)) < SAME_LINE_EMS
    return is_beside and rank(heading) == rank(paragraph)


def stands_out(paragraph: LineGroup, body: BodyType) -> bool:
    """Whether a paragraph is short, and larger or bolder than the body."""
    if (
        paragraph.role not in (GroupKind.PROSE, GroupKind.ITEM)
        or len(paragraph.lines) > _MOST_LINES
    ):
        return False
    first = paragraph.lines[0]
    is_larger = first.size >= LARGER * body.size
    is_bold = not body.bold and all(line.bold for line in paragraph.lines)
    if not (is_larger or (is_bold and first.size >= _SMALLEST_BOLD_SHARE * body.size)):
        return False
    text = _text(paragraph)
    if first.wide_gaps > (1 if is_larger else 0) or not first.upright or not WORD.search(text):
        return False
    if (
        BULLET.match(text)
        or DOTTED_LINE.search(text)
        or CAPTION.match(text)
        or _NO_TITLE.search(text)
    ):
        return False
    if is_larger:
        return len(text) <= _MOST_CHARACTERS and (is_bold or text[-1] not in ".,;")
    return len(text) <= _MOST_BOLD_CHARACTERS and text[-1] not in ".,;:"


def _text(paragraph: LineGroup) -> str:
    return " ".join(line.text for line in paragraph.lines)


def _is_caption(above: Element, below: Element | None) -> bool:
    """Whether what stands between two elements is the rest of a caption that the first opens."""
    if isinstance(above, PrintedTable) or not CAPTION.match(above.lines[0].text):
        return False
    is_label = len(above.lines) == 1 and len(above.lines[0].text) <= _LONGEST_CAPTION_LABEL
    return is_label or (isinstance(below, PrintedTable) and len(above.lines) <= _MOST_CAPTION_LINES)


def _is_passed_over(
    paragraph: LineGroup, above: Element | None, body: BodyType, *, may_be_subtitle: bool
) -> bool:
    """Whether it may stand between a heading and its content, as a subtitle or a unit does.

    A short line that is close under another completes that, as a signer's title or a value does.
    """
    line = paragraph.lines[0]
    if _is_content(paragraph, body) or not isinstance(above, LineGroup):
        return False
    is_close = 0 < drop(above.lines[-1], line) < Prose.APART_EMS
    return line.text[0] == "(" or (may_be_subtitle and not (is_close or paragraph.lines[2:]))


def _is_content(paragraph: LineGroup, body: BodyType) -> bool:
    """Whether it is code, a list's item or running text, and no value or label of a figure."""
    first, last = paragraph.lines[0], paragraph.lines[-1]
    is_long = len(first.text) > Prose.PROSE_LINE_CHARACTERS
    is_prose = (is_finished(last) and first.text.count(" ") > 1) or (is_long and first is not last)
    is_legible = first.upright and first.size > _SMALL_PRINT_SHARE * body.size
    return paragraph.role is GroupKind.CODE or (
        is_legible and (is_prose or paragraph.role is GroupKind.ITEM)
    )
