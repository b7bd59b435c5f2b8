"""XML without namespaces, which differ between versions of one format."""

import io
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from xml.parsers import expat

from .....domain.base.errors import InputError

_ENTITY = [b"<!ENTITY", "<!ENTITY".encode("utf-16-le")[:-1]]
_TYPED = ("t", "p", "br", "tab")


@lru_cache(maxsize=4096)
def local(name: str) -> str:
    """A name without its namespace or prefix."""
    return name.rpartition("}")[2].rpartition(":")[2]


def with_local_names(root: Element) -> Element:
    """`root`, after taking the namespace off each tag in it."""
    for element in root.iter():
        element.tag = local(element.tag)
    return root


def without_entities(data: bytes) -> bytes:
    """`data`, unless it declares entities, which can expand without bound."""
    if any(declaration in data for declaration in _ENTITY):
        raise InputError(
            "declares XML entities, which are never expanded. Save it again.", "unsupported"
        )
    return data


def each_element(
    data: bytes, tags: Collection[str], around: Collection[str] = ()
) -> Iterator[Element]:
    """The outermost elements with one of `tags`, one at a time, so that no tree builds up.

    An element with a tag in `around` comes after those in it, with its attributes only.
    """
    path: list[Element] = []
    depth_inside = 0
    for event, element in iterparse(io.BytesIO(without_entities(data)), ("start", "end")):
        if event == "start":
            element.tag = local(element.tag)
            if depth_inside or element.tag in tags:
                depth_inside += 1
            else:
                path.append(element)
        elif depth_inside > 1:
            depth_inside -= 1
        else:
            if depth_inside or element.tag in around:
                yield element
            if not depth_inside:
                path.pop()
            depth_inside = 0
            if path:
                del path[-1][:]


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


def resolve_alternatives(root: Element) -> list[str]:
    """Put one of each set of alternatives for different programs in the set's place.

    That is the first, unless only the fallback says anything. Beside a chart or a slicer the
    fallback is a notice for old programs, and what is returned are the texts of those.
    """
    notices = []
    for parent in root.iter():
        while parent.find("AlternateContent") is not None:
            children: list[Element] = []
            for child in parent:
                if child.tag != "AlternateContent":
                    children.append(child)
                elif len(child):
                    chosen, fallback = child[0], child[-1]
                    if not _typed(chosen) and (text := _typed(fallback)):
                        if chosen.find(".//graphicData") is None:
                            chosen = fallback
                        else:
                            notices.append(text)
                    children += chosen
            parent[:] = children
    return notices


def _typed(element: Element) -> str:
    texts = (e.text or "" if e.tag == "t" else " " for e in element.iter() if e.tag in _TYPED)
    return "".join(texts).strip()


def is_true(element: Element | None, name: str) -> bool:
    """Whether an attribute is there, and is true."""
    return attribute(element, name) in ("1", "true", "on")


def all_text(element: Element) -> str:
    """Every text node in `element`, apart."""
    return " ".join(element.itertext())


def text_nodes(
    stream: IO[bytes],
    *,
    lines: Collection[str],
    gaps: Collection[str],
    skipped: Collection[str],
    skipped_if: tuple[str, str] = ("", ""),
) -> str:
    """All text of an XML part but that of `skipped` elements, for the conservation check.

    Each of `lines` ends a line, and each of `gaps` parts words. An element with the attribute and
    value `skipped_if` is skipped too, and so is a fallback whose alternative had text.
    """
    breaks = dict.fromkeys(gaps, " ") | dict.fromkeys(lines, "\n")
    nodes = _TextNodes(breaks, skipped, skipped_if)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = nodes.start, nodes.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = nodes.data, _refuse
    parser.ParseFile(stream)
    return nodes.text.getvalue()


def _refuse(*_: object) -> None:
    raise expat.ExpatError


class _TextNodes:
    def __init__(
        self, breaks: dict[str, str], skipped: Collection[str], skipped_if: tuple[str, str]
    ) -> None:
        self._breaks = breaks
        self._skipped = skipped
        self._skipped_if = skipped_if
        self._skipping = 0
        self._count = 0
        """The number of nodes so far that are not blank."""
        self._counts_at_alternatives: list[int] = []
        self.text = io.StringIO()

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = local(name)
        is_copy = tag == "Fallback" and self._counts_at_alternatives[-1:] != [self._count]
        if (
            self._skipping
            or is_copy
            or tag in self._skipped
            or self._skipped_if in attributes.items()
        ):
            self._skipping += 1
        elif tag == "AlternateContent":
            self._counts_at_alternatives.append(self._count)
        elif tag in self._breaks:
            self.text.write(" ")

    def end(self, name: str) -> None:
        if self._skipping:
            self._skipping -= 1
        elif (tag := local(name)) == "AlternateContent":
            self._counts_at_alternatives.pop()
        elif gap := self._breaks.get(tag):
            self.text.write(gap)

    def data(self, text: str) -> None:
        if not self._skipping:
            self._count += 0 if text.isspace() else 1
            self.text.write(text.replace("\n", " "))
