"""Office's drawings, which Word and PowerPoint share: text, tables, charts and diagrams."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from .....domain.content.inline import (
    BOLD,
    ITALIC,
    LOWERED,
    MARKUP,
    RAISED,
    STRUCK,
    Line,
    paragraph,
)
from .....domain.content.parts import Cell, Paragraph, Part, Table, text_of
from ..cell_formats import as_shown
from .formulas import from_word
from .package import Link, Package, linked_part
from .symbols import from_symbol_font
from .xml import attribute, number

NOT_TEXT = frozenset(["Fallback", "cat", "xVal", "numRef", "numLit", "extLst", "separator"])
"""For the conservation check: what is stored many times over, and a chart's unformatted numbers."""
_TRUE = ("1", "true")


def drawn_paragraph(element: Element) -> Paragraph | None:
    """A paragraph in a shape."""
    line = Line()
    for run in element:
        if run.tag == "br":
            line.add("\n")
        elif run.tag in ("m", "AlternateContent"):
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
    return Table(rows)


def linked_drawing(package: Package, links: dict[str, Link], element: Element) -> list[Part]:
    """The chart or diagram that a `chart` or `relIds` element stands for."""
    is_chart = element.tag == "chart"
    name = linked_part(links, element, "id" if is_chart else "dm")
    return (_chart if is_chart else _diagram)(package.xml(name)) if name else []


def chart_caption(titles: Iterable[str]) -> str:
    """From the titles of a chart and its axes."""
    return f"Chart: {'; '.join(filter(None, titles))}".removesuffix(": ")


def _chart(root: Element) -> list[Part]:
    """A chart as a table of the values that it shows, under its titles."""
    titles = [drawn_text(title) or _joined(title) for title in root.iter("title")]
    rows: dict[tuple[int, str], list[Cell]] = {}
    header = []
    for column, series in enumerate(root.iter("ser"), 1):
        header.append(Cell(_joined(series.find("tx")) or f"Series {column}", column, column))
        labels = _points(series.find("cat")) | _points(series.find("xVal"))
        for index, value in (_points(series.find("val")) | _points(series.find("yVal"))).items():
            label = labels.get(index, str(index + 1))
            rows.setdefault((index, label), [Cell(label, 0, 0)]).append(Cell(value, column, column))
    labelled = {id(p) for title in root.iter("title") for p in title.iter("p")}
    notes = [drawn_paragraph(p) for p in root.iter("p") if id(p) not in labelled]
    caption = chart_caption(titles)
    return [Table([header, *(rows[key] for key in sorted(rows))], 1, caption), *filter(None, notes)]


def _diagram(root: Element) -> list[Part]:
    """The texts of SmartArt, as a list."""
    items = filter(None, map(drawn_paragraph, root.iter("p")))
    return [item._replace(marker="-", depth=1) for item in items]


def description(properties: Element | None) -> list[Paragraph]:
    """What the author wrote about a picture, for those who cannot see it."""
    return paragraph(" ".join(attribute(properties, "descr").split()))


def _style(properties: Element | None) -> int:
    if properties is None:
        return 0
    baseline = properties.get("baseline", "0").rstrip("%")
    return (
        BOLD * (properties.get("b") in _TRUE)
        | ITALIC * (properties.get("i") in _TRUE)
        | STRUCK * (properties.get("strike", "noStrike") != "noStrike")
        | (0 if baseline == "0" else LOWERED if baseline.startswith("-") else RAISED)
    )


def _joined(element: Element | None) -> str:
    values = element.iter("v") if element is not None else ()
    return " ".join(" ".join(value.text or "" for value in values).split())


def _points(element: Element | None) -> dict[int, str]:
    points: dict[int, str] = {}
    if element is not None:
        code = element.findtext(".//formatCode") or "General"
        for point in element.iter("pt"):
            index, text = number(point, "idx", 0), as_shown(_joined(point), code)
            points[index] = f"{text} {points.get(index, '')}".strip()
    return points
