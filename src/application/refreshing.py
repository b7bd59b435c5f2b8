"""Bringing a shelf up to date: each file is read again only once it has changed."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from attrs import frozen

from ..domain.errors import ChunkfitError, InputError, StorageError
from ..domain.passages.model import SourceText
from ..domain.passages.preparing import prepare
from ..domain.passages.terms import Stem
from ..domain.wording import counted
from .batch.running import Task, default_timeout, failure_of, run_tasks
from .listing import Listing
from .ports import Entry, OpenWorkers, Readers, Storage
from .settings.read_options import ReadOptions
from .shelf import Cache, Shelf, ShelfKey

_FEW_FILES = 40
_FEW_BYTES = 2_000_000
# Reading here cannot be stopped, so less is read here for a caller who may want to stop.
_FEW_BYTES_IF_WATCHED = 200_000


class Watch(NamedTuple):
    """How a caller follows a long call."""

    progress: Callable[[Iterator[Any], int], Iterable[Any]] = lambda items, _total: items
    """Passes on an item for each file that is read, given how many there will be."""
    pulse: Callable[[], None] | None = None
    """Called at least once a second while files are read. It may raise, to stop the call."""


class _Failure(NamedTuple):
    cause: str
    """Worded to follow the file's name, with the space or colon between them."""
    is_lasting: bool = False
    """Whether the same bytes would always fail so."""


@frozen
class Refresh:
    """A failure is kept only if it is the file's own fault."""

    readers: Readers
    storage: Storage
    open_workers: OpenWorkers
    cache: Cache
    stem: Stem

    def __call__(
        self,
        shelf: Shelf,
        key: ShelfKey | None,
        listing: Listing,
        options: ReadOptions,
        watch: Watch,
    ) -> dict[str, str]:
        """Returns why files could not be read, by path. With no `key`, no other shelf is used."""
        known, files = shelf.files(), listing.files
        stale = {
            path: entry
            for path, entry in files.items()
            if not (entry.version and path in known and known[path].version == entry.version)
        }
        shelf.remove(known.keys() - files.keys())
        if key:
            self.cache.visit_related(key, partial(self._trade, shelf, key, listing, stale))
        passing = {}
        read = self._read(stale, options, watch)
        for path, result in watch.progress(read, len(stale)) if stale else ():
            if not isinstance(result, _Failure):
                shelf.put(path, files[path].version, result)
            elif result.is_lasting:
                shelf.put(path, files[path].version, result.cause)
            else:
                shelf.remove([path])
                passing[path] = result.cause
        shelf.settle()
        lasting = {p: f.failure for p, f in shelf.files().items() if f.failure and p in files}
        return lasting | passing

    def _trade(
        self,
        shelf: Shelf,
        key: ShelfKey,
        listing: Listing,
        stale: dict[str, Entry],
        other: Shelf,
        reads_alike: bool,
    ) -> None:
        """Clear another shelf of what is gone or changed, and take what it has read already."""
        under = key.top[len(key.root) :]
        other.remove(
            path
            for path, filed in other.files(under).items()
            if filed.version != self._version(path, listing, filed.version)
        )
        other.settle()
        for path, filed in other.files(under).items() if reads_alike else ():
            if path in stale and stale[path].version == filed.version != "":
                shelf.put(path, filed.version, filed.failure or other.load(path))
                del stale[path]

    def _version(self, path: str, listing: Listing, if_unknown: str) -> str | None:
        with suppress(ChunkfitError):
            entry = listing.files.get(path) or self.storage.input(listing.root + path).entry()
            return entry.version if entry else None
        return if_unknown

    def _read(
        self, stale: dict[str, Entry], options: ReadOptions, watch: Watch
    ) -> Iterator[tuple[str, SourceText | _Failure]]:
        """Workers take a moment to start, so a little is read right here."""
        work = partial(_prepared, self.storage, self.readers, self.stem, options)
        size, is_few = sum(entry.size for entry in stale.values()), len(stale) < _FEW_FILES
        if watch.pulse:
            is_little = is_few and size < _FEW_BYTES_IF_WATCHED and not options.ocr
        else:
            is_little = len(stale) == 1 or (is_few and size < _FEW_BYTES)
        if is_little:
            yield from ((path, work(entry.address)) for path, entry in stale.items())
            return
        logging.getLogger("chunkfit").info("reading %s", counted(len(stale), "file"))
        tasks = (
            Task(path, partial(work, entry.address), default_timeout(entry.size, ocr=options.ocr))
            for path, entry in stale.items()
        )
        with self.open_workers(None, None) as workers:
            for path, done in run_tasks(tasks, workers, pulse=watch.pulse):
                if isinstance(error := done.exception(), StorageError):
                    raise error
                if error:
                    yield path, _Failure(failure_of("", error))
                else:
                    yield path, cast(SourceText | _Failure, done.result())


def _prepared(
    storage: Storage, readers: Readers, stem: Stem, options: ReadOptions, address: str
) -> SourceText | _Failure:
    """One file made ready, or why it could not be."""
    try:
        source = storage.input(address).read(options.max_input_bytes)
    except InputError as error:
        return _Failure(failure_of("", error))
    try:
        return prepare(readers.read(source, options, None).content, stem)
    except InputError as error:
        # OCR needs another program, which may be installed or mended by the next call.
        is_ours = options.ocr or isinstance(error.__context__, MemoryError | OSError)
        return _Failure(failure_of("", error), is_lasting=not is_ours)
