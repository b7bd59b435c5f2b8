"""Office's charts, as tables of the values that they show, and its diagrams, as lists."""

from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element

from .....domain.reading.content.parts import Cell, Part, Table
from ..cell_formats import as_shown
from .drawings import drawn_paragraph, drawn_text
from .package import Link, Package, linked_part
from .xml import attribute, number, text_nodes

CHART_KINDS = ("chart", "chartEx")
"""The kinds of link. The second is for waterfalls, funnels, treemaps and histograms."""

_NOT_TEXT = frozenset(
    ["f", "nf", "numRef", "numLit", "numDim", "formatCode", "extLst", "separator", "geoCache"]
) | {"binSize", "binCount", "headerFooter", "pivotSource"}

_Points = dict[int, str]


class _Series(NamedTuple):
    name: str
    labels: _Points
    values: _Points


def linked_drawing(package: Package, links: dict[str, Link], element: Element) -> list[Part]:
    """The chart or diagram that a `chart` or `relIds` element stands for."""
    is_chart = element.tag == "chart"
    name = linked_part(links, element, "id" if is_chart else "dm")
    return (_chart if is_chart else _diagram)(package.xml(name)) if name else []


def chart_caption(titles: Iterable[str]) -> str:
    """A caption made of the titles of a chart and its axes."""
    return f"Chart: {'; '.join(filter(None, titles))}".removesuffix(": ")


def chart_words(stream: IO[bytes]) -> str:
    """For the conservation check. Each word counts once, since every series repeats the labels."""
    text = text_nodes(stream, lines=(), gaps={"p", "br", "v", "pt"}, skipped=_NOT_TEXT)
    return " ".join(dict.fromkeys(text.split()))


def _chart(root: Element) -> list[Part]:
    titles = [drawn_text(title) or _joined(title) for title in root.iter("title")]
    rows: dict[tuple[int, str], list[Cell]] = {}
    header = []
    for column, series in enumerate([*_series(root), *_newer_series(root)], 1):
        header.append(Cell(series.name or f"Series {column}", column, column))
        for index in series.labels | series.values:
            label = series.labels.get(index) or str(index + 1)
            row = rows.setdefault((index, label), [Cell(label, 0, 0)])
            row += [Cell(value, column, column) for value in [series.values.get(index)] if value]
    labelled = {id(p) for title in root.iter("title") for p in title.iter("p")}
    notes = [drawn_paragraph(p) for p in root.iter("p") if id(p) not in labelled]
    caption = chart_caption(titles)
    return [Table([header, *(rows[key] for key in sorted(rows))], 1, caption), *filter(None, notes)]


def _series(root: Element) -> Iterator[_Series]:
    for series in root.iter("ser"):
        name, labels = _joined(series.find("tx")), _points(series, "cat", "xVal")
        yield _Series(name, labels, _points(series, "val", "yVal"))
        if sizes := _points(series, "bubbleSize"):
            yield _Series(f"{name} size".lstrip(), labels, sizes)


def _newer_series(root: Element) -> Iterator[_Series]:
    """Their data stands apart, with a level for each tier of labels."""
    data = {entry.get("id"): entry for entry in root.iter("data")}
    for series in root.iter("series"):
        if (own := data.get(attribute(series.find("dataId"), "val"))) is not None:
            labels = _points(own, "strDim")
            for level in own.findall("numDim/lvl"):
                values = _numbered(level, level.get("formatCode", ""))
                yield _Series(_joined(series.find("tx")), labels, values)


def _diagram(root: Element) -> list[Part]:
    """The texts of SmartArt."""
    items = filter(None, map(drawn_paragraph, root.iter("p")))
    return [item._replace(marker="-", depth=1) for item in items]


def _joined(element: Element | None) -> str:
    values = element.iter("v") if element is not None else ()
    return " ".join(" ".join(value.text or "" for value in values).split())


def _points(series: Element, *tags: str) -> _Points:
    """The points in the first child of `series` that has one of `tags`."""
    for element in (child for child in series if child.tag in tags):
        is_number = any(child.tag.startswith("num") for child in element)
        return _numbered(element, element.findtext(".//formatCode", "") if is_number else None)
    return {}


def _numbered(element: Element, code: str | None) -> _Points:
    """`code` is the format of numbers, and `None` for texts. An outer tier's label comes first."""
    points: _Points = {}
    for point in element.iter("pt"):
        index, text = number(point, "idx", 0), " ".join("".join(point.itertext()).split())
        text = text if code is None else as_shown(text, point.get("formatCode", code))
        points[index] = f"{text} {points.get(index, '')}".strip()
    return points
