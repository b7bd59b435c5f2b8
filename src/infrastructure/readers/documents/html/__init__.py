"""Web pages."""

from .reader import html_to_document, own_text, read, read_page, without_tags
from .style_sheets import ClassStyles, linked_sheets

__all__ = [
    "ClassStyles",
    "html_to_document",
    "linked_sheets",
    "own_text",
    "read",
    "read_page",
    "without_tags",
]
