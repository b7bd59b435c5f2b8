"""Use case: say where the cache is, or clear it."""

from attrs import frozen

from ...domain.base.wording import counted
from ..ports.search_index import Cache


@frozen
class ManageCache:
    """The cache holds only what can be made again."""

    cache: Cache

    def __call__(self, *, clear: bool) -> tuple[str, str | None]:
        """The cache's folder, and what was done to it."""
        return (
            self.cache.location,
            f"Removed {counted(self.cache.clear(), 'byte')}." if clear else None,
        )
