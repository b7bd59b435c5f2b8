"""The `Cache` port: a database for each set of inputs, in the user's own cache folder."""

import logging
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from ...application.ports.search_index import IndexKey, PackedReading, SearchIndex
from ...domain.model.budget import utf8
from ...domain.search.model import SourceText
from ..storage.cache_folder import cache_folder
from .databases import DAMAGE, connect, remove, touch_privately
from .housekeeping import files_in, keep_within_bounds, sweep_others
from .records import packed_reading
from .sqlite_index import SqliteIndex

_T = TypeVar("_T")
_DEEPEST_FOLDER = 40
_TRIES = 2


class DiskCache:
    """A cache that only its user can read, since it holds their text."""

    @property
    def location(self) -> str:
        """Where the cache is kept."""
        return str(cache_folder())

    def use(self, key: IndexKey, work: Callable[[SearchIndex], _T], *, keep: bool) -> _T:
        """Run `work` on the index. A damaged one is made anew, and memory is the last resort."""
        if keep:
            path = Path(self.location, _name_of(key))
            for _ in range(_TRIES):
                if not touch_privately(path):
                    break
                try:
                    return _use_file(path, key, work)
                except DAMAGE:
                    remove(path)
            logging.getLogger("chunkfit").warning(
                "the cache in %s cannot be used, so every file is read again.", self.location
            )
        with closing(connect(None)) as database:
            return work(SqliteIndex(database, key.root))

    def pack(self, source: SourceText) -> PackedReading:
        """Return `source` in the form that an index stores."""
        return packed_reading(source)

    def visit_related(self, key: IndexKey, visit: Callable[[SearchIndex, bool], None]) -> None:
        """Visit the indexes of the same folder, and of those above or below it."""
        own = _name_of(key)
        place, reading, _ = own.split("-")
        for path in sorted(Path(self.location).glob("*-*-*.sqlite")):
            its_place, its_reading, _ = path.name.split("-", 2)
            if path.name == own or not (place.startswith(its_place) or its_place.startswith(place)):
                continue
            try:
                with closing(connect(path)) as database:
                    visit(SqliteIndex(database, key.root), its_reading == reading)
            except DAMAGE:
                remove(path)

    def clear(self) -> int:
        """Remove all that is kept, and return how many bytes that was."""
        files = files_in(Path(self.location))
        for path in files:
            remove(path)
        return sum(status.st_size for status in files.values())


def _use_file(path: Path, key: IndexKey, work: Callable[[SearchIndex], _T]) -> _T:
    sweep_others(path)
    with closing(connect(path)) as database:
        index = SqliteIndex(database, key.root)
        try:
            return work(index)
        finally:
            if index.has_grown:
                keep_within_bounds(path)


def _name_of(key: IndexKey) -> str:
    """Return a file name with a mark for each folder on the way, so related names start alike."""
    folders = key.top.rstrip("/").split("/")[:_DEEPEST_FOLDER] if key.top else []
    place = "".join(_digest(folder)[:4] for folder in folders)
    return f"{place}-{_digest(key.reading)[:16]}-{_digest(key.inputs)[:32]}.sqlite"


def _digest(text: str) -> str:
    return sha256(utf8(text)).hexdigest()
