"""A web page as lines, which is all that it takes to find turns in one."""

import html
import re

_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|script|div)", re.IGNORECASE)
_UNSEEN = re.compile(
    r"<(?:(script|style|svg|nav|title)\b.*?(?:</\1\s*>|\Z)|!--.*?(?:-->|\Z))",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(r"<(/?[a-zA-Z!?][a-zA-Z0-9]*+)[^<>]*+>")
_BLOCKS = "article blockquote cite dd div dt footer header li ol p section table time tr ul"
_MARKS = {
    **{f"{slash}{tag}": "\n\n" for tag in _BLOCKS.split() for slash in ("", "/")},
    **{f"h{level}": f"\n\n{'#' * level} " for level in range(1, 7)},
    **{f"/h{level}": "\n\n" for level in range(1, 7)},
    **dict.fromkeys(("b", "/b", "strong", "/strong"), "**"),
    **dict.fromkeys(("pre", "/pre"), "\n\n```\n\n"),
    "br": "\n",
    "/td": " ",
    "/th": " ",
}


def is_web_page(head: str, *, is_markdown: bool) -> bool:
    """Whether `head` starts as HTML or XML does. Markdown can open with a `div` or a comment."""
    start = _WEB_PAGE.match(head)
    if start and is_markdown and start[0].lower().endswith(("div", "--", "script")):
        return "\n\n" not in head
    return start is not None


def page_text(page: str) -> str:
    """What a reader of `page` sees, with bold and headings as in Markdown."""
    flat = _UNSEEN.sub("", page).replace("\n", " ")
    marked = _TAG.sub(lambda tag: _MARKS.get(tag[1].lower(), ""), flat)
    return html.unescape(re.sub(r"  +", " ", marked))
