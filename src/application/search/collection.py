"""The sources that a request is about, opened within its budget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from attrs import evolve, field, frozen

from ...domain.base.errors import ArgumentError, ChunkfitError, InputError
from ...domain.model.budget import Limit, TokenBudget, whole_number
from ...domain.search.model import Excerpts, Summary
from ...domain.search.printing import Printer
from ...domain.search.terms import Stem
from ..inputs.each_file import Watch
from ..inputs.listing import Listing, Walk, common_parent, list_inputs
from ..inputs.sources import citable
from ..output.names import joined
from ..ports import Adapters, OpenWorkers, Readers, Storage, Tokenizers, TokenizerSpec
from ..ports.measures import content_measure
from ..ports.read_options import ReadOptions
from ..ports.search_index import Cache, Filed, Shelf, ShelfKey
from .refreshing import Refresh

_T = TypeVar("_T")
_FAILURES_NAMED = 10


@frozen(kw_only=True)
class Request:
    """What `outline`, `read` and `search` are all told."""

    max_tokens: int
    tokenizer: TokenizerSpec = "claude"
    options: ReadOptions = field(factory=ReadOptions)
    cache: bool = True
    exclude: Sequence[str] = ()
    claude_ceiling: int | None = None
    """It holds whatever the budget and its tokenizer are."""
    ceilings: Sequence[Limit] = ()
    watch: Watch = field(factory=Watch)


class Sources(NamedTuple):
    """The files of one request, up to date on their shelf."""

    shelf: Shelf
    listing: Listing
    files: Mapping[str, Filed]
    """Those that could be read, in order of path."""
    failures: Sequence[str]
    """Why the others could not."""
    budget: TokenBudget
    is_one_file: bool
    names: Callable[[str], tuple[str, str]]
    """For a path, the file's location as the caller would write it, and its label in citations."""
    watch: Watch

    def printer(self, path: str) -> Printer:
        """The printer for one file."""
        if self.watch.pulse:
            self.watch.pulse()
        source = self.shelf.load(path)
        source = source._replace(summary=source.summary._replace(date=self.files[path].date))
        return Printer(source, *self.names(path), self.budget.target)

    def summaries(self) -> dict[str, Summary]:
        """Of `files`."""
        known = self.shelf.summaries()
        return {path: known[path]._replace(date=filed.date) for path, filed in self.files.items()}

    def with_warnings(self, excerpts: Excerpts, shown: Iterable[Printer]) -> Excerpts:
        """`excerpts`, with the files that failed and the readers' doubts on those `shown`."""
        failures = list(self.failures)
        if (more := len(failures) - _FAILURES_NAMED) > 0:
            failures[_FAILURES_NAMED:] = [f"{more:,} more files could not be read."]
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

    @classmethod
    def of(cls, adapters: Adapters) -> "Collection":
        """Open the user's cache."""
        return cls(*adapters[:4], adapters.open_cache(), adapters.stem)

    def use(self, locations: Sequence[str], request: Request, work: Callable[[Sources], _T]) -> _T:
        """The result of `work` on the files at `locations`."""
        budget = self._budget(request)
        self.readers.check(request.options)
        key = self._key(locations, request)
        refresh = Refresh(self.readers, self.storage, self.open_workers, self.cache, self.stem)
        is_one_file = not key.top.endswith("/") and key.top != key.root

        def on_shelf(shelf: Shelf) -> _T:
            walk = Walk(self.readers, request.options, request.exclude, taken=shelf.files())
            listing = list_inputs(locations, self.storage, walk)
            related = key if request.cache else None
            causes = refresh(shelf, related, listing, request.options, request.watch)
            failures = [path + cause for path, cause in sorted(causes.items())]
            if is_one_file and failures:
                entry = self.storage.input(locations[0]).entry()
                raise InputError(failures[0] if entry else locations[0] + causes.popitem()[1])
            if not listing.files:
                raise InputError(
                    f"{', '.join(locations)}: no file to read{listing.why_empty()}", "missing"
                )
            # Another call may have walked the same folder at another moment.
            held = shelf.files()
            files = {
                p: filed for p in listing.files if (filed := held.get(p)) and not filed.failure
            }
            if is_one_file and not files:
                raise InputError(f"{locations[0]} changed while it was read. Try again.")
            names = self._namer(listing, locations)
            return work(
                Sources(shelf, listing, files, failures, budget, is_one_file, names, request.watch)
            )

        return self.cache.use(key, on_shelf, keep=request.cache)

    def _budget(self, request: Request) -> TokenBudget:
        measure = content_measure(request.tokenizer, self.tokenizers)
        target = Limit(measure, whole_number(request.max_tokens, "max_tokens", 1))
        ceilings = list(request.ceilings)
        if request.claude_ceiling is not None:
            claude = content_measure("claude", self.tokenizers)
            ceilings.append(Limit(claude, request.claude_ceiling))
        return TokenBudget(target, ceilings)

    def _key(self, locations: Sequence[str], request: Request) -> ShelfKey:
        if not locations:
            raise ArgumentError("name at least one file or folder.")
        inputs = [(found, found.is_folder()) for found in map(self.storage.input, locations)]
        root = citable(common_parent(inputs))
        addresses = sorted({citable(found.address) for found, _ in inputs})
        top = addresses[0] if len(addresses) == 1 and not inputs[0][1] else root
        formats = self.readers.formats
        extras = sorted({extra for row in formats for extra in self.readers.extras_for(row.name)})
        return ShelfKey(
            root, top, repr((addresses, list(request.exclude))), repr((request.options, extras))
        )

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
