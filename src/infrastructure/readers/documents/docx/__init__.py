"""Word files."""

from .reader import docx_to_markdown, read

__all__ = ["docx_to_markdown", "read"]
