"""Reading the files that the index ranks best, until enough of them match."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from ...domain.search.matching import Matches, find_matches
from ...domain.search.places import Place, objection, spans_at, units_within
from ...domain.search.printing import Printer
from ...domain.search.terms import Lexicon, Stem
from .lookup import Lookup
from .sources import Sources

# Short files take little time, so more are scored, until they have so many stretches in all.
_ENOUGH_STRETCHES = 260
_MOST_FILES = 200
# Of those, files that match in the same words count as one.
_MOST_DIFFERENT_FILES = 24
_COPIES_IN_THEIR_PLACE = 3


class Shortlist(NamedTuple):
    """The files that were read for a query, by path."""

    matched: dict[str, tuple[Printer, Matches]]
    unmatched: set[str]


def shortlist(
    ranked: Iterator[str], least: int, place: Place, lookup: Lookup, sources: Sources, stem: Stem
) -> Shortlist:
    """Go down the `ranked` paths until at least `least` files match at `place`."""
    found, wordings = Shortlist({}, set()), set[tuple[str, ...]]()
    ranked = _further_copies_last(ranked, sources)
    while batch := _next_batch(ranked, least, found.matched, len(wordings), sources):
        sources.readings.read_ahead(batch)
        for path in batch:
            printer = sources.printer(path)
            matches = printer and _matches(printer, path, place, lookup, stem)
            if printer and matches:
                found.matched[path] = printer, matches
                wordings.add(_matching_words(matches))
            else:
                found.unmatched.add(path)
    return found


def _further_copies_last(ranked: Iterator[str], sources: Sources) -> Iterator[str]:
    """Yield `ranked` so that many copies of one file cannot crowd out a file that differs."""
    seen: Counter[int] = Counter()
    later = []
    for path in ranked:
        seen[checksum := sources.files[path].checksum] += 1
        if seen[checksum] > _COPIES_IN_THEIR_PLACE:
            later.append(path)
        else:
            yield path
    yield from later


def _next_batch(
    ranked: Iterator[str], least: int, taken: Collection[str], different: int, sources: Sources
) -> list[str]:
    """Take as many more paths as would be enough if all of them matched, each in its own words."""
    batch = list(islice(ranked, max(least - len(taken), 0)))
    most = min(_MOST_DIFFERENT_FILES - different, _MOST_FILES - len(taken))
    stretches = sum(sources.files[path].stretches for path in [*taken, *batch])
    while len(batch) < most and stretches < _ENOUGH_STRETCHES and (path := next(ranked, None)):
        batch.append(path)
        stretches += sources.files[path].stretches
    return batch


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
