"""The cache's database files: opening one for its user alone, and removing one."""

import os
import sqlite3
import zlib
from contextlib import suppress
from json import JSONDecodeError
from pathlib import Path

from ...domain.base.version import VERSION
from .sqlite_index import create_tables

_LAYOUT = 5
"""The version of the tables. Raise it when what is stored changes within a release."""
_STAMP = zlib.crc32(f"{VERSION} {_LAYOUT}".encode()) >> 1
_SECONDS_TO_WAIT = 60

DAMAGE = (sqlite3.DatabaseError, zlib.error, JSONDecodeError)
"""What a database raises that is damaged, or is another release's."""


def connect(path: Path | None, seconds_to_wait: float = _SECONDS_TO_WAIT) -> sqlite3.Connection:
    """Open the database at `path`, or a new one in memory. An empty one gets its tables."""
    name = f"{path.as_uri()}?mode=rw" if path else ":memory:"
    database = sqlite3.connect(name, timeout=seconds_to_wait, isolation_level=None, uri=True)
    try:
        # A cache need not survive a power cut, and text that is deleted must not survive at all.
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


def touch_privately(path: Path) -> bool:
    """Create the file for its user alone, or mark it as just used. Return whether that worked."""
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


def remove(path: Path) -> None:
    """Remove a database with its journal, if they are there."""
    for file in (path, path.with_name(f"{path.name}-journal")):
        with suppress(OSError):
            file.unlink()
