"""PowerPoint files."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from xml.etree.ElementTree import Element

from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part, text_of
from ...input_file import InputFile
from ..converted import drawings, notes
from ..converted.attachments import attached
from ..converted.charts import CHART_KINDS, chart_words, linked_drawing
from ..converted.package import Link, Package, linked_part, open_package, targets
from ..converted.xml import attribute, is_true, text_nodes
from .arrangement import SlideShape, in_reading_order
from .placeholders import Template, role_of
from .slide import Deck

_TITLES = ("title", "ctrTitle")
_FOOTERS = ("sldNum", "dt", "ftr", "hdr")
_SHAPES = ("sp", "pic", "grpSp", "graphicFrame", "tbl", "chart", "relIds", "oleObj")
_OF_NOTES = Template(has_bullets=False)
_WITH_TEXT = ("notesSlide", "diagramData", "comments")
_NOT_TEXT = frozenset(["extLst", "timing", "tableStyleId"])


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
        template = cache(partial(_template, package))
        for name in _slide_names(package):
            if name is None:
                ledger.warn(f"slide {deck.count + 1} is not in the file", is_loss=True)
                deck.add("", [], [])
            else:
                _PptxSlide(package, name, deck, ledger).read(authors, template)
        return package.document(deck.parts, "pptx", ledger)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The text nodes of each slide, and of its notes, charts, diagrams and comments."""
    with open_package(file, "PPTX") as package:
        for count, slide in enumerate(_slide_names(package), 1):
            links = package.links(slide) if slide else {}
            related = (name for kind in _WITH_TEXT for name in targets(links, kind))
            for name in [slide, *related] if slide else ():
                stream, gaps = package.stream(name), {"br", "text"}
                text = text_nodes(stream, lines={"p"}, gaps=gaps, skipped=_NOT_TEXT)
                yield OwnText(f"slide {count}", text)
            for name in (name for kind in CHART_KINDS for name in targets(links, kind)):
                yield OwnText(f"a chart on slide {count}", chart_words(package.stream(name)))


def _slide_names(package: Package) -> list[str | None]:
    main = package.main_part("ppt/presentation.xml")
    links = package.links(main)
    return [linked_part(links, entry) for entry in package.xml(main).findall("sldIdLst/sldId")]


class _PptxSlide:
    def __init__(self, package: Package, name: str, deck: Deck, ledger: Ledger) -> None:
        self._package = package
        self._name = name
        self._deck = deck
        self._ledger = ledger
        self._title = ""

    def read(self, authors: dict[str, str], template: Callable[[str], Template]) -> None:
        package = self._package
        links = package.links(self._name)
        layout = next(map(template, targets(links, "slideLayout")), Template())
        root = package.xml(self._name)
        shapes = list(self._shapes(root, links, layout))
        said = [
            part
            for name in targets(links, "notesSlide")
            for shape in self._shapes(package.xml(name), package.links(name), _OF_NOTES)
            for part in shape.parts
        ]
        for name in targets(links, "comments"):
            for entry in package.xml(name).iter():
                if entry.tag in ("cm", "reply"):
                    text = entry.findtext("text") or drawings.drawn_text(entry.find("txBody"))
                    author = authors.get(entry.get("authorId", ""), "")
                    shapes.append(SlideShape(notes.comment(author, text)))
        self._deck.add(self._title, shapes, said, is_hidden=root.get("show") in ("0", "false"))

    def _shapes(
        self, group: Element, links: dict[str, Link], layout: Template
    ) -> Iterator[SlideShape]:
        for element in group:
            if is_true(element.find("*/cNvPr[@hidden]"), "hidden") and element.tag != "spTree":
                apart = _PptxSlide(self._package, self._name, self._deck, self._ledger)
                text = text_of(apart._shape(element, links, layout).parts, " ")
                self._ledger.drop("hidden_text", f"{apart._title} {text}")
            elif element.tag in _SHAPES:
                yield self._shape(element, links, layout)
            elif element.tag != "timing":
                yield from self._shapes(element, links, layout)

    def _shape(self, element: Element, links: dict[str, Link], layout: Template) -> SlideShape:
        tag = element.tag
        if tag == "sp":
            return self._text(element, layout)
        if tag == "pic":  # It has no frame, since it often lies under the text.
            return SlideShape(
                drawings.description(attribute(element.find("nvPicPr/cNvPr"), "descr"))
            )
        if tag == "tbl":
            return SlideShape([drawings.drawn_table(element)])
        if tag in ("chart", "relIds"):
            return SlideShape(linked_drawing(self._package, links, element))
        if tag == "oleObj" and (name := linked_part(links, element)):
            file = self._package.file.inner(name, self._package.read(name))
            return SlideShape(
                attached(file, f"an object on slide {self._deck.count + 1}", self._ledger)
            )
        members = [shape for shape in self._shapes(element, links, layout) if shape.parts]
        size = members[0].size if len(members) == 1 else 0
        return SlideShape(in_reading_order(members), layout.frame(element), size)

    def _text(self, shape: Element, layout: Template) -> SlideShape:
        role, parts = role_of(shape), list[Part](layout.paragraphs(shape))
        if role in _TITLES and not self._title:
            self._title = text_of(parts, " ")
            return SlideShape([])
        if role in _FOOTERS:
            return SlideShape(self._deck.footer(parts, is_number=role == "sldNum"))
        return SlideShape(parts, layout.frame(shape), layout.size(shape))


def _template(package: Package, layout: str) -> Template:
    masters = targets(package.links(layout), "slideMaster")[:1]
    return Template([package.xml(name) for name in (layout, *masters)])
