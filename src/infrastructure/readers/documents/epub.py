"""An EPUB book: its pages in reading order, with chapters as headings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from ....domain.base.errors import InputError
from ....domain.model.document import Document
from ....domain.reading.content.conservation import OwnText
from ....domain.reading.content.ledger import Ledger
from ....domain.reading.content.parts import Paragraph, Part, heading
from ..input_file import InputFile
from .converted.package import Package, open_package, resolve
from .converted.xml import attribute, local
from .html import ClassStyles, linked_sheets, parse, read_page, sheets_in, without_tags

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_OPENING_PARTS = 4


class _Chapter(NamedTuple):
    """An entry of the table of contents."""

    address: str
    title: str
    level: int


def read(file: InputFile) -> Document:
    """The file as a book."""
    with open_package(file, "EPUB") as package:
        index = _index(package)
        root = package.xml(index)
        pages = _pages(index, root)
        _refuse_if_locked(package, pages)
        chapters = _chapters(package, index, root)
        sheet, styles = cache(partial(_sheet, package)), cache(ClassStyles)
        ledger = Ledger()
        parts: list[Part] = []
        for number, name in enumerate(pages, 1):
            if name not in package:
                ledger.warn(f"part {number} of the book is not in the file", is_loss=True)
            elif (page := file.inner(f"{name}.xhtml", package.read(name))).kind is None:
                linked = [sheet(resolve(name, link)) for link in linked_sheets(page.text)]
                classes = styles((*linked, *sheets_in(page.text)))
                shown = read_page(parse(page.text, is_xml=True), ledger, classes, is_content=True)
                parts += _titled(shown.parts, shown.anchors, chapters.get(name, []))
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
                    f"paragraph {{}} of part {number}", without_tags(parse(page.text, is_xml=True))
                )


def _index(package: Package) -> str:
    return resolve("", attribute(package.xml(_CONTAINER).find(".//rootfile"), "full-path"))


def _pages(index: str, root: Element) -> list[str]:
    items = {item.get("id"): resolve(index, item.get("href", "")) for item in root.iter("item")}
    wanted = (entry.get("idref") for entry in root.iter("itemref"))
    # An entry with no item gets a name that no part has.
    return list(dict.fromkeys(items.get(name, f"/{name}") for name in wanted))


def _sheet(package: Package, name: str) -> str:
    return package.read(name).decode(errors="replace") if name in package else ""


def _refuse_if_locked(package: Package, pages: list[str]) -> None:
    """Fonts are often scrambled in books whose text is not."""
    locked = package.xml(_ENCRYPTION).iter("CipherReference") if _ENCRYPTION in package else ()
    if not {resolve("", entry.get("URI", "")) for entry in locked}.isdisjoint(pages):
        raise InputError("is encrypted with DRM. Use a copy without it.", "encrypted")


def _chapters(package: Package, index: str, root: Element) -> dict[str, list[_Chapter]]:
    """Each page's entries in the first table of contents, of EPUB 2 or 3, that names it."""
    chapters: dict[str, list[_Chapter]] = {}
    for item in root.iter("item"):
        name = resolve(index, item.get("href", ""))
        is_contents = "nav" in item.get("properties", "").split() or name.endswith(".ncx")
        if is_contents and name in package:
            contents, by_page = _Contents(), defaultdict(list)
            parse(package.file.inner("a.xml", package.read(name)).text, is_xml=True).tell(contents)
            for chapter in contents.entries:
                by_page[resolve(name, chapter.address)].append(chapter)
            chapters = {**by_page, **chapters}
    return chapters


class _Contents:
    """Listens to a table of contents: the links of its first `nav`, or the points of an NCX."""

    def __init__(self) -> None:
        self.entries: list[_Chapter] = []
        self._label: list[str] = []
        self._address = ""
        self._depth = 0
        self._is_over = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if local(tag) in ("a", "navlabel"):
            self._label, self._address = [], attributes.get("href", "")
        elif local(tag) == "content":
            self._address = attributes.get("src", "")
        elif local(tag) in ("li", "navpoint"):
            self._depth += 1

    def end(self, tag: str) -> None:
        if local(tag) in ("a", "content") and not self._is_over:
            title = " ".join("".join(self._label).split())
            self.entries.append(_Chapter(self._address, title, max(self._depth, 1)))
        elif local(tag) in ("li", "navpoint"):
            self._depth -= 1
        self._is_over |= local(tag) in ("nav", "navmap")

    def data(self, text: str) -> None:
        self._label.append(text)


def _titled(parts: list[Part], anchors: dict[str, int], chapters: list[_Chapter]) -> list[Part]:
    """`parts`, with each chapter's title where the contents lead, unless a heading opens it."""
    starts: dict[int, _Chapter] = {}
    for chapter in chapters:
        anchor = unquote(chapter.address.partition("#")[2])
        if chapter.title and (anchor in anchors or not starts):
            starts.setdefault(anchors.get(anchor, 0), chapter)
    titled = parts[: min(starts, default=len(parts))]
    for start, end in pairwise([*sorted(starts), len(parts)]):
        # An anchor may also stand just after the heading that it is for.
        is_headed = _has_heading(titled[-1:]) or _has_heading(parts[start:end][:_OPENING_PARTS])
        titled += parts[start:end] if is_headed else _under_title(parts[start:end], starts[start])
    return titled


def _has_heading(parts: list[Part]) -> bool:
    return any(isinstance(part, Paragraph) and part.level for part in parts)


def _under_title(parts: list[Part], chapter: _Chapter) -> list[Part]:
    if not parts:
        return []
    first = parts[0]
    if isinstance(first, Paragraph) and first.plain.casefold() == chapter.title.casefold():
        return [first._replace(level=chapter.level), *parts[1:]]
    return [heading(chapter.title, chapter.level), *parts]
