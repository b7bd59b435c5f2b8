"""The `Input` port, on disk."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from ...application.ports import Entry, Obstacle, Source
from ...application.sources import read_stream
from ...domain.errors import InputError


class DiskInput:
    """A walk follows links, and enters each folder once."""

    def __init__(self, location: str, allows: Callable[[str], bool] = lambda _link: True) -> None:
        self._path = Path(location)
        self._allows = allows

    @property
    def address(self) -> str:
        """Links stay as they are, so that a file is listed under the name that reached it."""
        return os.path.abspath(self._path).replace(os.sep, "/")  # noqa: PTH100

    def read(self, max_bytes: int) -> Source:
        """The file's bytes."""
        try:
            with self._path.open("rb") as stream:
                size = os.fstat(stream.fileno()).st_size
                return read_stream(stream, self._path.name, max_bytes, size)
        except (FileNotFoundError, ValueError):
            raise InputError("was not found. Check the path.") from None
        except OSError as error:
            if self.is_folder() and os.access(self._path, os.R_OK):
                raise InputError("is a folder. Name a file in it.") from None
            raise InputError(f"cannot be read: {error.strerror}.") from None

    def is_folder(self) -> bool:
        """Whether it holds other files."""
        return os.path.isdir(self._path)  # noqa: PTH112 (it never raises)

    def entry(self) -> Entry | None:
        """The file's own entry, if something is there."""
        return _entry(self.address, self._path.stat) if os.path.lexists(self._path) else None

    def walk(self, avoid: str | None = None) -> Iterator[Entry]:
        """All files under the folder."""
        pending, linked = [self.address], list[str]()
        visited = {os.path.realpath(avoid)} - {os.path.realpath(self._path)} if avoid else set()
        # Linked folders come last, so that a folder is reached by its real name if it has one here.
        while folders := pending or linked:
            folder = folders.pop()
            if (real := os.path.realpath(folder)) in visited:
                continue
            visited.add(real)
            try:
                with os.scandir(folder) as listing:
                    children = sorted(listing, key=lambda child: child.name, reverse=True)
            except OSError:
                yield Entry(folder, obstacle=Obstacle.UNREADABLE)
                continue
            for child in children:
                address = f"{folder.rstrip('/')}/{child.name}"
                if child.name.startswith("."):
                    if not child.name.startswith(".chunkfit."):
                        yield Entry(address, obstacle=Obstacle.HIDDEN)
                elif child.is_dir(follow_symlinks=False):
                    pending.append(address)
                elif child.is_symlink() and not self._allows(address):
                    yield Entry(address, obstacle=Obstacle.OUTSIDE)
                elif child.is_symlink() and os.path.isdir(address):  # noqa: PTH112
                    linked.append(address)
                else:
                    yield _entry(address, child.stat)


def _entry(address: str, status_of: Callable[[], os.stat_result]) -> Entry:
    try:
        status = status_of()
    except OSError:
        return Entry(address, obstacle=Obstacle.BROKEN_LINK)
    if not stat.S_ISREG(status.st_mode):
        return Entry(address, obstacle=Obstacle.SPECIAL)  # A pipe or a device would never end.
    # Tools such as rsync set the time of a change back, but cannot do that to the status time.
    return Entry(address, status.st_size, f"{status.st_mtime_ns} {status.st_ctime_ns}")
