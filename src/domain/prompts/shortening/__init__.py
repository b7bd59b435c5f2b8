"""Keeping the most telling part of a tool's output.

A text or a JSON value is rendered at any rough size in characters. The packing policy finds the
largest size whose rendering fits the budget.
"""

from .fitting import shorten

__all__ = ["shorten"]
