"""Web pages.

`syntax` parses the markup, `page` follows its elements, and `flow` gathers their text into
paragraphs. `omissions` says which elements are no part of the content.
"""

from .reader import html_to_document, own_text, read, read_page, without_tags
from .style_sheets import ClassStyles, linked_sheets
from .syntax import parse

__all__ = [
    "ClassStyles",
    "html_to_document",
    "linked_sheets",
    "own_text",
    "parse",
    "read",
    "read_page",
    "without_tags",
]
