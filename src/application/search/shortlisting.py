"""Reading the files that the index ranks best, until enough of them match."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...domain.search.matching import Matches, find_matches
from ...domain.search.places import Place, objection, spans_at, units_within
from ...domain.search.printing import Printer
from ...domain.search.terms import Lexicon, Stem
from .lookup import Lookup
from .sources import Sources

# Short files take little time, so more are scored, until they have so many stretches in all.
_MOST_FILES = 24
_ENOUGH_STRETCHES = 260


class Shortlist(NamedTuple):
    """The files that were read for a query, by path."""

    matched: dict[str, tuple[Printer, Matches]]
    unmatched: set[str]


def shortlist(
    ranked: Iterator[str], least: int, place: Place, lookup: Lookup, sources: Sources, stem: Stem
) -> Shortlist:
    """Go down the `ranked` paths until at least `least` files match at `place`."""
    found = Shortlist({}, set())
    while batch := _next_batch(ranked, least, found, sources):
        sources.readings.read_ahead(batch)
        for path in batch:
            printer = sources.printer(path)
            matches = printer and _matches(printer, path, place, lookup, stem)
            if printer and matches:
                found.matched[path] = printer, matches
            else:
                found.unmatched.add(path)
    return found


def _next_batch(ranked: Iterator[str], least: int, found: Shortlist, sources: Sources) -> list[str]:
    """Take as many paths as would be enough if all of them matched."""
    batch = list(islice(ranked, max(least - len(found.matched), 0)))
    stretches = sum(sources.files[path].stretches for path in [*found.matched, *batch])
    while stretches < _ENOUGH_STRETCHES and len(found.matched) + len(batch) < _MOST_FILES:
        if (path := next(ranked, None)) is None:
            break
        batch.append(path)
        stretches += sources.files[path].stretches
    return batch


def _matches(
    printer: Printer, path: str, place: Place, lookup: Lookup, stem: Stem
) -> Matches | None:
    source = printer.source
    if objection(place, source.summary):
        return None
    units = units_within(source, spans_at(place, source, printer.label))
    lexicon = Lexicon(source.summary.language, stem)
    return find_matches(source, units, lookup.query, lookup.naming(path), lexicon)
