"""The `Input` port, on disk."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path

from ...application.inputs.sources import read_stream
from ...application.ports import Entry, Obstacle, Source
from ...domain.base.errors import InputError
from .sieve import Sieve, holds_packages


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
            raise InputError("was not found. Check the path.", "missing") from None
        except OSError as error:
            if self.is_folder() and os.access(self._path, os.R_OK):
                raise InputError("is a folder. Name a file in it.", "missing") from None
            raise InputError(f"cannot be read: {error.strerror}.", "missing") from None

    def is_folder(self) -> bool:
        """Whether it holds other files."""
        return os.path.isdir(self._path)  # noqa: PTH112 (it never raises)

    def entry(self) -> Entry | None:
        """The file's own entry, if something is there."""
        return _entry(self.address) if os.path.lexists(self._path) else None

    def head(self, size: int) -> bytes | None:
        """The file's first bytes."""
        try:
            with self._path.open("rb") as stream:
                return stream.read(size)
        except OSError:
            return None

    def walk(self, avoid: str | None = None, exclude: Sequence[str] = ()) -> Iterator[Entry]:
        """All files under the folder."""
        top, sieve = self.address, Sieve(exclude)
        pending, linked, start = [top], list[str](), len(top.rstrip("/")) + 1
        visited = {os.path.realpath(avoid)} - {os.path.realpath(self._path)} if avoid else set()
        # Linked folders come last, so that a folder is reached by its real name if it has one here.
        while folders := pending or linked:
            folder = folders.pop()
            if (real := os.path.realpath(folder)) in visited:
                continue
            visited.add(real)
            try:
                with os.scandir(folder) as listing:
                    children = sorted(listing, key=attrgetter("name"), reverse=True)
            except OSError:
                yield Entry(folder, obstacle=Obstacle.UNREADABLE)
                continue
            if folder != top and holds_packages(folder, [child.name for child in children]):
                yield Entry(folder, obstacle=Obstacle.INSTALLED)
                continue
            prefix = f"{folder.rstrip('/')}/"
            for child in children:
                name = child.name
                address = prefix + name
                if sieve.is_idle and name[0] != "." and child.is_file(follow_symlinks=False):
                    yield _entry(address)  # Nearly all are such, and a walk is most of a search.
                elif obstacle := self._obstacle(child, address[start:], sieve):
                    if not name.startswith(".chunkfit."):
                        yield Entry(address, obstacle=obstacle)
                elif os.path.isdir(address):  # noqa: PTH112
                    (linked if child.is_symlink() else pending).append(address)
                else:
                    yield _entry(address)

    def _obstacle(self, child: os.DirEntry[str], path: str, sieve: Sieve) -> Obstacle | None:
        obstacle = sieve.obstacle(path, is_folder=os.path.isdir(child))  # noqa: PTH112
        leads_outside = not obstacle and child.is_symlink() and not self._allows(child.path)
        return Obstacle.OUTSIDE if leads_outside else obstacle


def _entry(address: str) -> Entry:
    try:
        status = os.stat(address)  # noqa: PTH116 (a Path would double the time of a walk)
    except OSError:
        return Entry(address, obstacle=Obstacle.BROKEN_LINK)
    if not stat.S_ISREG(status.st_mode):
        return Entry(address, obstacle=Obstacle.SPECIAL)  # A pipe or a device would never end.
    # Tools such as rsync set the time of a change back, but cannot do that to the status time.
    # Two files may share both times, so the inode shows when one is swapped for the other.
    version = f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"
    return Entry(address, status.st_size, version)
