"""A web page as a document, and its own text."""

import io
import re

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.ledger import Ledger
from ...input_file import InputFile
from ..converted.metadata import described
from .elements import BLOCKS, Attributes
from .headings import with_inferred_headings
from .lists import Lists
from .omissions import Omissions
from .page import Page
from .style_sheets import ClassStyles, sheets_in
from .syntax import parse

_REVERSED_LIST = re.compile(r"<ol\s[^<>]*reversed", re.IGNORECASE)
_GAPS = BLOCKS | {"br", "text"}
_CODE = ("script", "style")
_HEAD = 1 << 16


def read(file: InputFile) -> Document:
    """The file as a web page."""
    return html_to_document(file.text)


def html_to_document(html: str, *, is_mail: bool = False) -> Document:
    """The content of a page, without what surrounds it. A mail's footer is content."""
    if html.startswith("%PDF-") or "\0\0" in html[:_HEAD]:
        raise InputError(
            "holds binary data, not HTML. Check the file, or name its format with --format."
        )
    page = read_page(html, ledger := Ledger(), is_content=is_mail)
    if not page.parts and (ledger.dropped["navigation"] or ledger.dropped["hidden_text"]):
        page = read_page(html, ledger := Ledger(), keep_all=True)
        ledger.warn("all of the page is hidden or marked as navigation, so it was kept")
    parts = page.parts if is_mail else with_inferred_headings(page.parts)
    return described(ledger.close(parts, "html"), page.properties)


def read_page(
    html: str,
    ledger: Ledger,
    linked: ClassStyles | None = None,
    *,
    keep_all: bool = False,
    is_xml: bool = False,
    is_content: bool = False,
) -> Page:
    """The parts of a page. With `is_content`, all of it is read as an article is."""
    tell = parse(html, is_xml=is_xml)
    omissions, first = Omissions(html, keep_all=keep_all, keep_footers=is_content), Lists()
    classes = (linked or ClassStyles()).with_sheets(sheets_in(html))
    if _REVERSED_LIST.search(html):
        tell(Page(Ledger(), omissions, first, classes))
    tell(page := Page(ledger, omissions, Lists(first.lengths), classes))
    page.close()
    return page


def own_text(file: InputFile) -> list[OwnText]:
    """Every text node of the page."""
    return [OwnText("paragraph {}", without_tags(file.text))]


def without_tags(html: str, *, is_xml: bool = False) -> str:
    """The text nodes of `html` but those of scripts and styles, with a line for each paragraph."""
    parse(html, is_xml=is_xml)(nodes := _TextNodes())
    return nodes.text.getvalue()


class _TextNodes:
    def __init__(self) -> None:
        self.text = io.StringIO()
        self._in_code = False
        self._has_line = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.end(tag)
        self._in_code = tag in _CODE

    def end(self, tag: str) -> None:
        self._in_code = False
        if tag in _GAPS and self._has_line:
            self.text.write("\n")
            self._has_line = False

    def data(self, text: str) -> None:
        if not self._in_code:
            self.text.write(text.replace("\n", " "))
            self._has_line |= not text.isspace()
