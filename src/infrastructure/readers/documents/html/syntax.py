"""A page's markup as a stream of starts, ends and texts: by the WHATWG rules, or as XML."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from html import unescape
from typing import TYPE_CHECKING, NamedTuple, Protocol
from xml.parsers import expat

from .....domain.base.text.surrogates import well_formed
from ...refusals import MOST_LEVELS, too_deep
from .elements import Attributes

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_VOID = "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr"
_NESTING_TAG = re.compile(rf"<(/?)(?!(?:{_VOID})\b)([a-z][^\s/<>]*+)", re.I)
_EMPTY_ELEMENT = re.compile(rf"<(?!(?:{_VOID})\b)([a-z][^\s/<>]*+)([^<>]*+)(?<=/)>", re.I)
_CLAIMS_XML = re.compile(r"""\s*+<\?xml\s|.{0,1000}?xmlns=["']http://www.w3.org/1999/xhtml""", re.S)
# The parser opens `html` and `body` by itself.
_DEEPEST = MOST_LEVELS + 2
_ADVICE = "Close its unclosed tags, or save the page as text."


class Listener(Protocol):
    """Is told of each element and text, in order. Every start has its end."""

    def start(self, tag: str, attributes: Attributes) -> None: ...
    def end(self, tag: str) -> None: ...
    def data(self, text: str) -> None: ...


class Markup(NamedTuple):
    """A page that has been parsed."""

    html: str
    tell: Callable[[Listener], None]
    """Tells a listener of the page, as often as it is called."""


def parse(html: str, *, is_xml: bool = False) -> Markup:
    """Parse `html`, as XML if it claims to be that and is."""
    html = well_formed(html)
    if is_xml or _CLAIMS_XML.match(html):
        try:
            _xml_parser().Parse(html.lstrip(), True)
        except expat.ExpatError:
            # By the rules of HTML, all that follows `<script/>` would be a script.
            html = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", html)
        else:
            return Markup(html, partial(_tell_of_xml, html))
    # Parsing takes time with the square of the depth, so deep nesting is sought in prefixes.
    for end in _suspect_places(html):
        _tell_of_tree(_tree(html[:end]), _Deaf())
    return Markup(html, partial(_tell_of_tree, _tree(html)))


class _Deaf:
    def start(self, tag: str, attributes: Attributes) -> None: ...
    def end(self, tag: str) -> None: ...
    def data(self, text: str) -> None: ...


def _suspect_places(html: str) -> Iterator[int]:
    """Where more tags than the limit lack their end tag, and where that number doubles."""
    unclosed, total, suspect = Counter[str](), 0, _DEEPEST + 1
    for tag in _NESTING_TAG.finditer(html):
        name = tag[2].lower()
        step = -min(unclosed[name], 1) if tag[1] else 1
        unclosed[name] += step
        total += step
        if total > suspect:
            yield tag.start()
            suspect *= 2


def _tree(html: str) -> "LexborNode | None":
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS).root


def _tell_of_tree(node: "LexborNode | None", listener: Listener) -> None:
    path: list[tuple[str, LexborNode]] = []
    while node is not None or path:
        if node is None:
            tag, parent = path.pop()
            listener.end(tag)
            node = parent.next
        elif node.is_element_node:
            if len(path) >= _DEEPEST:
                raise too_deep(_ADVICE)
            path.append((tag := (node.tag or "").lower(), node))
            listener.start(tag, {name: value or "" for name, value in node.attributes.items()})
            node = _first_child(node, tag)
        else:
            if node.is_text_node:
                listener.data(node.text_content or "")
            node = node.next


def _first_child(node: "LexborNode", tag: str) -> "LexborNode | None":
    """A template's content is no part of the tree."""
    content = node.template_fragments() if tag == "template" else None
    return (content[0] if content else node).first_child


def _tell_of_xml(xml: str, listener: Listener) -> None:
    depth = 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal depth
        if (depth := depth + 1) > _DEEPEST:
            raise too_deep(_ADVICE)
        listener.start(tag.lower(), attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        listener.end(tag.lower())

    parser = _xml_parser()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = listener.data
    # The entities that XHTML's DTD would declare are those of HTML.
    parser.SkippedEntityHandler = lambda name, _: listener.data(unescape(f"&{name};"))
    parser.Parse(xml.lstrip(), True)


def _xml_parser() -> expat.XMLParserType:
    """A parser that fetches no DTD, and refuses a file that declares entities."""

    def refuse(*_: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.buffer_text, parser.EntityDeclHandler = True, refuse
    parser.UseForeignDTD(True)
    return parser
