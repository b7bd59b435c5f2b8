"""A web page as a document, checked against what is left of it without its tags."""

import re
from html import escape, unescape

from .....domain.content.conservation import OwnText
from .....domain.content.ledger import Ledger
from .....domain.documents.model import Document
from .....domain.errors import InputError
from ...input_file import InputFile
from ..converted.metadata import described
from .elements import BLOCKS
from .headings import with_inferred_headings
from .lists import Lists
from .omissions import Omissions
from .page import Page
from .style_sheets import ClassStyles, sheets_in
from .syntax import parse

_SURROGATE = re.compile("[\ud800-\udfff]")
_ATTRIBUTES = r"""(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+"""
_MARKUP = re.compile(
    rf"""<(?: !--(?:-?>|.*?(?:--!?>|\Z)) | [!?][^>]*+>?
         | (script|style)(?=[\s>]){_ATTRIBUTES}(?<!/)>.*?(?:</\1[^>]*+>|\Z)
         | /?([a-z][^\s/>]*+){_ATTRIBUTES}>? | /[^>]*+>? )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ORDERED_LIST = re.compile(rf"<ol\s{_ATTRIBUTES}", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_GAPS = BLOCKS | {"br", "text"}
_HEAD = 1 << 16


def read(file: InputFile) -> Document:
    """The file as a web page."""
    return html_to_document(file.text)


def html_to_document(html: str, *, infers_headings: bool = True) -> Document:
    """The content of a page, without what surrounds it."""
    if html.startswith("%PDF-") or "\0\0" in html[:_HEAD]:
        raise InputError(
            "holds binary data, not HTML. Check the file, or name its format with --format."
        )
    html = _SURROGATE.sub("\ufffd", html)
    page = read_page(html, ledger := Ledger())
    if not page.parts and (ledger.dropped["navigation"] or ledger.dropped["hidden_text"]):
        page = read_page(html, ledger := Ledger(), keep_all=True)
        ledger.warn("all of the page is hidden or marked as navigation, so it was kept")
    parts = with_inferred_headings(page.parts) if infers_headings else page.parts
    return described(ledger.close(parts, "html"), page.properties)


def read_page(
    html: str,
    ledger: Ledger,
    linked: ClassStyles | None = None,
    *,
    keep_all: bool = False,
    is_xml: bool = False,
) -> Page:
    """The parts of a page."""
    tell = parse(html, is_xml=is_xml)
    omissions, first = Omissions(html, keep_all=keep_all), Lists()
    classes = (linked or ClassStyles()).with_sheets(sheets_in(html))
    if any("reversed" in tag[0].lower() for tag in _ORDERED_LIST.finditer(html)):
        tell(Page(Ledger(), omissions, first, classes))
    tell(page := Page(ledger, omissions, Lists(first.lengths), classes))
    page.close()
    return page


def own_text(file: InputFile) -> list[OwnText]:
    """The page without its tags."""
    return [OwnText("line {}", without_tags(file.text))]


def without_tags(html: str, *, is_xml: bool = False) -> str:
    """`html` without its tags, comments and scripts, line for line."""
    waiting = 0

    def without(markup: re.Match[str]) -> str:
        # A line break inside a tag parts no words, so it waits for a tag that does.
        nonlocal waiting
        waiting += markup[0].count("\n")
        if (markup[2] or "").lower() not in _GAPS:
            return ""
        gap, waiting = "\n" * waiting or " ", 0
        return gap

    if is_xml:
        html = _CDATA.sub(lambda section: escape(section[1]), html)
    return unescape(_MARKUP.sub(without, html))
