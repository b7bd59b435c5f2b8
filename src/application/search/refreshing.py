"""Bringing a shelf up to date: each file is read again only once it has changed."""

from contextlib import suppress
from functools import partial

from attrs import frozen

from ...domain.base.errors import ChunkfitError, InputError
from ...domain.search.preparing import prepare
from ...domain.search.terms import Stem
from ..inputs.each_file import Failure, Watch, for_each_file
from ..inputs.listing import Listing
from ..inputs.running import failure_of
from ..ports import Entry, OpenWorkers, Readers, Storage
from ..ports.read_options import ReadOptions
from ..ports.search_index import Cache, Shelf, ShelfKey, StoredSource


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
        work = partial(_prepared, self.storage, self.readers, self.stem, self.cache, options)
        for path, result in for_each_file(work, stale, options, self.open_workers, watch):
            if not isinstance(result, Failure):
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
                shelf.put(path, filed.version, filed.failure or self.cache.pack(other.load(path)))
                del stale[path]

    def _version(self, path: str, listing: Listing, if_unknown: str) -> str | None:
        with suppress(ChunkfitError):
            entry = listing.files.get(path) or self.storage.input(listing.root + path).entry()
            return entry.version if entry else None
        return if_unknown


def _prepared(
    storage: Storage, readers: Readers, stem: Stem, cache: Cache, options: ReadOptions, address: str
) -> StoredSource | Failure:
    """One file made ready, or why it could not be."""
    try:
        source = storage.input(address).read(options.max_input_bytes)
    except InputError as error:
        return Failure(failure_of("", error))
    try:
        return cache.pack(prepare(readers.read(source, options, None).content, stem))
    except InputError as error:
        # OCR needs another program, which may be installed or mended by the next call.
        is_ours = options.ocr or isinstance(error.__context__, MemoryError | OSError)
        return Failure(failure_of("", error), is_lasting=not is_ours)
