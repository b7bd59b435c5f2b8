"""The `Input` port, on disk."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from ...application.inputs.sources import read_stream
from ...application.ports import Entry, Obstacle, Source
from ...domain.base.errors import InputError
from .sieve import Sieve, holds_packages


class DiskInput:
    """A file or a folder on disk. A walk stays inside its folder."""

    def __init__(self, location: str) -> None:
        self._path = Path(location)

    @property
    def address(self) -> str:
        """The absolute path. Links stay, so a file is listed under the name that reached it."""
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
        top = f"{self.address.rstrip('/')}/"
        sieve = Sieve(exclude, lambda path: _plain_file(top + path))
        avoided = avoid and os.path.realpath(avoid)
        pending = [self.address]
        while pending:
            folder = pending.pop()
            try:
                with os.scandir(folder) as listing:
                    children = sorted(listing, key=attrgetter("name"), reverse=True)
            except OSError:
                yield Entry(folder, obstacle=Obstacle.UNREADABLE)
                continue
            if folder != self.address and holds_packages(folder, [c.name for c in children]):
                yield Entry(folder, obstacle=Obstacle.INSTALLED)
                continue
            for child in children:
                address = f"{folder.rstrip('/')}/{child.name}"
                is_folder = child.is_dir(follow_symlinks=False)
                obstacle = sieve.obstacle(address[len(top) :], is_folder=is_folder)
                if child.is_symlink():
                    obstacle = obstacle or self._obstacle_behind(address, sieve)
                if obstacle:
                    if not child.name.startswith(".chunkfit."):
                        yield Entry(address, obstacle=obstacle)
                elif is_folder:
                    pending += [address] if os.path.realpath(address) != avoided else []
                # The folder behind a link lies in this one, and is walked under its own name.
                elif not (child.is_symlink() and Path(address).is_dir()):
                    yield _entry(address)

    def _obstacle_behind(self, link: str, sieve: Sieve) -> Obstacle | None:
        """Return why a link's target would not be taken under its own name."""
        if not os.path.exists(link):  # noqa: PTH110 (it never raises)
            return Obstacle.BROKEN_LINK
        top, target = self._path.resolve(), Path(link).resolve()
        if not target.is_relative_to(top):
            return Obstacle.OUTSIDE
        if target == top:
            return None
        found = sieve.first_obstacle(target.relative_to(top).as_posix(), is_folder=target.is_dir())
        return found and found[1]


def _plain_file(address: str) -> bytes | None:
    with suppress(OSError):
        return Path(address).read_bytes() if os.path.isfile(address) else None  # noqa: PTH113
    return None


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
