"""The structure of Markdown: its headings, tables, lists and code."""

from .reader import read, read_markdown

__all__ = ["read", "read_markdown"]
