"""Reading the files that the index ranks best, until enough of them match."""

from collections.abc import Iterable, Iterator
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
# Files that match in the same words count as one, so that copies hide no file that differs.
_MOST_COPIES = 200
_MOST_STRETCHES_OF_COPIES = 1000


class Shortlist(NamedTuple):
    """The files that were read for a query, by path."""

    matched: dict[str, tuple[Printer, Matches]]
    unmatched: set[str]


def shortlist(
    ranked: Iterator[str], least: int, place: Place, lookup: Lookup, sources: Sources, stem: Stem
) -> Shortlist:
    """Go down the `ranked` paths until at least `least` files match at `place`."""
    found = Shortlist({}, set())
    different: dict[tuple[str, ...], str] = {}
    while batch := _next_batch(ranked, least, list(different.values()), sources):
        sources.readings.read_ahead(batch)
        for path in batch:
            printer = sources.printer(path)
            matches = printer and _matches(printer, path, place, lookup, stem)
            if printer and matches:
                found.matched[path] = printer, matches
                different.setdefault(_matching_words(matches), path)
            else:
                found.unmatched.add(path)
        copies = found.matched.keys() - different.values()
        if len(copies) >= _MOST_COPIES or _stretches(copies, sources) >= _MOST_STRETCHES_OF_COPIES:
            break
    return found


def _next_batch(ranked: Iterator[str], least: int, taken: list[str], sources: Sources) -> list[str]:
    """Take as many more paths as would be enough if all of them matched."""
    batch = list(islice(ranked, max(least - len(taken), 0)))
    while (
        len(taken) + len(batch) < _MOST_FILES
        and _stretches([*taken, *batch], sources) < _ENOUGH_STRETCHES
        and (path := next(ranked, None))
    ):
        batch.append(path)
    return batch


def _stretches(paths: Iterable[str], sources: Sources) -> int:
    return sum(sources.files[path].stretches for path in paths)


def _matching_words(matches: Matches) -> tuple[str, ...]:
    return tuple(matches.source.text[slice(*matches.spans[u])] for u in sorted(matches.anchors))


def _matches(
    printer: Printer, path: str, place: Place, lookup: Lookup, stem: Stem
) -> Matches | None:
    source = printer.source
    if objection(place, source.summary):
        return None
    units = units_within(source, spans_at(place, source, printer.label))
    lexicon = Lexicon(source.summary.language, stem)
    return find_matches(source, units, lookup.query, lookup.naming(path), lexicon)
