"""OpenDocument: texts, presentations and spreadsheets, which share one vocabulary."""

from .reader import own_text, read

__all__ = ["own_text", "read"]
