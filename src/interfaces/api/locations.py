"""Paths and URLs, as callers give them."""

import os
from collections.abc import Iterable

from ...domain.errors import ArgumentError

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]


def location(given: Location) -> str:
    """One path or URL."""
    if not isinstance(given, str | os.PathLike):
        raise ArgumentError(f"a path must be a string or a Path, not {type(given).__name__}.")
    return os.fsdecode(given)


def locations(given: Locations) -> list[str]:
    """One or several."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [location(given)]
    return list(map(location, given))
