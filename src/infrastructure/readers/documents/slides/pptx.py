"""PowerPoint files."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .....domain.content.conservation import OwnText
from .....domain.content.ledger import Ledger
from .....domain.content.parts import Part, text_of
from .....domain.documents.model import Document
from ...input_file import InputFile
from ..converted import drawings, notes
from ..converted.attachments import attached
from ..converted.counting import numeral
from ..converted.package import Link, Package, linked_part, open_package, targets
from ..converted.xml import attribute, number, shown, text_nodes
from .slide import Deck

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "dt", "ftr", "hdr")
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_WITH_TEXT = ("notesSlide", "chart", "diagramData", "comments")
_NOT_TEXT = drawings.NOT_TEXT | {"timing", "tableStyleId"}
_BULLETS = ("buNone", "buChar", "buBlip", "buAutoNum")


def read(file: InputFile) -> Document:
    """The file as a presentation."""
    with open_package(file, "PPTX") as package:
        main, ledger = package.main_part("ppt/presentation.xml"), Ledger()
        links, deck = package.links(main), Deck(ledger)
        authors = {
            entry.get("id", ""): entry.get("name", "")
            for name in targets(links, "commentAuthors") + targets(links, "authors")
            for entry in package.xml(name)
        }
        for name in _slide_names(package):
            if name is None:
                ledger.warn(f"slide {deck.count + 1} is not in the file", is_loss=True)
                deck.add("", [], [])
            else:
                _Slide(package, name, deck, ledger).read(authors)
        return package.document(deck.parts, "pptx", ledger)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The text nodes of each slide, and of its notes, charts, diagrams and comments."""
    with open_package(file, "PPTX") as package:
        for count, slide in enumerate(_slide_names(package), 1):
            links = package.links(slide) if slide else {}
            related = ((kind, name) for kind in _WITH_TEXT for name in targets(links, kind))
            for kind, name in [("", slide), *related] if slide else ():
                skipped = _NOT_TEXT | {"f"} if kind == "chart" else _NOT_TEXT
                gaps = {"br", "v", "text"}
                text = text_nodes(package.stream(name), lines={"p"}, gaps=gaps, skipped=skipped)
                yield OwnText(f"slide {count}", text)


def _slide_names(package: Package) -> list[str | None]:
    main = package.main_part("ppt/presentation.xml")
    links = package.links(main)
    return [linked_part(links, entry) for entry in package.xml(main).findall("sldIdLst/sldId")]


class _Slide:
    def __init__(self, package: Package, name: str, deck: Deck, ledger: Ledger) -> None:
        self._package = package
        self._name = name
        self._deck = deck
        self._ledger = ledger
        self._title = ""

    def read(self, authors: dict[str, str]) -> None:
        package = self._package
        links = package.links(self._name)
        body = self._shapes(package.xml(self._name), links, has_bullets=True)
        said = [
            part
            for name in targets(links, "notesSlide")
            for part in self._shapes(package.xml(name), package.links(name), has_bullets=False)
        ]
        for name in targets(links, "comments"):
            for entry in package.xml(name).iter():
                if entry.tag in ("cm", "reply"):
                    text = entry.findtext("text") or drawings.drawn_text(entry.find("txBody"))
                    body += notes.comment(authors.get(entry.get("authorId", ""), ""), text)
        self._deck.add(self._title, body, said)

    def _shapes(self, group: Element, links: dict[str, Link], *, has_bullets: bool) -> list[Part]:
        """In the order of drawing, which is the order in which a screen reader takes them."""
        parts: list[Part] = []
        for shape in shown(group):
            if shape.tag == "sp":
                parts += self._text(shape, has_bullets=has_bullets)
            elif shape.tag == "tbl":
                parts.append(drawings.drawn_table(shape))
            elif shape.tag == "pic":
                parts += drawings.description(shape.find("nvPicPr/cNvPr"))
            elif shape.tag in ("chart", "relIds"):
                parts += drawings.linked_drawing(self._package, links, shape)
            elif shape.tag == "oleObj" and (name := linked_part(links, shape)):
                file = self._package.file.inner(name, self._package.read(name))
                parts += attached(file, f"an object on slide {self._deck.count + 1}", self._ledger)
            elif shape.tag != "timing":
                parts += self._shapes(shape, links, has_bullets=has_bullets)
        return parts

    def _text(self, shape: Element, *, has_bullets: bool) -> list[Part]:
        holder = shape.find("nvSpPr/nvPr/ph")
        role = "" if holder is None else holder.get("type", "body")
        parts = list(_paragraphs(shape, is_list=has_bullets and role in ("body", "obj")))
        if role in _TITLES and not self._title:
            self._title = text_of(parts, " ")
            return []
        return self._deck.footer(parts, is_number=role == "sldNum") if role in _FURNITURE else parts


def _paragraphs(shape: Element, *, is_list: bool) -> Iterator[Part]:
    counts: Counter[int] = Counter()
    for element in shape.findall("txBody/p"):
        if (found := drawings.drawn_paragraph(element)) is None:
            continue
        level = min(number(element.find("pPr"), "lvl", 0), 8)
        bullet = next((e for e in element.findall("pPr/*") if e.tag in _BULLETS), None)
        is_numbered = bullet is not None and bullet.tag == "buAutoNum"
        counts = Counter({at: n for at, n in counts.items() if at < level + is_numbered})
        marker = "-" * (is_list if bullet is None else bullet.tag != "buNone")
        if is_numbered:
            kind = _NUMERALS.get(attribute(bullet, "type")[:7], "1")
            marker = f"{numeral(number(bullet, 'startAt', 1) + counts[level], kind)}."
            counts[level] += 1
        yield found._replace(marker=marker, depth=level + 1) if marker else found
