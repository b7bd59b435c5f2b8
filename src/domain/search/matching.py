"""Where a query's terms are in one source: in its text, its speakers and its headings."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from .model import SourceText, Span
from .query import Query, Term
from .terms import Lexicon


class Matches(NamedTuple):
    """Where a query matches in one source.

    Units are given by their index, and only terms that are there have an entry.
    """

    source: SourceText
    spans: dict[int, Span]
    """The units that the filters allow, clipped to them."""
    hits: dict[Term, Counter[int]]
    """How often each unit's text holds a term."""
    phrases: list[range]
    """The units of each place where a quoted phrase stands."""
    spoken: dict[Term, set[int]]
    """The units whose speaker a term names."""
    headed: dict[Term, set[int]]
    """The units under a heading that holds a term."""
    naming: Collection[Term]
    """The terms that are in the file's path, title or date."""
    anchors: set[int]
    """The units that match by themselves. Every passage needs one."""


def find_matches(
    source: SourceText,
    spans: dict[int, Span],
    query: Query,
    naming: Collection[Term],
    lexicon: Lexicon,
) -> Matches | None:
    """Find `query` in the `spans` of `source`. `None` for no match, or a missing phrase."""
    phrases = []
    for phrase in query.phrases:
        places = [units for units in _places(source, phrase) if all(u in spans for u in units)]
        if not places:
            return None
        phrases += places
    terms = query.terms
    hits = {
        term: found
        for term in terms
        if (found := Counter(units[0] for units in _places(source, [term]) if units[0] in spans))
    }
    spoken = _spoken(source, spans, terms, lexicon)
    anchors = {unit for found in hits.values() for unit in found}
    for wording in query.wordings:
        # A name only narrows a question down. Where the question is nothing else, it answers it.
        asked = [term for term in wording if term.weight == 1 and term not in naming]
        if not asked and any(term in naming for term in wording):
            anchors.update(spans)
        elif asked and all(term in spoken for term in asked):
            anchors.update(*(spoken[term] for term in asked))
    if naming and not anchors:
        anchors.update(spans)
    if not (anchors or phrases):
        return None
    headed = _headed(source, spans, terms, lexicon)
    return Matches(source, spans, hits, phrases, spoken, headed, naming, anchors)


def _places(source: SourceText, terms: Sequence[Term]) -> Iterator[range]:
    """The units over which `terms` stand in a row, for each place where they do."""
    text, starts = source.terms, source.term_starts
    if all(term.is_in(text) for term in terms):
        pattern = "".join(f" (?:{'|'.join(map(re.escape, term.forms))})" for term in terms)
        for found in re.finditer(f"{pattern}(?= )", text):
            yield range(
                bisect_right(starts, found.start()) - 1, bisect_right(starts, found.end() - 1)
            )


def _spoken(
    source: SourceText, spans: dict[int, Span], terms: Sequence[Term], lexicon: Lexicon
) -> dict[Term, set[int]]:
    names = {name: lexicon.spaced(name) for name in source.summary.speakers}
    anyone = "".join(names.values())
    if not (terms := [term for term in terms if term.is_in(anyone)]):
        return {}
    units: dict[str | None, set[int]] = {}
    for unit, span in spans.items():
        units.setdefault(source.speaker_at(span), set()).add(unit)
    spoken = {
        term: {unit for name in names if term.is_in(names[name]) for unit in units.get(name, ())}
        for term in terms
    }
    return {term: found for term, found in spoken.items() if found}


def _headed(
    source: SourceText, spans: dict[int, Span], terms: Sequence[Term], lexicon: Lexicon
) -> dict[Term, set[int]]:
    titles = [lexicon.spaced(section.title) for section in source.sections]
    any_title = "".join(titles)
    headed: dict[Term, set[int]] = {}
    for term in (term for term in terms if term.is_in(any_title)):
        for section, title in zip(source.sections, titles, strict=True):
            if term.is_in(title):
                first = bisect_left(source.units, section.start, key=itemgetter(0))
                after = bisect_left(source.units, section.end, key=itemgetter(0))
                headed.setdefault(term, set()).update(n for n in range(first, after) if n in spans)
    return {term: found for term, found in headed.items() if found}
