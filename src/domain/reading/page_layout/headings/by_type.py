"""Headings that stand out by the size and weight of their type."""

from ..flow.body import Body
from ..pages.marks import BULLET, CAPTION, LEADER, SECTION_NUMBER, WORD
from ..pages.model import LARGER, Element, LineGroup, PrintedTable, Role

_MOST_LINES = 4
_MOST_CHARACTERS = 200
_MOST_BOLD_CHARACTERS = 100
_SMALLEST_BOLD_SHARE = 0.93
_LONGEST_STACK = 4
_SMALL_PRINT_SHARE = 0.75
_SMALL_PRINT_CHARACTERS = 40
_TITLE_LEADING_EMS = 2.1
_LONGEST_CAPTION_LABEL = 16
_MOST_CAPTION_LINES = 2

Rank = tuple[int, bool]


def rank(paragraph: LineGroup) -> Rank:
    """A heading's rank by its type: lower for a higher heading."""
    first = paragraph.lines[0]
    return -round(2 * first.size), not first.bold


def with_whole_titles(page: list[Element], body: Body) -> list[Element]:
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


def _is_next_line(title: LineGroup, paragraph: LineGroup, body: Body) -> bool:
    above, line = title.lines[-1], paragraph.lines[0]
    if not 0 < line.y - above.y < _TITLE_LEADING_EMS * line.size or rank(title) != rank(paragraph):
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


def headings_by_type(pages: list[list[Element]], body: Body) -> set[LineGroup]:
    """Short paragraphs that stand out, in a type that introduces the body's somewhere."""
    elements = [element for page in pages for element in page]
    triples = zip(elements, elements[1:], [*elements[2:], None], strict=False)
    captions = {element for above, element, below in triples if _is_caption(above, below)}
    ranks = {
        element: rank(element)
        for element in elements
        if isinstance(element, LineGroup) and stands_out(element, body) and element not in captions
    }
    # Labels in a figure stand out too, but their type never introduces the body's.
    introducing: set[Rank] = set()
    stack: list[Rank] = []
    for element in elements:
        if isinstance(element, LineGroup) and element in ranks:
            stack.append(ranks[element])
            continue
        if stack and _is_body(element, body):
            introducing.add(stack[-1])
            introducing.update(higher for higher in stack[-_LONGEST_STACK:] if higher < stack[-1])
        stack = []
    first_page = [
        ranks[e] for e in next(filter(None, pages), []) if isinstance(e, LineGroup) and e in ranks
    ]
    if first_page:
        introducing.add(min(first_page))
    return {paragraph for paragraph in ranks if ranks[paragraph] in introducing}


def stands_out(paragraph: LineGroup, body: Body) -> bool:
    """Whether a paragraph is short, and larger or bolder than the body."""
    if paragraph.role not in (Role.PROSE, Role.ITEM) or len(paragraph.lines) > _MOST_LINES:
        return False
    first = paragraph.lines[0]
    is_larger = first.size >= LARGER * body.size
    is_bold = not body.bold and all(line.bold for line in paragraph.lines)
    if not (is_larger or (is_bold and first.size >= _SMALLEST_BOLD_SHARE * body.size)):
        return False
    text = " ".join(line.text for line in paragraph.lines)
    if first.wide_gaps > (1 if is_larger else 0) or not first.upright or not WORD.search(text):
        return False
    if BULLET.match(text) or LEADER.search(text) or CAPTION.match(text):
        return False
    if is_larger:
        return len(text) <= _MOST_CHARACTERS and (is_bold or text[-1] not in ".,;")
    return len(text) <= _MOST_BOLD_CHARACTERS and text[-1] not in ".,;:"


def _is_caption(above: Element, below: Element | None) -> bool:
    """Whether what stands between two elements is the rest of a caption that the first opens."""
    if isinstance(above, PrintedTable) or not CAPTION.match(above.lines[0].text):
        return False
    is_label = len(above.lines) == 1 and len(above.lines[0].text) <= _LONGEST_CAPTION_LABEL
    return is_label or (isinstance(below, PrintedTable) and len(above.lines) <= _MOST_CAPTION_LINES)


def _is_body(element: Element, body: Body) -> bool:
    if isinstance(element, PrintedTable) or element.role is Role.CODE:
        return True
    line = element.lines[0]
    is_long = len(line.text) >= _SMALL_PRINT_CHARACTERS
    smallest = body.size * _SMALL_PRINT_SHARE if is_long else body.size / LARGER
    return line.upright and line.size > smallest and bool(WORD.search(line.text))
