"""The `Cache` port: a database for each set of inputs, in the user's own cache folder."""

import logging
import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from hashlib import sha256
from json import JSONDecodeError
from pathlib import Path
from typing import TypeVar

from ...application.ports.search_index import Shelf, ShelfKey, StoredSource
from ...domain.base.version import VERSION
from ...domain.model.budget import utf8
from ...domain.search.model import SourceText
from ..storage.cache_folder import cache_folder
from .records import packed
from .shelf import SqliteShelf, create_tables

_T = TypeVar("_T")
_LAYOUT = 3
"""Raise it when what is stored changes within a release."""
_STAMP = zlib.crc32(f"{VERSION} {_LAYOUT}".encode()) >> 1
_MOST_BYTES = 2_000_000_000
_SECONDS_TO_WAIT = 60
_MOST_SHELVES = 500
_PATTERN = "*.sqlite*"
_DEEPEST_FOLDER = 40

_DAMAGE = (sqlite3.DatabaseError, zlib.error, JSONDecodeError)

_log = logging.getLogger("chunkfit")


class DiskCache:
    """It holds users' text, so only its user can read it."""

    @property
    def location(self) -> str:
        """Where it is kept."""
        return str(cache_folder())

    def use(self, key: ShelfKey, work: Callable[[Shelf], _T], *, keep: bool) -> _T:
        """A damaged database, or another release's, is made anew. Memory is the last resort."""
        path = Path(self.location, _name_of(key))
        for _ in range(2 if keep else 0):
            if not _make_private(path):
                break
            try:
                return self._use_file(path, key, work)
            except _DAMAGE:
                _remove(path)
        if keep:
            _log.warning(
                "the cache in %s cannot be used, so every file is read again.", self.location
            )
        with closing(_connect(":memory:")) as database:
            return work(SqliteShelf(database, key.root))

    def pack(self, source: SourceText) -> StoredSource:
        """`source`, ready to be put on a shelf."""
        return packed(source)

    def visit_related(self, key: ShelfKey, visit: Callable[[Shelf, bool], None]) -> None:
        """Those for the same folder, or for one above or below it. Their names show which."""
        own = _name_of(key)
        place, reading, _ = own.split("-")
        for path in sorted(Path(self.location).glob("*-*-*.sqlite")):
            its_place, its_reading, _ = path.name.split("-", 2)
            if path.name == own or not (place.startswith(its_place) or its_place.startswith(place)):
                continue
            try:
                with closing(_connect(f"{path.as_uri()}?mode=rw")) as database:
                    visit(SqliteShelf(database, key.root), its_reading == reading)
            except _DAMAGE:
                _remove(path)

    def clear(self) -> int:
        """Remove all that is kept."""
        sizes = self._sizes()
        for path in sizes:
            _remove(path)
        return sum(sizes.values())

    def _use_file(self, path: Path, key: ShelfKey, work: Callable[[Shelf], _T]) -> _T:
        with closing(_connect(f"{path.as_uri()}?mode=rw")) as database:
            shelf = SqliteShelf(database, key.root)
            try:
                return work(shelf)
            finally:
                database.rollback()
                if shelf.has_grown:
                    self._bound(path)

    def _bound(self, current: Path) -> None:
        """Remove the databases that were used longest ago."""
        given = os.environ.get("CHUNKFIT_CACHE_BYTES", "")
        most, sizes = int(given) if given.isdecimal() else _MOST_BYTES, self._sizes()
        if sizes.get(current, 0) > most:
            _log.warning("these files need more cache than CHUNKFIT_CACHE_BYTES, so none is kept.")
            _remove(current)
            del sizes[current]
        while sum(sizes.values()) > most or len(sizes) > _MOST_SHELVES:
            _remove(oldest := next(iter(sizes)))
            del sizes[oldest]

    def _sizes(self) -> dict[Path, int]:
        """From the one that was used longest ago."""
        found = []
        for path in Path(self.location).glob(_PATTERN):
            with suppress(OSError):
                found.append((path.stat().st_mtime_ns, path, path.stat().st_size))
        return {path: size for _, path, size in sorted(found)}


def _name_of(key: ShelfKey) -> str:
    """It starts with a mark for each folder on the way, so related shelves start alike."""
    folders = key.top.rstrip("/").split("/")[:_DEEPEST_FOLDER] if key.top else []
    place = "".join(_digest(folder)[:4] for folder in folders)
    return f"{place}-{_digest(key.reading)[:16]}-{_digest(key.inputs)[:32]}.sqlite"


def _digest(text: str) -> str:
    return sha256(utf8(text)).hexdigest()


def _connect(name: str) -> sqlite3.Connection:
    database = sqlite3.connect(name, timeout=_SECONDS_TO_WAIT, isolation_level=None, uri=True)
    try:
        # It is disposable, so it need not survive a power cut. Text that is deleted must not.
        database.executescript(
            "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
        )
        if not _stamp_of(database):
            with database:
                database.execute("BEGIN IMMEDIATE")
                if not _stamp_of(database):  # Another process may have been first.
                    create_tables(database)
                    database.execute(f"PRAGMA user_version = {_STAMP}")
        if _stamp_of(database) != _STAMP:
            raise sqlite3.DatabaseError("it is of another release")
    except BaseException:
        database.close()
        raise
    return database


def _stamp_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _make_private(path: Path) -> bool:
    """Create the file for its user alone, or mark it as just used."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.chmod(0o700)
        # Not opened if it is there: closing it would drop the locks that other threads hold on it.
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
        os.utime(path)
    except OSError:
        return False
    return True


def _remove(path: Path) -> None:
    for file in (path, path.with_name(f"{path.name}-journal")):
        with suppress(OSError):
            file.unlink()
