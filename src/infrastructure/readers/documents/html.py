"""Web pages to Markdown, without what surrounds their content."""

import re

import html_to_markdown
from attrs import evolve
from html_to_markdown import ConversionOptions, PreprocessingOptions

from ....domain.documents.model import Document
from ....domain.errors import InputError
from ....domain.notice import Notice
from ....domain.text.fences import fences
from ..input_file import InputFile
from .markdown import read_markdown

_MAX_DEPTH = 1024
_NAVIGATION = [
    "nav",
    "[role=navigation]",
    "[role=search]",
    "[role=menubar]",
    "[role=contentinfo]",
    *(
        f"{tag}{mark}{name}"
        for tag in ("div", "ul", "ol")
        for mark in ".#"
        for name in ("nav", "navbar", "navigation", "breadcrumb", "breadcrumbs", "footer")
    ),
    "a.headerlink",
    "a.skip-link",
]
_FOOTER = re.compile(r"<footer(?=[\s>])", re.I)
_END_OF_CONTENT = re.compile(r"</(?:article|aside|blockquote|main|section)\s*>", re.I)
_FOOTER_END = re.compile(r"</footer", re.I)
_HEADING_TAG = re.compile(r"<h[1-6][\s>]", re.I)
_TABLE_TAG = re.compile(r"<(/?)(?:table|tbody|tr|td)(?=[\s>])", re.I)
_LEADING_BRACKET = re.compile(r"^<", re.M)
_SURROGATE = re.compile("[\ud800-\udfff]")
_SCRIPT_OR_STYLE = re.compile(r"<(script|style)(?=[\s>])[^<>]*+>(.*?)(?:</\1|\Z)", re.I | re.S)


def read(file: InputFile) -> Document:
    """The file as a web page."""
    return html_to_document(file.text)


def html_to_document(html: str) -> Document:
    """The content of a page. `dropped` counts characters other than whitespace."""
    html = _SURROGATE.sub("\ufffd", html)
    document = _document(html)
    # A Markdown table holds no headings, so a page that is laid out as a table loses them all.
    if not document.headings and _HEADING_TAG.search(html) and _TABLE_TAG.search(html):
        unwrapped = _document(_TABLE_TAG.sub(r"<\1div", html))
        return unwrapped if unwrapped.headings else document
    return document


def _document(html: str) -> Document:
    # The converter does not say what it leaves out, so the page is converted both ways.
    whole, text = _markdown(html, []), _markdown(_with_page_footer_marked(html), _NAVIGATION)
    notices = []
    if whole.strip() and not text.strip():
        text = whole
        notices.append(Notice("all of the page is marked as navigation, so it was kept"))
    dropped = {
        "navigation": _visible(whole) - _visible(text),
        "scripts_and_styles": sum(_visible(code[2]) for code in _SCRIPT_OR_STYLE.finditer(html)),
    }
    return evolve(
        read_markdown(_without_html_blocks(text)),
        format="html",
        extracted=True,
        notices=notices,
        dropped={kind: count for kind, count in dropped.items() if count > 0},
    )


def _with_page_footer_marked(html: str) -> str:
    """The last footer is the page's, unless an article or a quotation ends after it."""
    footers = list(_FOOTER.finditer(html))
    if not footers:
        return html
    opened = footers[-1].end()
    closed = _FOOTER_END.search(html, opened)
    if closed is None or _END_OF_CONTENT.search(html, closed.end()):
        return html
    return f'{html[:opened]} role="contentinfo"{html[opened:]}'


def _without_html_blocks(markdown: str) -> str:
    """A paragraph that starts by mentioning `<script>` would hide the headings after it."""
    if not _LEADING_BRACKET.search(markdown):
        return markdown
    pieces, position = [], 0
    for fence in fences(markdown):
        pieces.append(_LEADING_BRACKET.sub(r"\\<", markdown[position : fence.start]))
        pieces.append(markdown[fence.start : fence.end])
        position = fence.end
    return "".join(pieces) + _LEADING_BRACKET.sub(r"\\<", markdown[position:])


def _markdown(html: str, excluded: list[str]) -> str:
    options = ConversionOptions(
        # Its own clean-up drops whole forms, and some sites wrap the page in one.
        preprocessing=PreprocessingOptions(
            enabled=False, remove_forms=False, remove_navigation=False
        ),
        exclude_selectors=excluded,
        extract_metadata=False,
        compact_tables=True,
        hidden_content="reachable",
        inline_data_media="alt_text_only",
        strip_tags=["a"],
        max_depth=_MAX_DEPTH,
    )
    try:
        result = html_to_markdown.convert(html, options)
    except html_to_markdown.InvalidInputError:
        raise InputError(
            "holds binary data, not HTML. Check the file, or name its format with --format."
        ) from None
    except html_to_markdown.ConversionError:  # Its message may quote the page.
        raise InputError("is HTML that cannot be converted. Save the page as text.") from None
    if any(str(warning.kind) == "depth_limit_exceeded" for warning in result.warnings):
        raise InputError(
            f"nests elements deeper than the limit of {_MAX_DEPTH:,} levels. "
            "Close its unclosed tags, or save the page as text."
        )
    return result.content or ""


def _visible(text: str) -> int:
    return sum(map(len, text.split()))
