"""XML without namespaces, which differ between versions of one format."""

import io
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import IO
from xml.etree.ElementTree import Element
from xml.parsers import expat


@lru_cache(maxsize=4096)
def local(name: str) -> str:
    """A name without its namespace or prefix."""
    return name.rpartition("}")[2].rpartition(":")[2]


def with_local_names(root: Element) -> Element:
    """`root`, after taking the namespace off each tag in it."""
    for element in root.iter():
        element.tag = local(element.tag)
    return root


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """The value of an attribute in any namespace."""
    for key, value in element.items() if element is not None else ():
        if local(key) == name:
            return value
    return default


def number(element: Element | None, name: str, default: int) -> int:
    """The value of an attribute that should be a whole number."""
    value = attribute(element, name)
    return int(value) if value.isdecimal() and len(value) < 10 else default


def shown(element: Element) -> Iterable[Element]:
    """The children of `element`. Of alternatives for different programs, only the first."""
    return element[:1] if element.tag == "AlternateContent" else element


def all_text(element: Element) -> str:
    """Every text node in `element`, apart."""
    return " ".join(element.itertext())


def text_nodes(
    stream: IO[bytes], *, lines: Collection[str], gaps: Collection[str], skipped: Collection[str]
) -> str:
    """All text of an XML part but that of `skipped` elements, for the conservation check.

    Each of `lines` ends a line, and each of `gaps` parts words.
    """
    nodes = _TextNodes(dict.fromkeys(gaps, " ") | dict.fromkeys(lines, "\n"), skipped)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = nodes.start, nodes.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = nodes.data, _refuse
    parser.ParseFile(stream)
    return nodes.text.getvalue()


def _refuse(*_: object) -> None:
    raise expat.ExpatError


class _TextNodes:
    def __init__(self, breaks: dict[str, str], skipped: Collection[str]) -> None:
        self._breaks = breaks
        self._skipped = skipped
        self._skipping = 0
        self.text = io.StringIO()

    def start(self, name: str, _attributes: object) -> None:
        if self._skipping or local(name) in self._skipped:
            self._skipping += 1
        elif local(name) in self._breaks:
            self.text.write(" ")

    def end(self, name: str) -> None:
        if self._skipping:
            self._skipping -= 1
        elif gap := self._breaks.get(local(name)):
            self.text.write(gap)

    def data(self, text: str) -> None:
        if not self._skipping:
            self.text.write(text.replace("\n", " "))
