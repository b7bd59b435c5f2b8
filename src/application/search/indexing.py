"""Bringing an index up to date. Only files that are new or have changed are opened."""

from contextlib import suppress
from functools import partial

from ...domain.base.errors import ChunkfitError
from ...domain.search.preparing import prepare, searched_text
from ...domain.search.stretches import file_words
from ...domain.search.terms import language_of
from ..inputs.each_file import Failure, for_each_file
from ..inputs.listing import Listing
from ..ports import Adapters, Entry, Source, Storage
from ..ports.read_options import ReadOptions
from ..ports.search_index import IndexEntry, IndexKey, SearchIndex
from .readings import result_or_failure
from .request import Request


def update_index(
    adapters: Adapters, index: SearchIndex, key: IndexKey, listing: Listing, request: Request
) -> dict[str, str]:
    """Make `index` hold the files of `listing`. Return why some could not be indexed, by path."""
    known, files = index.files(), listing.files
    stale = {
        path: entry
        for path, entry in files.items()
        if not (entry.version and path in known and known[path].version == entry.version)
    }
    index.remove(known.keys() - files.keys())
    under = key.top[len(key.root) :]

    def exchange_with(other: SearchIndex, reads_alike: bool) -> None:
        _remove_outdated(other, under, listing, adapters.storage)
        if reads_alike:
            _copy_current(other, under, index, stale)

    if request.cache:
        adapters.open_cache().visit_related(key, exchange_with)
    options, passing_failures = request.options, {}
    work = partial(result_or_failure, partial(_entry_for, adapters, options), adapters, options)
    for path, result in for_each_file(work, stale, options, adapters.open_workers, request.watch):
        if not isinstance(result, Failure):
            index.put(path, files[path].version, result)
        elif result.is_lasting:
            index.put(path, files[path].version, result.cause)
        else:
            index.remove([path])
            passing_failures[path] = result.cause
    index.commit()
    failures = {path: file.failure for path, file in index.files().items() if file.failure}
    return {path: cause for path, cause in failures.items() if path in files} | passing_failures


def _entry_for(adapters: Adapters, options: ReadOptions, source: Source) -> IndexEntry:
    """Index a file by its raw text. One that has none is read now, and the reading is kept."""
    if raw := adapters.readers.raw_text(source, options):
        language = language_of(raw.text)
        return IndexEntry(file_words(raw.text, raw.title, raw.date, language, adapters.stem))
    reading = prepare(adapters.readers.read(source, options, None).content, adapters.stem)
    summary, text = reading.summary, searched_text(reading)
    words = file_words(text, summary.title, summary.date, summary.language, adapters.stem)
    return IndexEntry(words, adapters.open_cache().pack(reading))


def _remove_outdated(other: SearchIndex, under: str, listing: Listing, storage: Storage) -> None:
    """Erase from another index the files that are gone or have changed."""
    outdated = []
    for path, file in other.files(under).items():
        with suppress(ChunkfitError):
            entry = listing.files.get(path) or storage.input(listing.root + path).entry()
            if entry is None or entry.version != file.version:
                outdated.append(path)
    other.remove(outdated)
    other.commit()


def _copy_current(
    other: SearchIndex, under: str, index: SearchIndex, stale: dict[str, Entry]
) -> None:
    """Take from another index what it has of the `stale` files, and strike those off."""
    for path, file in other.files(under).items():
        is_current = path in stale and file.version and stale[path].version == file.version
        if is_current and (entry := file.failure or other.entry(path)):
            index.put(path, file.version, entry)
            del stale[path]
