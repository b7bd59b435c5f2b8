"""An EPUB book: its pages in reading order, with chapters as headings."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from xml.etree.ElementTree import Element

from ....domain.base.errors import InputError
from ....domain.model.document import Document
from ....domain.reading.content.conservation import OwnText
from ....domain.reading.content.ledger import Ledger
from ....domain.reading.content.parts import Paragraph, Part, heading
from ..input_file import InputFile
from .converted.package import Package, open_package, resolve
from .converted.xml import attribute, local
from .html import ClassStyles, linked_sheets, parse, read_page, without_tags

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_OPENING_PARTS = 4


def read(file: InputFile) -> Document:
    """The file as a book."""
    with open_package(file, "EPUB") as package:
        index = _index(package)
        root = package.xml(index)
        pages = _pages(index, root)
        _refuse_if_locked(package, pages)
        titles = _chapter_titles(package, index, root)
        styles = cache(partial(_styles_in, package))
        ledger = Ledger()
        parts: list[Part] = []
        for number, name in enumerate(pages, 1):
            if name not in package:
                ledger.warn(f"part {number} of the book is not in the file", is_loss=True)
            elif (page := file.inner(f"{name}.xhtml", package.read(name))).kind is None:
                linked = styles(*(resolve(name, link) for link in linked_sheets(page.text)))
                shown = read_page(page.text, ledger, linked, is_xml=True, is_content=True)
                parts += _titled(shown.parts, titles.get(name))
                ledger.notices += page.notices
        return package.document(parts, "epub", ledger, index)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """Each page without its tags."""
    with open_package(file, "EPUB") as package:
        index = _index(package)
        for number, name in enumerate(_pages(index, package.xml(index)), 1):
            page = name in package and file.inner(f"{name}.xhtml", package.stream(name).read())
            if page and page.kind is None:
                yield OwnText(
                    f"paragraph {{}} of part {number}", without_tags(page.text, is_xml=True)
                )


def _index(package: Package) -> str:
    return resolve("", attribute(package.xml(_CONTAINER).find(".//rootfile"), "full-path"))


def _pages(index: str, root: Element) -> list[str]:
    items = {item.get("id"): resolve(index, item.get("href", "")) for item in root.iter("item")}
    wanted = (entry.get("idref") for entry in root.iter("itemref"))
    # An entry with no item gets a name that no part has.
    return list(dict.fromkeys(items.get(name, f"/{name}") for name in wanted))


def _styles_in(package: Package, *names: str) -> ClassStyles:
    sheets = (package.read(name).decode(errors="replace") for name in names if name in package)
    return ClassStyles().with_sheets(sheets)


def _refuse_if_locked(package: Package, pages: list[str]) -> None:
    """Fonts are often scrambled in books whose text is not."""
    locked = package.xml(_ENCRYPTION).iter("CipherReference") if _ENCRYPTION in package else ()
    if not {resolve("", entry.get("URI", "")) for entry in locked}.isdisjoint(pages):
        raise InputError("is encrypted with DRM. Use a copy without it.", "encrypted")


def _chapter_titles(package: Package, index: str, root: Element) -> dict[str, str]:
    """By page, its first entry in the table of contents of EPUB 2 or 3."""
    titles: dict[str, str] = {}
    for item in root.iter("item"):
        name = resolve(index, item.get("href", ""))
        is_contents = "nav" in item.get("properties", "").split() or name.endswith(".ncx")
        if is_contents and name in package:
            contents = _Contents()
            parse(package.file.inner("a.xml", package.read(name)).text, is_xml=True)(contents)
            for address, label in contents.entries:
                titles.setdefault(resolve(name, address), " ".join(label.split()))
    return titles


class _Contents:
    """Listens to a table of contents: the links of its first `nav`, or the points of an NCX."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, str]] = []
        self._label: list[str] = []
        self._address = ""
        self._is_over = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if local(tag) in ("a", "navlabel"):
            self._label, self._address = [], attributes.get("href", "")
        elif local(tag) == "content":
            self._address = attributes.get("src", "")

    def end(self, tag: str) -> None:
        if local(tag) in ("a", "content") and not self._is_over:
            self.entries.append((self._address, "".join(self._label)))
        self._is_over |= local(tag) in ("nav", "navmap")

    def data(self, text: str) -> None:
        self._label.append(text)


def _titled(parts: list[Part], title: str | None) -> list[Part]:
    """A page that opens with no heading gets the one that the contents give it."""
    opening = [part for part in parts[:_OPENING_PARTS] if isinstance(part, Paragraph)]
    if not (title and parts) or any(part.level for part in opening):
        return parts
    if opening and parts[0] is opening[0] and opening[0].plain.casefold() == title.casefold():
        return [opening[0]._replace(level=1), *parts[1:]]
    return [heading(title, 1), *parts]
