"""What the files of a request are called in passages and in citations."""

from collections.abc import Sequence
from contextlib import suppress

from ...domain.base.errors import ChunkfitError
from ..inputs.listing import Listing
from ..output.names import joined
from ..ports import Storage


class FileNames:
    """Names the files of `listing`, which the caller gave as `locations`."""

    def __init__(self, storage: Storage, listing: Listing, locations: Sequence[str]) -> None:
        self._files = listing.files
        self._given = {
            storage.input(given).address.rstrip("/"): given for given in reversed(locations)
        }
        self._way_to_root = _way_to(listing.root.rstrip("/"), storage)

    def location(self, path: str) -> str:
        """Return the file as the caller would write it."""
        address = self._files[path].address
        return self._given.get(address) or next(
            joined(given, address[len(top) + 1 :])
            for top, given in self._given.items()
            if address.startswith(f"{top}/")
        )

    def label(self, path: str) -> str:
        """Return the file as a citation names it, which is never by an absolute path."""
        location = self.location(path)
        if location.startswith("..") or "://" in location:
            return location
        return joined(self._way_to_root, path)


def _way_to(folder: str, storage: Storage) -> str:
    """Return the path from the working folder to `folder` if that lies below it, or else `.`."""
    parts = folder.split("/")
    for first in range(len(parts), 0, -1):
        with suppress(ChunkfitError):
            if storage.input(way := "/".join(parts[first:]) or ".").address == folder:
                return way
    return "."
