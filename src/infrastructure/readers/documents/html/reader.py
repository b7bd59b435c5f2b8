"""A web page as a document, and its own text."""

import io
import re

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.bold_headings import with_prominent_headings
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.ledger import Ledger
from ...input_file import InputFile
from ..converted.metadata import described
from .article import declares_an_article, only_the_article, without_teaser_headings
from .elements import BLOCKS, Attributes
from .lists import Lists
from .omissions import Omissions
from .page import WebPage
from .style_sheets import ClassStyles, sheets_in
from .syntax import Markup, parse

_REVERSED_LIST = re.compile(r"<ol\s[^<>]*reversed", re.IGNORECASE)
_GAPS = BLOCKS | {"br", "text"}
_CODE = ("script", "style")
_HEAD = 1 << 16


def read(file: InputFile) -> Document:
    """The file as a web page. Of one that declares itself an article, only the article."""
    markup = file.once(_parsed)
    page, ledger = _read_whole(markup, is_content=False)
    title = page.properties.get("og:title") or page.properties.get("title", "")
    parts, is_article = page.parts, declares_an_article(markup.html, page.properties)
    if is_article:
        parts = only_the_article(parts, markup.html, title, ledger)
    parts = without_teaser_headings(parts, title, is_article=is_article)
    return described(ledger.close(with_prominent_headings(parts), "html"), page.properties)


def own_text(file: InputFile) -> list[OwnText]:
    """Every text node of the page."""
    return [OwnText("paragraph {}", without_tags(file.once(_parsed)))]


def read_mail_body(html: str) -> Document:
    """The HTML body of a mail, whose footer is content and whose bold lines are no headings."""
    page, ledger = _read_whole(parse(html), is_content=True)
    return ledger.close(page.parts, "html")


def read_page(
    markup: Markup,
    ledger: Ledger,
    classes: ClassStyles | None = None,
    *,
    keep_all: bool = False,
    is_content: bool = False,
) -> WebPage:
    """The parts of a page. With `is_content`, all of it is read as an article is."""
    omissions, first = Omissions(markup.html, keep_all=keep_all, keep_footers=is_content), Lists()
    classes = classes or ClassStyles(sheets_in(markup.html))
    if _REVERSED_LIST.search(markup.html):
        markup.tell(WebPage(Ledger(), omissions, first, classes))
    markup.tell(page := WebPage(ledger, omissions, Lists(first.lengths), classes))
    page.close()
    return page


def without_tags(markup: Markup) -> str:
    """The text nodes of a page but those of scripts and styles, with a line for each paragraph."""
    markup.tell(nodes := _ShownText())
    return nodes.text.getvalue()


def _parsed(file: InputFile) -> Markup:
    if file.text.startswith("%PDF-") or "\0\0" in file.text[:_HEAD]:
        raise InputError(
            "holds binary data, not HTML. Check the file, or name its format with --format.",
            "unsupported",
        )
    return parse(file.text)


def _read_whole(markup: Markup, *, is_content: bool) -> tuple[WebPage, Ledger]:
    """The page and its ledger. If nothing would remain of it, nothing is left out."""
    page = read_page(markup, ledger := Ledger(), is_content=is_content)
    if not page.parts and (ledger.dropped["navigation"] or ledger.dropped["hidden_text"]):
        page = read_page(markup, ledger := Ledger(), keep_all=True)
        ledger.warn("all of the page is hidden or marked as navigation, so it was kept")
    return page, ledger


class _ShownText:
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
