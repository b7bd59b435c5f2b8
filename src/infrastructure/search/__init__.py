"""Finding candidates with SQLite's FTS5, keeping them in the user's cache, and stemming."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .cache import DiskCache


def open_cache() -> "DiskCache":
    """Load the database library, and return the user's cache."""
    from .cache import DiskCache

    return DiskCache()
