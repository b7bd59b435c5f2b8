"""Web pages.

`syntax` parses the markup, `page` follows its elements, and `flow` gathers their text into
paragraphs. `omissions` says which elements are no part of the content, and `article` which
parts of a saved article are the site around it.
"""

from .reader import own_text, read, read_mail_body, read_page, without_tags
from .style_sheets import ClassStyles, linked_sheets, sheets_in
from .syntax import parse

__all__ = [
    "ClassStyles",
    "linked_sheets",
    "own_text",
    "parse",
    "read",
    "read_mail_body",
    "read_page",
    "sheets_in",
    "without_tags",
]
