"""Bringing an index up to date. Only files that are new or have changed are opened."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from ...domain.base.errors import ChunkfitError
from ...domain.search.dates import day_at_top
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

_EFFORT = 0.05
"""Indexing raw text takes this share of the time that a reader takes."""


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
    passing_failures = {}
    for path, result in _entries(adapters, stale, request):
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


def _entries(
    adapters: Adapters, files: Mapping[str, Entry], request: Request
) -> Iterator[tuple[str, IndexEntry | Failure]]:
    """Index each file by its raw text. Those that have none are read, and the reading is kept."""
    options, watch, open_workers = request.options, request.watch, adapters.open_workers
    by_raw_text = partial(result_or_failure, _entry_of_raw_text, adapters, options)
    by_reading = partial(result_or_failure, _entry_of_reading, adapters, options)
    formats_of, left = adapters.readers.formats_of, dict(files)
    texts = {p: e for p, e in files.items() if not any(row.is_binary for row in formats_of(p))}
    for path, result in for_each_file(by_raw_text, texts, options, open_workers, watch, _EFFORT):
        if result is not None:
            del left[path]
            yield path, result
    yield from for_each_file(by_reading, left, options, open_workers, watch)


def _entry_of_raw_text(
    adapters: Adapters, options: ReadOptions, source: Source
) -> IndexEntry | None:
    if (raw := adapters.readers.raw_text(source, options)) is None:
        return None
    language, date = language_of(raw.text), raw.date or day_at_top(raw.text)
    return IndexEntry(file_words(raw.text, raw.title, date, language, adapters.stem))


def _entry_of_reading(adapters: Adapters, options: ReadOptions, source: Source) -> IndexEntry:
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
