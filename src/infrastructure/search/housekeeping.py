"""Keeping the cache small, and free of the text of folders that are gone."""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from .databases import DAMAGE, connect, remove
from .sqlite_index import SqliteIndex

_MOST_BYTES = 2_000_000_000
_MOST_DATABASES = 200
_SECONDS_KEPT_UNUSED = 30 * 24 * 3600


def files_in(folder: Path) -> dict[Path, os.stat_result]:
    """Return the cache's databases and journals, from the one that was used longest ago."""
    found = {}
    for path in folder.glob("*.sqlite*"):
        with suppress(OSError):
            found[path] = path.stat()
    return dict(sorted(found.items(), key=lambda item: item[1].st_mtime_ns))


def keep_within_bounds(current: Path) -> None:
    """Remove the databases that were used longest ago, until the rest are few and small enough."""
    given = os.environ.get("CHUNKFIT_CACHE_BYTES", "")
    most = int(given) if given.isdecimal() else _MOST_BYTES
    sizes = {path: status.st_size for path, status in files_in(current.parent).items()}
    if sizes.get(current, 0) > most:
        logging.getLogger("chunkfit").warning(
            "these files need more cache than CHUNKFIT_CACHE_BYTES, so none is kept."
        )
        remove(current)
        del sizes[current]
    while sum(sizes.values()) > most or len(sizes) > _MOST_DATABASES:
        remove(oldest := next(iter(sizes)))
        del sizes[oldest]


def sweep_others(current: Path) -> None:
    """Remove databases that are old or unusable, and from the rest erase what is gone from disk."""
    for path, status in files_in(current.parent).items():
        if path == current or path.suffix != ".sqlite":
            continue
        try:
            if time.time() - status.st_mtime > _SECONDS_KEPT_UNUSED:
                remove(path)
            else:
                _erase_what_is_gone(path)
        except sqlite3.OperationalError:
            continue  # Another process is writing to it, so a later call looks again.
        except DAMAGE:
            remove(path)


def _erase_what_is_gone(path: Path) -> None:
    """Erase from the database at `path` the files whose folders are gone.

    Every call pays for this, so it looks for each folder, and not for each of many files.
    """
    exists = cache(os.path.exists)
    with closing(connect(path, seconds_to_wait=0)) as database:
        index = SqliteIndex(database, root="")
        addresses = list(index.files())
        gone = [
            address
            for address in addresses
            if "://" not in address
            and not exists(address if len(addresses) == 1 else address[: address.rfind("/") + 1])
        ]
        if len(gone) < len(addresses):
            index.remove(gone)
            index.commit()
    if addresses and gone == addresses:
        remove(path)
