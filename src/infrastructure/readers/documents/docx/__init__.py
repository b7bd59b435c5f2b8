"""Word files."""

from .reader import own_text, read

__all__ = ["own_text", "read"]
