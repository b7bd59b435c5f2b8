"""The values of a record, whose types no file can be trusted with."""

from collections.abc import Mapping
from typing import Any

RawRecord = Mapping[str, Any]


def number(value: object) -> float | None:
    """A number, or one in a string, with a point or a comma."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        return float(value.replace(",", ".") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None


def scalar_text(value: object) -> str | None:
    """A string as it is, and a number as a string, so that speaker 0 is somebody."""
    return str(value) if isinstance(value, str | int | float) else None
