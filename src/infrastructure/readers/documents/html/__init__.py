"""Web pages."""

from .reader import html_to_document, own_text, read, read_page

__all__ = ["html_to_document", "own_text", "read", "read_page"]
