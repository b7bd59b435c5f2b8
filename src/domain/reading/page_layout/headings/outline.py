"""Which paragraphs are headings, and at what level, in a PDF without useful bookmarks."""

from ..flow.body import BodyType
from ..pages.marks import BULLET, WORD
from ..pages.model import LARGER, Element, GroupKind, LineGroup, Page, Phrase
from .by_number import Clause, numbered_headings
from .by_type import headings_by_type, prominent_paragraphs, rank, with_whole_titles

_SLIDE_TYPE_SHARE = 1 / 40
_SLIDE_TITLE_DEPTH = 0.3
_MOST_TITLE_LINES = 4


def mark_headings(laid_out: list[list[Element]], pages: list[Page], body: BodyType) -> None:
    """Turn paragraphs into headings. A title that is run in is parted from its paragraph."""
    laid_out[:] = [with_whole_titles(elements, body) for elements in laid_out]
    if len(pages) > 1 and all(_is_slide(page, body) for page in pages):
        for number, (elements, page) in enumerate(zip(laid_out, pages, strict=True), 1):
            _mark_slide(elements, page, number, body)
        return
    everything = [element for elements in laid_out for element in elements]
    prominent = prominent_paragraphs(everything, body)
    by_type = headings_by_type(prominent, next(filter(None, laid_out), []), body)
    # With a number, type that stands out need not recur.
    introducing = {paragraph for paragraph, introduces in prominent.items() if introduces}
    clauses, refused = numbered_headings(everything, by_type | introducing, body)
    path: list[LineGroup] = []
    for element in everything:
        if isinstance(element, LineGroup) and (
            element in clauses or (element in by_type and element not in refused)
        ):
            path = [*_parents(path, element, clauses), element]
            element.level = len(path)
    laid_out[:] = [[part for e in page for part in _as_heading(e, clauses)] for page in laid_out]


def _is_slide(page: Page, body: BodyType) -> bool:
    left, top, right, bottom = page.box
    return right - left > bottom - top and body.size > _SLIDE_TYPE_SHARE * (bottom - top)


def _mark_slide(elements: list[Element], page: Page, number: int, body: BodyType) -> None:
    """Make a slide's title, or else its number, a top heading, however large its type."""
    depth = page.box.top + _SLIDE_TITLE_DEPTH * (page.box.bottom - page.box.top)
    paragraphs = [e for e in elements if isinstance(e, LineGroup) and e.role is not GroupKind.CODE]
    titles = [
        paragraph
        for paragraph in paragraphs
        for first in paragraph.lines[:1]
        if len(paragraph.lines) <= _MOST_TITLE_LINES
        and (first.size >= LARGER * body.size or (first.bold and first.y < depth))
        and WORD.search(first.text)
        and not BULLET.match(first.text)
    ]
    if titles:
        title = min(titles, key=lambda p: (p.lines[0].y > depth, rank(p), p.lines[0].y))
        elements.remove(title)
        elements.insert(0, LineGroup(GroupKind.HEADING, title.lines, 1))
    elif elements:
        elements.insert(0, LineGroup(GroupKind.HEADING, [], 1, f"Slide {number}"))


def _parents(
    path: list[LineGroup], heading: LineGroup, clauses: dict[LineGroup, Clause]
) -> list[LineGroup]:
    clause = clauses.get(heading)
    for depth, above in enumerate(path):
        if clause and above in clauses and clauses[above].series is clause.series:
            return path[:depth]
    for depth, above in enumerate(path):
        if not _is_higher(above, heading, clauses) and not any(
            _is_numbered_under(clause, clauses.get(later)) for later in path[depth:]
        ):
            return path[:depth]
    return path


def _is_numbered_under(clause: Clause | None, above: Clause | None) -> bool:
    if clause is None or above is None:
        return False
    own = (*above.scheme.parents, above.number)
    return clause.scheme.parents[: len(own)] == own


def _is_higher(above: LineGroup, heading: LineGroup, clauses: dict[LineGroup, Clause]) -> bool:
    """Whether `above` outranks `heading`. In doubt not: a wrong path is worse than a short one."""
    outer, inner = clauses.get(above), clauses.get(heading)
    size, other_size = rank(above)[0], rank(heading)[0]
    if outer and inner:
        one, other = outer.scheme, inner.scheme
        if one.word == other.word and one.kind == other.kind == "digit":
            return (
                bool(one.parents)
                and not other.parents
                and inner.number == "1"
                and size <= other_size
            )
        if size != other_size:
            return size < other_size
        return (
            one != other and inner.number in ("1", "A", "I") and (bool(one.word) or not other.word)
        )
    if size == other_size and inner:
        return False
    if size == other_size and outer:
        is_capitals = above.lines[0].text[: outer.title_end].isupper()
        return is_capitals and not heading.lines[0].text.isupper()
    return rank(above) < rank(heading)


def _as_heading(element: Element, clauses: dict[LineGroup, Clause]) -> list[Element]:
    if not isinstance(element, LineGroup) or not element.level:
        return [element]
    clause = clauses.get(element)
    title, rest = _parted(element.lines, clause.title_end) if clause else (element.lines, [])
    heading = LineGroup(GroupKind.HEADING, title, element.level)
    return [heading, LineGroup(GroupKind.PROSE, rest)] if rest else [heading]


def _parted(lines: list[Phrase], end: int) -> tuple[list[Phrase], list[Phrase]]:
    """The lines before and after an offset into their text."""
    for index, line in enumerate(lines):
        if end < len(line.text):
            head, tail = line.parted_at(end)
            return [*lines[:index], head], [tail, *lines[index + 1 :]]
        end -= len(line.text) + 1
        if end < 0:
            return lines[: index + 1], lines[index + 1 :]
    return lines, []
