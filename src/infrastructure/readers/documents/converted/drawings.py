"""Office's drawings, which Word and PowerPoint share: text, tables and pictures."""

import re
from xml.etree.ElementTree import Element

from .....domain.reading.content.inline import (
    BOLD,
    ITALIC,
    LOWERED,
    MARKUP,
    RAISED,
    STRUCK,
    Line,
    paragraph,
)
from .....domain.reading.content.parts import Cell, Paragraph, Table, text_of
from .formulas import from_word
from .symbols import from_symbol_font
from .xml import attribute, is_true, number

_FILE_NAME = re.compile(r"(?i).*\.(?:png|jpe?g|gif|bmp|tiff?|emf|wmf|svg|webp|ico|pdf|eps)")
_TRUE = ("1", "true")


def drawn_paragraph(element: Element) -> Paragraph | None:
    """A paragraph in a shape."""
    line = Line()
    for run in element:
        if run.tag == "br":
            line.add("\n")
        elif run.tag == "m":
            line.add(" ".join(f"${from_word(math)}$" for math in run.iter("oMath")), MARKUP)
        elif text := run.findtext("t"):
            font = attribute(run.find("rPr/sym"), "typeface")
            signs = (from_symbol_font(c, font) if "\uf000" <= c <= "\uf0ff" else c for c in text)
            line.add("".join(signs) if font else text, _style(run.find("rPr")))
    return line.take()


def drawn_text(element: Element | None) -> str:
    """All paragraphs in `element`, on one line."""
    paragraphs = map(drawn_paragraph, element.iter("p")) if element is not None else ()
    return text_of(filter(None, paragraphs), " ")


def drawn_table(element: Element) -> Table:
    """A table on a slide. It has an element for each place that a merged cell covers."""
    rows = [
        [
            Cell(text, at, at + number(cell, "gridSpan", 1) - 1, number(cell, "rowSpan", 1))
            for at, cell in enumerate(row.findall("tc"))
            if (text := text_of(filter(None, map(drawn_paragraph, cell.iter("p")))))
        ]
        for row in element.findall("tr")
    ]
    return Table(rows, has_header=is_true(element.find("tblPr"), "firstRow"))


def description(text: str) -> list[Paragraph]:
    """What the author wrote about a picture, for those who cannot see it."""
    text = " ".join(text.split())
    # Office fills it in with the name of the picture's file.
    return [] if _FILE_NAME.fullmatch(text) else paragraph(text)


def _style(properties: Element | None) -> int:
    if properties is None:
        return 0
    baseline = properties.get("baseline", "0").rstrip("%")
    return (
        (BOLD if properties.get("b") in _TRUE else 0)
        | (ITALIC if properties.get("i") in _TRUE else 0)
        | (0 if properties.get("strike", "noStrike") == "noStrike" else STRUCK)
        | (0 if baseline == "0" else LOWERED if baseline.startswith("-") else RAISED)
    )
