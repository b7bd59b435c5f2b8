"""Reading an indexed file properly once it is needed, and keeping that reading."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from ...domain.base.errors import InputError
from ...domain.search.dates import date_of_file
from ...domain.search.model import SourceText, Summary
from ...domain.search.preparing import prepare
from ..inputs.each_file import Failure, for_each_file
from ..inputs.listing import Listing
from ..inputs.running import failure_of
from ..ports import Adapters, Source
from ..ports.read_options import ReadOptions
from ..ports.search_index import IndexedFile, PackedReading, SearchIndex
from .request import Request

_T = TypeVar("_T")


class Readings:
    """The readings of `files`, for one call. Each is the same whether it was kept or is new."""

    def __init__(
        self,
        adapters: Adapters,
        index: SearchIndex,
        listing: Listing,
        files: Mapping[str, IndexedFile],
        request: Request,
    ) -> None:
        self._adapters = adapters
        self._index = index
        self._root, self._entries = listing.root, listing.files
        self._files = files
        self._request = request
        self._passing_failures: dict[str, str] = {}
        self.failures: dict[str, str] = {}
        """Why files that this call asked for could not be read, by path."""

    def read_ahead(self, paths: Iterable[str]) -> None:
        """Read those of `paths` that were not read before, several at a time if that pays."""
        adapters, options, watch = self._adapters, self._request.options, self._request.watch
        unread = [path for path in self._index.unread(paths) if path not in self._passing_failures]
        for language in sorted({self._files[path].language for path in unread}):
            entries = {p: self._entries[p] for p in unread if self._files[p].language == language}
            read = partial(_packed_reading, language)
            work = partial(result_or_failure, read, adapters, options)
            for path, result in for_each_file(work, entries, options, adapters.open_workers, watch):
                if not isinstance(result, Failure):
                    self._index.put_reading(path, entries[path].version, result)
                elif result.is_lasting:
                    self._index.put_reading(path, entries[path].version, result.cause)
                else:
                    self._passing_failures[path] = result.cause
        self._index.commit()

    def source(self, path: str) -> SourceText | None:
        """Return a file's reading. If it has none, note the cause in `failures`."""
        if pulse := self._request.watch.pulse:
            pulse()
        self.read_ahead([path])
        reading = self._index.reading(path) or self._passing_failures.get(path)
        if isinstance(reading, SourceText):
            return reading._replace(summary=self._dated(path, reading.summary))
        self.failures[path] = reading or " changed while it was read. Try again."
        return None

    def summary(self, path: str) -> Summary | None:
        """Return the summary of a file's reading. If it has none, note the cause in `failures`."""
        if summary := self._index.summary(path):
            return self._dated(path, summary)
        source = self.source(path)
        return source.summary if source else None

    def _dated(self, path: str, summary: Summary) -> Summary:
        return summary._replace(date=date_of_file(self._root, path, summary.date))


def result_or_failure(
    work: Callable[[Adapters, ReadOptions, Source], _T],
    adapters: Adapters,
    options: ReadOptions,
    address: str,
) -> _T | Failure:
    """Run `work` on the file at `address`. A failure lasts only if it is the file's own fault."""
    try:
        source = adapters.storage.input(address).read(options.max_input_bytes)
    except InputError as error:
        return Failure(failure_of("", error))
    try:
        return work(adapters, options, source)
    except InputError as error:
        # OCR needs another program, which may be installed or mended by the next call.
        may_pass = options.ocr or isinstance(error.__context__, MemoryError | OSError)
        return Failure(failure_of("", error), is_lasting=not may_pass)


def _packed_reading(
    language: str, adapters: Adapters, options: ReadOptions, source: Source
) -> PackedReading:
    content = adapters.readers.read(source, options, None).content
    return adapters.open_cache().pack(prepare(content, adapters.stem, language))
