"""The sources that a request is about, each read again only once it has changed."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from attrs import evolve, field, frozen

from ..domain.budget import Limit, TokenBudget, whole_number
from ..domain.errors import ArgumentError, ChunkfitError, InputError, StorageError
from ..domain.passages.model import Excerpts, SourceText
from ..domain.passages.preparing import prepare
from ..domain.passages.printing import Printer
from ..domain.passages.terms import Stem
from ..domain.wording import counted
from .batch.running import Task, default_timeout, failure_of, run_tasks
from .listing import Listing, list_inputs
from .output.names import joined
from .ports import Entry, Obstacle, OpenWorkers, Readers, Storage, Tokenizers, TokenizerSpec
from .settings.measures import content_measure
from .settings.read_options import ReadOptions
from .shelf import Cache, Shelf

_T = TypeVar("_T")
_Read = tuple[str, SourceText | str]
_FEW_FILES = 40
_FEW_BYTES = 2_000_000
_FAILURES_NAMED = 10


@frozen(kw_only=True)
class Request:
    """What `outline`, `read` and `search` are all told."""

    max_tokens: int
    tokenizer: TokenizerSpec = "claude"
    options: ReadOptions = field(factory=ReadOptions)
    cache: bool = True
    claude_ceiling: int | None = None
    """It holds whatever the budget and its tokenizer are."""
    progress: Callable[[Iterator[Any], int], Iterable[Any]] = lambda items, _total: items


class Sources(NamedTuple):
    """The files of one request, up to date on their shelf."""

    shelf: Shelf
    listing: Listing
    budget: TokenBudget
    is_one_file: bool
    names: Callable[[str], tuple[str, str]]
    """For a path, the file's location as the caller would write it, and its label in citations."""

    def printer(self, path: str) -> Printer:
        """The printer for one file."""
        return Printer(self.shelf.load(path), *self.names(path), self.budget.target)

    def with_warnings(self, excerpts: Excerpts, shown: Iterable[Printer]) -> Excerpts:
        """`excerpts`, with the files that failed and the readers' doubts on those `shown`."""
        failures = self.shelf.failures()
        if (more := len(failures) - _FAILURES_NAMED) > 0:
            failures[_FAILURES_NAMED:] = [f"{more:,} more files could not be read."]
        outside = [path for path, why in self.listing.skipped.items() if why == Obstacle.OUTSIDE]
        failures += (
            f"{path} was refused: {Obstacle.OUTSIDE}." for path in outside[:_FAILURES_NAMED]
        )
        doubts = [f"{p.label}: {doubt}" for p in shown for doubt in p.source.summary.warnings]
        return evolve(excerpts, warnings=[*excerpts.warnings, *failures, *doubts])


@frozen
class Collection:
    """Opens sources for the three use cases that print from them."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage
    open_workers: OpenWorkers
    cache: Cache
    stem: Stem

    def use(self, locations: Sequence[str], request: Request, work: Callable[[Sources], _T]) -> _T:
        """The result of `work` on the files at `locations`."""
        budget = self._budget(request)
        self.readers.check(request.options)
        listing, folders = self._list(locations, request.options)
        is_one_file = len(listing.files) == 1 and not folders
        names = self._namer(listing, locations)

        def on_shelf(shelf: Shelf) -> _T:
            self._refresh(shelf, listing, request, is_whole=listing.root.rstrip("/") in folders)
            if is_one_file and (failures := shelf.failures()):
                raise InputError(failures[0])
            return work(Sources(shelf, listing, budget, is_one_file, names))

        extras = {
            extra for row in self.readers.formats for extra in self.readers.extras_for(row.name)
        }
        key = repr((listing.root, request.options, sorted(extras)))
        return self.cache.use(key if request.cache else None, on_shelf)

    def _budget(self, request: Request) -> TokenBudget:
        measure = content_measure(request.tokenizer, self.tokenizers)
        target = Limit(measure, whole_number(request.max_tokens, "max_tokens", 1))
        if request.claude_ceiling is None:
            return TokenBudget(target)
        ceiling = Limit(content_measure("claude", self.tokenizers), request.claude_ceiling)
        return TokenBudget(target, [ceiling])

    def _list(self, locations: Sequence[str], options: ReadOptions) -> tuple[Listing, set[str]]:
        if not locations:
            raise ArgumentError("name at least one file or folder.")
        inputs = list(map(self.storage.input, locations))
        folders = {found.address.rstrip("/") for found in inputs if found.is_folder()}
        if len(inputs) == 1 and not folders and inputs[0].entry() is None:
            raise InputError(f"{locations[0]} was not found. Check the path.")
        listing = list_inputs(locations, self.storage, self.readers.suffixes_for(options))
        if not listing.files:
            raise InputError(f"{', '.join(locations)}: no file of a type that chunkfit reads.")
        return listing, folders

    def _refresh(self, shelf: Shelf, listing: Listing, request: Request, *, is_whole: bool) -> None:
        known = shelf.versions()
        files = listing.files
        stale = {p: e for p, e in files.items() if not e.version or known.get(p) != e.version}
        for path, source in (
            request.progress(self._read(stale, request.options), len(stale)) if stale else ()
        ):
            shelf.put(path, files[path].version, source)
        others = known.keys() - files.keys()
        if is_whole:
            shelf.remove(others)
        shelf.restrict(files if others and not is_whole else None)

    def _read(self, stale: dict[str, Entry], options: ReadOptions) -> Iterator[_Read]:
        """Workers take a moment to start, so a little is read right here."""
        work = partial(_prepared, self.storage, self.readers, self.stem, options)
        size = sum(entry.size for entry in stale.values())
        if len(stale) == 1 or (len(stale) < _FEW_FILES and size < _FEW_BYTES):
            yield from ((path, work(path, entry.address)) for path, entry in stale.items())
            return
        logging.getLogger("chunkfit").info("reading %s", counted(len(stale), "file"))
        tasks = (
            Task(
                path,
                partial(work, path, entry.address),
                default_timeout(entry.size, ocr=options.ocr),
            )
            for path, entry in stale.items()
        )
        with self.open_workers(None, None) as workers:
            for path, done in run_tasks(tasks, workers):
                if isinstance(error := done.exception(), StorageError):
                    raise error
                yield path, failure_of(path, error) if error else cast(SourceText, done.result())

    def _namer(
        self, listing: Listing, locations: Sequence[str]
    ) -> Callable[[str], tuple[str, str]]:
        tops = {
            self.storage.input(given).address.rstrip("/"): given for given in reversed(locations)
        }
        way = self._way_to(listing.root.rstrip("/"))

        def names(path: str) -> tuple[str, str]:
            address = listing.files[path].address
            location = tops.get(address) or next(
                joined(given, address[len(top) + 1 :])
                for top, given in tops.items()
                if address.startswith(f"{top}/")
            )
            return location, location if location.startswith("..") or "://" in location else joined(
                way, path
            )

        return names

    def _way_to(self, folder: str) -> str:
        """A citation is never absolute. It leads to its file from here, if that lies below."""
        parts = folder.split("/")
        for first in range(len(parts), 0, -1):
            with suppress(ChunkfitError):
                if self.storage.input(way := "/".join(parts[first:]) or ".").address == folder:
                    return way
        return "."


def _prepared(
    storage: Storage, readers: Readers, stem: Stem, options: ReadOptions, path: str, address: str
) -> SourceText | str:
    """One file made ready, or the line that says why it could not be."""
    try:
        source = storage.input(address).read(options.max_input_bytes)
        return prepare(readers.read(source, options, None).content, stem)
    except InputError as error:
        return failure_of(path, error)
