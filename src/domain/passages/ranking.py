"""Scores each unit with its neighbourhood, since an answer is seldom where the words are alone.

A unit's score sums three BM25 scores: its own, and those of a near and a far window around it.
"""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from .model import SourceText, Span
from .query import Query, Term
from .terms import Stem, words_of

_BIN_CHARACTERS = 200
_OWN_WEIGHT = 0.2
# How far each window reaches either way, in bins for every 1,000 tokens of budget.
_WINDOWS = (3, 12)
_SATURATION = 2
_SPEAKER_BOOST = 0.3


class Matches(NamedTuple):
    """Where a query's words are in one source."""

    source: SourceText
    spans: dict[int, Span]
    """The units that the filters allow, by index, clipped to them."""
    hits: list[Counter[int]]
    """For each term, how often each unit holds it."""
    phrases: list[range]
    """The units of each place where a quoted phrase stands."""
    named: set[int]
    """The units whose speaker the query names."""


def find_matches(
    source: SourceText, spans: dict[int, Span], query: Query, stem: Stem
) -> Matches | None:
    """`None` if the source holds none of the terms, or lacks a phrase."""
    phrases = []
    for phrase in query.phrases:
        places = [units for units in _places(source, phrase) if all(u in spans for u in units)]
        if not places:
            return None
        phrases += places
    hits = [
        Counter(units[0] for units in _places(source, [term]) if units[0] in spans)
        for term in query.terms
    ]
    named, is_only_a_name = _named_speakers(source, spans, query, stem)
    if is_only_a_name and not any(hits):
        hits[0] = Counter(named)
    return Matches(source, spans, hits, phrases, named) if any(hits) or phrases else None


def scores_of(found: Sequence[Matches], query: Query, max_tokens: int) -> list[dict[int, float]]:
    """For each source, the score of each allowed unit."""
    total = sum(len(matches.spans) for matches in found)
    holders = [sum(len(m.hits[n]) for m in found) for n in range(len(query.terms))]
    weights = [
        term.weight * math.log(1 + (total - held + 0.5) / (held + 0.5))
        for term, held in zip(query.terms, holders, strict=True)
    ]
    reaches = [max(round(bins * min(max_tokens, 4000) / 1000), 1) for bins in _WINDOWS]
    return [_scores(matches, weights, reaches) for matches in found]


def spelled_in(source: SourceText, term: str, stem: Stem) -> str:
    """A word of the source whose stem is `term`."""
    texts = (
        source.text[slice(*source.units[units[0]])] for units in _places(source, [Term((term,))])
    )
    words = words_of(next(texts, " ".join(source.summary.speakers)))
    return dict(zip(stem(words, source.summary.language), words, strict=True)).get(term, term)


def _scores(matches: Matches, weights: Sequence[float], reaches: Sequence[int]) -> dict[int, float]:
    bins = {
        unit: (start + end) // 2 // _BIN_CHARACTERS for unit, (start, end) in matches.spans.items()
    }
    around = [0.0] * (len(matches.source.text) // _BIN_CHARACTERS + 1)
    own = dict.fromkeys(bins, 0.0)
    for weight, hits in zip(weights, matches.hits, strict=True):
        if not hits:
            continue
        counts = [0] * len(around)
        for unit, count in hits.items():
            counts[bins[unit]] += count
            own[unit] += _OWN_WEIGHT * weight * count / (count + _SATURATION)
        for reach in reaches:
            half = _SATURATION * (reach + 1)  # The window's peak is reach + 1 and not 1.
            around = [
                s + weight * n / (n + half)
                for s, n in zip(around, _spread(counts, reach), strict=True)
            ]
    boost = dict.fromkeys(matches.named, 1 + _SPEAKER_BOOST)
    return {unit: (own[unit] + around[at]) * boost.get(unit, 1) for unit, at in bins.items()}


def _spread(counts: list[int], reach: int) -> list[int]:
    """`counts` under a triangular window: two running sums, so any reach takes linear time."""
    width = reach + 1
    sums = list(accumulate(accumulate([0] * (width + 1) + counts + [0] * width)))
    return [
        a - 2 * b + c for a, b, c in zip(sums, sums[width:], sums[2 * width : -1], strict=False)
    ]


def _places(source: SourceText, terms: Sequence[Term]) -> Iterator[range]:
    """The units over which `terms` stand in a row, for each place where they do."""
    text, starts = source.terms, source.term_starts
    present = [[form for form in term.forms if f" {form} " in text] for term in terms]
    if all(present):
        pattern = "".join(f" (?:{'|'.join(map(re.escape, forms))})" for forms in present)
        for found in re.finditer(f"{pattern}(?= )", text):
            yield range(
                bisect_right(starts, found.start()) - 1, bisect_right(starts, found.end() - 1)
            )


def _named_speakers(
    source: SourceText, spans: dict[int, Span], query: Query, stem: Stem
) -> tuple[set[int], bool]:
    """The units of the speakers whom the query names best, and whether it says nothing else."""
    words = [set(term.forms) for term in query.terms if term.word]
    shared = {}
    for name in source.summary.speakers:
        parts = stem(words_of(name), source.summary.language)
        shared[name] = sum(not forms.isdisjoint(parts) for forms in words)
    most = max(shared.values(), default=0)
    names = {name for name, count in shared.items() if count == most > 0}
    units = {
        unit
        for unit, span in (spans.items() if names else ())
        if source.said[source.said_between(*span)[0]].speaker in names
    }
    return units, most == len(words) > 0
