"""Opening the files that a request is about, and printing from them within its budget."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from attrs import evolve, frozen

from ...domain.base.errors import ArgumentError, InputError
from ...domain.base.wording import counted
from ...domain.model.budget import Limit, TokenBudget, whole_number
from ...domain.search.model import Excerpts, Summary
from ...domain.search.paging import fit_wrapped
from ...domain.search.printing import Printer
from ..inputs.listing import Listing, Walk, common_parent, list_inputs
from ..inputs.sources import citable
from ..ports import Adapters
from ..ports.measures import content_measure, measure_of
from ..ports.search_index import IndexedFile, IndexKey, SearchIndex
from .indexing import update_index
from .naming import FileNames
from .readings import Readings
from .request import Request

# Reading this much takes half a second, and shows each file that is unreadable.
_BYTES_READ_AT_ONCE = 500_000


@frozen
class Sources:
    """The files of one request, with an index that is up to date."""

    index: SearchIndex
    listing: Listing
    files: Mapping[str, IndexedFile]
    """Those that could be indexed, in order of path."""
    readings: Readings
    names: FileNames
    request: Request
    budget: TokenBudget
    is_one_file: bool

    def printer(self, path: str) -> Printer | None:
        """Return the printer for one file, or `None` if the file cannot be read."""
        source = self.readings.source(path)
        if source is None:
            return None
        location, label = self.names.location(path), self.names.label(path)
        return Printer(source, location, label, self.budget.target)

    def only_printer(self) -> Printer:
        """Return the printer for the one file that was named."""
        (path,) = self.listing.files
        if printer := self.printer(path):
            return printer
        raise InputError(path + self.readings.failures[path])

    def summaries(self, paths: Collection[str]) -> dict[str, Summary]:
        """Read the files at `paths`, and return the summaries of those that could be read."""
        self.readings.read_ahead(paths)
        return {path: summary for path in paths if (summary := self.readings.summary(path))}

    def with_warnings(self, excerpts: Excerpts, shown: Iterable[Printer]) -> Excerpts:
        """Add to `excerpts` the files that failed, and the readers' doubts on those `shown`."""
        failures = [path + cause for path, cause in sorted(self.readings.failures.items())]
        named = self.request.failures_named
        if len(failures) > named:
            rest = counted(len(failures) - named, "more file" if named else "file")
            failures[named:] = [f"{rest} could not be read."]
        doubts = [f"{p.label}: {doubt}" for p in shown for doubt in p.source.summary.warnings]
        return evolve(excerpts, warnings=[*excerpts.warnings, *failures, *doubts])


def print_from(
    adapters: Adapters,
    locations: Sequence[str],
    request: Request,
    work: Callable[[Sources], Excerpts],
) -> Excerpts:
    """Return what `work` prints from the files at `locations`."""
    budget = _budget(adapters, request)
    adapters.readers.check(request.options)
    key = _key(adapters, locations, request)

    def work_on(index: SearchIndex) -> Excerpts:
        sources = _open(adapters, index, key, locations, request, budget)
        if request.wrap is None:
            return work(sources)
        as_message = Limit(measure_of(request.tokenizer, adapters.tokenizers), request.max_tokens)
        limits = [as_message, *budget.ceilings]
        return fit_wrapped(lambda b: work(evolve(sources, budget=b)), budget, request.wrap, limits)

    return adapters.open_cache().use(key, work_on, keep=request.cache)


def _open(
    adapters: Adapters,
    index: SearchIndex,
    key: IndexKey,
    locations: Sequence[str],
    request: Request,
    budget: TokenBudget,
) -> Sources:
    walk = Walk(adapters.readers, request.options, request.exclude, request.include)
    listing = list_inputs(locations, adapters.storage, walk._replace(taken=index.files()))
    failures = update_index(adapters, index, key, listing, request)
    if not listing.files:
        why = " that matches --include." if request.include else listing.why_empty()
        raise InputError(f"{', '.join(locations)}: no file to read{why}", "missing")
    indexed = index.files()  # Another call may have walked the same folder at another moment.
    files = {p: file for p in listing.files if (file := indexed.get(p)) and not file.failure}
    readings = Readings(adapters, index, listing, files, request)
    readings.failures |= failures
    names = FileNames(adapters.storage, listing, locations)
    is_one_file = not key.top.endswith("/") and key.top != key.root
    sources = Sources(index, listing, files, readings, names, request, budget, is_one_file)
    if is_one_file or sum(entry.size for entry in listing.files.values()) <= _BYTES_READ_AT_ONCE:
        sources = evolve(sources, files={path: files[path] for path in sources.summaries(files)})
    if is_one_file and not sources.files:
        (path,) = listing.files
        name = path if adapters.storage.input(locations[0]).entry() else locations[0]
        raise InputError(name + readings.failures.get(path, " changed while it was read."))
    return sources


def _budget(adapters: Adapters, request: Request) -> TokenBudget:
    measure = content_measure(request.tokenizer, adapters.tokenizers)
    target = Limit(measure, whole_number(request.max_tokens, "max_tokens", 1))
    ceilings = list(request.ceilings)
    if request.claude_ceiling is not None:
        claude = content_measure("claude", adapters.tokenizers)
        ceilings.append(Limit(claude, request.claude_ceiling))
    return TokenBudget(target, ceilings)


def _key(adapters: Adapters, locations: Sequence[str], request: Request) -> IndexKey:
    if not locations:
        raise ArgumentError("name at least one file or folder.")
    inputs = [(found, found.is_folder()) for found in map(adapters.storage.input, locations)]
    root = citable(common_parent(inputs))
    addresses = sorted({citable(found.address) for found, _ in inputs})
    is_one_file = len(addresses) == 1 and not inputs[0][1]
    readers = adapters.readers
    extras = sorted({extra for row in readers.formats for extra in readers.extras_for(row.name)})
    return IndexKey(
        root=root,
        top=addresses[0] if is_one_file else root,
        inputs=repr((addresses, list(request.exclude), list(request.include))),
        reading=repr((request.options, extras)),
    )
