"""A Word file as a document, checked against the text nodes of all its parts."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .....domain.content.conservation import OwnText
from .....domain.content.ledger import Ledger
from .....domain.documents.model import Document
from ...input_file import InputFile
from ..converted import drawings
from ..converted.package import Package, open_package, targets
from ..converted.xml import attribute, text_nodes
from .body import WordFile, read_body

_TEXT_PART = re.compile(
    r"word/(?:charts/|diagrams/)?(header|footer|footnotes|endnotes|comments|chart|data)\d*\.xml"
)
_PLACES = {"header": "a header", "footer": "a footer", "chart": "a chart", "data": "a diagram"}
_NOT_TEXT = drawings.NOT_TEXT | {
    *("instrText", "delInstrText", "fldData", "binData", "sdtPr", "OLEObject", "align"),
    *("posOffset", "pctWidth", "pctHeight", "pctPosHOffset", "pctPosVOffset"),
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

    def roots(kind: str) -> Iterator[Element]:
        for name in targets(links[body], kind):
            root = package.xml(name)
            links.update(dict.fromkeys([root, *root], package.links(name)))
            yield root

    styles, numbering = (next(roots(kind), Element(kind)) for kind in ("styles", "numbering"))
    notes = {
        (kind, attribute(note, "id")): note
        for kind in ("footnote", "endnote", "comment")
        for root in roots(f"{kind}s")
        for note in root
    }
    margins = [(kind, root) for kind in ("header", "footer") for root in roots(kind)]
    return WordFile(body, styles, numbering, notes, margins, links, package)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The text nodes of every part that holds text."""
    with open_package(file, "DOCX") as package:
        parts = {package.main_part("word/document.xml"): "the body"}
        for name in package.names:
            if found := _TEXT_PART.fullmatch(name):
                parts[name] = _PLACES.get(found[1], f"the {found[1]}")
        for name, place in parts.items():
            # In a chart `f` is a cell's address, and in an equation a fraction.
            skipped = _NOT_TEXT | {"f"} if place == "a chart" else _NOT_TEXT
            text = text_nodes(package.stream(name), lines={"p"}, gaps=_GAPS, skipped=skipped)
            yield OwnText(f"paragraph {{}} of {place}", text)
