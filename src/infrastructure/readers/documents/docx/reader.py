"""A Word file as a document, checked against the text nodes of all its parts."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.ledger import Ledger
from ...input_file import InputFile
from ..converted.charts import chart_words
from ..converted.package import Package, open_package, targets
from ..converted.xml import attribute, text_nodes
from .body import WordFile, read_body
from .styles import is_on

_TEXT_PART = re.compile(
    r"word/(?:charts/|diagrams/)?"
    r"(header|footer|footnotes|endnotes|comments|chart|data)(?:ex)?\d*\.xml"
)
_PLACES = {"header": "a header", "footer": "a footer", "data": "a diagram"}
_NOT_TEXT = {
    *("instrText", "delInstrText", "fldData", "binData", "sdtPr", "OLEObject", "align", "extLst"),
    *("posOffset", "pctWidth", "pctHeight", "pctPosHOffset", "pctPosVOffset", "tcPr"),
}
_GAPS = frozenset(["tab", "br", "cr", "noBreakHyphen", "v"])


def read(file: InputFile) -> Document:
    """The file as a Word document."""
    with open_package(file, "DOCX") as package:
        main, ledger = package.main_part("word/document.xml"), Ledger()
        parts = read_body(_word_file(package, main), ledger)
        return package.document(parts, "docx", ledger)


def _word_file(package: Package, main: str) -> WordFile:
    body = package.xml(main)
    links = {body: package.links(main)}

    def part(name: str) -> Element:
        root = package.xml(name)
        links.update(dict.fromkeys([root, *root], package.links(name)))
        return root

    def roots(kind: str) -> Iterator[Element]:
        return map(part, targets(links[body], kind))

    styles, numbering = (next(roots(kind), Element(kind)) for kind in ("styles", "numbering"))
    notes = {
        (kind, attribute(note, "id")): note
        for kind in ("footnote", "endnote", "comment")
        for root in roots(f"{kind}s")
        for note in root
    }
    margins = {
        name: (link.kind, part(link.target))
        for kind in ("header", "footer")
        for name, link in links[body].items()
        if link.kind == kind and not link.is_external
    }
    settings = next(roots("settings"), Element("settings"))
    unused = [margins[name][1] for name in _unused_margins(body, settings) if name in margins]
    return WordFile(body, styles, numbering, notes, list(margins.values()), links, package, unused)


def _unused_margins(body: Element, settings: Element) -> set[str]:
    """The links to headers and footers for first or even pages, where those are like the rest."""
    has_even_pages = is_on(settings.find("evenAndOddHeaders"))
    named, used = set[str](), set[str]()
    # A section takes over those of the section before.
    current: dict[tuple[str, str], str] = {}
    for section in body.iter("sectPr"):
        for reference in section:
            if reference.tag in ("headerReference", "footerReference"):
                current[reference.tag, attribute(reference, "type")] = attribute(reference, "id")
        is_shown = {"first": is_on(section.find("titlePg")), "even": has_even_pages}
        named.update(current.values())
        used.update(name for (_, pages), name in current.items() if is_shown.get(pages, True))
    return named - used


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The text nodes of every part that holds text."""
    with open_package(file, "DOCX") as package:
        parts = {package.main_part("word/document.xml"): "the body"}
        for name in package.names:
            if found := _TEXT_PART.fullmatch(name):
                parts[name] = _PLACES.get(found[1], f"the {found[1]}")
        for name, place in parts.items():
            if place == "the chart":
                yield OwnText("a chart", chart_words(package.stream(name)))
            else:
                text = text_nodes(package.stream(name), lines={"p"}, gaps=_GAPS, skipped=_NOT_TEXT)
                yield OwnText(f"paragraph {{}} of {place}", text)
