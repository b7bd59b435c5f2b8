"""Headings: from bookmarks or, without useful ones, from type and numbers."""

from .bookmarks import bookmark_headings
from .outline import mark_headings

__all__ = ["bookmark_headings", "mark_headings"]
