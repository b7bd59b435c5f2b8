"""OpenDocument: texts, presentations and spreadsheets, which share one vocabulary."""

from .reader import read

__all__ = ["read"]
