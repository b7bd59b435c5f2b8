"""Where Word broke the pages when it last saved a file."""

from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from ..converted.xml import attribute

_RECORDED = "lastRenderedPageBreak"
_BESIDE_THE_FLOW = ("txbxContent", "del", "moveFrom", "pPr")
_SAME_PAGE = ("continuous", "nextColumn")


def page_breaks(body: Element) -> set[Element]:
    """The marks at which a page starts, and the paragraphs that end one with their section.

    There are none if the file records no breaks, since typed ones alone would miscount.
    """
    if next(body.iter(_RECORDED), None) is None:
        return set()
    sections = [*body.iterfind(".//pPr/sectPr"), *body.iterfind("*/sectPr")]
    # How a section starts is said at its end.
    page_ends = {
        section
        for section, following in pairwise(sections)
        if attribute(following.find("type"), "val") not in _SAME_PAGE
    }
    breaks, is_page_empty = set(), False
    for mark in _marks(body, page_ends):
        # Word may or may not record a break that was typed.
        if mark.tag in ("br", "p") or (mark.tag == _RECORDED and not is_page_empty):
            breaks.add(mark)
        is_page_empty = mark.tag in ("br", "p")
    return breaks


def _marks(element: Element, page_ends: set[Element]) -> Iterator[Element]:
    """The breaks and the texts in `element`, in order."""
    for child in element:
        if child.tag in (_RECORDED, "t") or (child.tag, attribute(child, "type")) == ("br", "page"):
            yield child
        elif child.tag == "tr":
            # A row that is broken has the mark in each of its cells.
            cells = ([m for m in _marks(cell, set()) if m.tag != "br"] for cell in child)
            yield from max(cells, key=lambda m: (_recorded(m), bool(m)), default=[])
        elif child.tag not in _BESIDE_THE_FLOW:
            yield from _marks(child, page_ends)
            if child.tag == "p" and child.find("pPr/sectPr") in page_ends:
                yield child


def _recorded(marks: list[Element]) -> int:
    return sum(mark.tag == _RECORDED for mark in marks)
