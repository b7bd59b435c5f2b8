"""An OpenDocument file as a document, checked against the text nodes of its content."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from .....domain.model.document import Document
from .....domain.reading.content.bold_headings import with_bold_headings
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.inline import STRUCK, Look
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part, text_of
from ...input_file import InputFile
from ...refusals import encrypted
from ..cell_formats import as_shown
from ..converted import notes
from ..converted.package import Package, open_package
from ..converted.xml import attribute, number, text_nodes
from ..sheets.sheet import Sheet, one_line, struck
from ..slides.arrangement import Placement, SlideShape
from ..slides.slide import Deck
from .content import ContentReader
from .styles import OdfStyles, points
from .tables import add_row

_CONTENT, _STYLES, _MANIFEST = "content.xml", "styles.xml", "META-INF/manifest.xml"
_NOT_TEXT = frozenset(
    [
        "automatic-styles",
        "scripts",
        "forms",
        "binary-data",
        "creator",
        "date",
        "creator-initials",
        "date-string",
        "note-citation",
        "title",
        "desc",
        "content-validations",
        "number",
        "table-of-content-source",
        "alphabetical-index-source",
        "illustration-index-source",
        "table-index-source",
        "bibliography-source",
        "user-index-source",
        "object-index-source",
        "header-decl",
        "footer-decl",
        "date-time-decl",
    ]
)
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")
_UNSIGNED = re.compile(r"(?=.*[1-9])[^-−–(▲△▼]+")
_GAPS = frozenset(["s", "tab", "line-break", "annotation", "note"])
_FURNITURE = ("page-number", "date-time", "footer", "header")


def read(file: InputFile, format: str) -> Document:
    """The file as `odt`, `odp` or `ods`."""
    with open_package(file, format.upper()) as package:
        if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
            raise encrypted()
        common = package.xml(_STYLES) if _STYLES in package else Element("styles")
        content = ContentReader(package, OdfStyles(common), Ledger())
        if format == "ods":
            parts = list(_sheets(package, content))
        else:
            root = package.xml(_CONTENT)
            content.styles.add(root.findall("font-face-decls") + root.findall("automatic-styles"))
            parts = _slides(root, content) if format == "odp" else _text(root, common, content)
        return package.document(parts, format, content.ledger, "meta.xml")


def own_text(file: InputFile, format: str) -> list[OwnText]:
    """The text nodes of the content."""
    with open_package(file, format.upper()) as package:
        text = text_nodes(package.stream(_CONTENT), lines={"p", "h"}, gaps=_GAPS, skipped=_NOT_TEXT)
    return [OwnText("paragraph {}", text)]


def _text(root: Element, common: Element, content: ContentReader) -> list[Part]:
    body = [part for text in root.findall("body/*") for part in content.with_notes(text)]
    # The styles of headers are apart from those of the body, and may have the same names.
    content.styles.add(common.findall("automatic-styles"))
    used, margins = _used_page_styles(root, common), []
    for page in common.findall("master-styles/master-page"):
        for element in (each for each in page if each.tag.startswith(("header", "footer"))):
            parts = content.with_notes(element)
            if attribute(page, "name") in used and attribute(element, "display") != "false":
                margins.append((element.tag[:6], parts))
            else:
                content.ledger.drop("hidden_text", text_of(parts, " "))
    return [*notes.margins(margins, content.ledger), *with_bold_headings(body)]


def _used_page_styles(root: Element, common: Element) -> set[str]:
    """The default one, those that some style asks for, and those that follow any of them."""
    pages = common.findall("master-styles/master-page")
    following = {attribute(page, "name"): attribute(page, "next-style-name") for page in pages}
    styles = [*root.findall("automatic-styles/style"), *common.findall("styles/style")]
    asked = [attribute(style, "master-page-name") for style in styles]
    used: set[str] = set()
    for first in ["Standard", *list(following)[:1], *asked]:
        name = first
        while name in following and name not in used:
            used.add(name)
            name = following[name]
    return used


def _slides(root: Element, content: ContentReader) -> list[Part]:
    deck = Deck(content.ledger)
    for page in root.findall("body/*/page"):
        title, body, said = "", [], []
        for shape in [*(s for s in page if s.tag != "notes"), *page.findall("notes/*")]:
            holder = Element("holder")
            holder.append(shape)
            parts, role = content.with_notes(holder), attribute(shape, "class")
            if role in _FURNITURE:
                parts = deck.footer(parts, is_number=role == "page-number")
            if role == "title" and not title:
                title = text_of(parts, " ")
            elif shape in page.findall("notes/*"):
                said += parts
            else:
                body.append(_placed(shape, parts, content.styles))
        deck.add(
            title, body, said, is_hidden=content.styles.is_hidden(attribute(page, "style-name"))
        )
    return deck.parts


def _placed(shape: Element, parts: list[Part], styles: OdfStyles) -> SlideShape:
    """A group stands where its members do. A picture or a footer has no place, and comes last."""
    frames = [frame for member in shape.iter() if (frame := _frame(member))]
    first = shape.find(".//p")
    is_aside = attribute(shape, "class") in _FURNITURE or shape.tag == "annotation"
    if not frames or is_aside or (first is None and shape.find("object") is None):
        return SlideShape(parts)
    left, top = min(frame.left for frame in frames), min(frame.top for frame in frames)
    width = max(frame.left + frame.width for frame in frames) - left
    height = max(frame.top + frame.height for frame in frames) - top
    return SlideShape(
        parts, Placement(left, top, width, height), 0 if first is None else styles.size(first)
    )


def _frame(shape: Element) -> Placement | None:
    lengths = [points(attribute(shape, name)) for name in ("x", "y", "width", "height")]
    return None if None in lengths else Placement(*(length or 0 for length in lengths))


def _sheets(package: Package, content: ContentReader) -> Iterator[Part]:
    sheet, at, column = Sheet(""), 0, 0
    wanted = {"automatic-styles", "table-column", "table-row", "shapes", "tracked-changes"}
    for element in package.each(_CONTENT, wanted, around={"table"}):
        is_hidden = attribute(element, "visibility") in ("collapse", "filter")
        if element.tag == "automatic-styles":
            content.styles.add([element])
        elif element.tag == "table-column":
            count = number(element, "number-columns-repeated", 1)
            sheet.hide_columns(column, count if is_hidden else 0)
            column += count
        elif element.tag == "table-row":
            first, at = at, add_row(sheet.rows, at, element, partial(_shown, content), package.file)
            if is_hidden and first in sheet.rows:
                sheet.hidden_rows.update(range(first, at))
        elif element.tag == "table":
            sheet.name = attribute(element, "name")
            sheet.is_hidden = content.styles.is_hidden(attribute(element, "style-name"))
            yield from sheet.section(content.take_beside(), content.ledger)
            sheet, at, column = Sheet(""), 0, 0
        else:
            holder = Element("holder")
            holder.append(element)
            content.beside += content.blocks(holder)


def _shown(content: ContentReader, cell: Element) -> str:
    text = _cell(cell, content) or _stored(cell, content.ledger)
    # A format may mark a negative number by colour alone.
    if attribute(cell, "value").startswith("-") and _UNSIGNED.fullmatch(text):
        text = f"-{text}"
    return struck(text) if content.styles.look(cell, Look()).style & STRUCK else text


def _stored(cell: Element, ledger: Ledger) -> str:
    """The value of a cell that was saved without the text that it shows, or else its formula."""
    if cell.find("p") is not None:
        return ""
    if value := attribute(cell, "value"):
        code = "0.############%" if attribute(cell, "value-type") == "percentage" else ""
        return f"{as_shown(value, code)} {attribute(cell, 'currency')}".rstrip()
    if time := _DURATION.fullmatch(attribute(cell, "time-value")):
        return "{}{}:{:0>2}:{:0>2}".format(*time.groups())
    others = (attribute(cell, f"{kind}-value") for kind in ("string", "date", "time"))
    if text := next(filter(None, others), attribute(cell, "boolean-value").upper()):
        return one_line(text.removesuffix("T00:00:00"))
    if formula := attribute(cell, "formula"):
        ledger.warn("has formulas with no saved result, shown as typed")
    return one_line(formula.removeprefix("of:"))


def _cell(cell: Element, content: ContentReader) -> str:
    """Charts and pictures hang in a cell, but are no part of its text."""
    if len(cell) == 1 and cell[0].tag == "p" and not len(cell[0]):
        return " ".join((cell[0].text or "").split())
    texts, shapes = Element("cell"), Element("cell")
    for child in cell:
        (texts if child.tag == "p" else shapes).append(child)
    floating = content.blocks(shapes)
    content.beside += floating
    return text_of(content.blocks(texts))
