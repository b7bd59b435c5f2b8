"""Loosely typed JSON, read without trusting it."""

import re
from collections.abc import Mapping
from typing import Any

from ....domain.errors import InputError
from .clock import CLOCK, clock_ms

Entry = Mapping[str, Any]

SECONDS = 1000
MILLISECONDS = 1

_MAX_MS = 1 << 53  # What every consumer of JSON can hold exactly.


def at(value: object, *path: str | int) -> Any:
    """What lies at `path` inside `value`, or `None`."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def entries(value: object, *path: str | int) -> list[Entry]:
    """The list of objects at `path`. Empty if there is none."""
    found = at(value, *path)
    if found is None:
        return []
    if not isinstance(found, list) or not all(isinstance(entry, dict) for entry in found):
        raise InputError("has no list of objects where its speech should be. Export it again.")
    return found


def time_ms(value: object, unit: int) -> int | None:
    """A number, a number in a string or a clock time, in ms. `None` if it is none of them."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if isinstance(value, str) and re.fullmatch(CLOCK, value):
        return clock_ms(value)
    try:
        milliseconds = float(value) * unit
    except (ValueError, OverflowError):
        return None
    return round(milliseconds) if 0 <= milliseconds < _MAX_MS else None


def scalar_text(value: object) -> str | None:
    """A string as it is, and a number as a string, so that speaker 0 is somebody."""
    return str(value) if isinstance(value, str | int | float) else None
