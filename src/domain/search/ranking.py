"""Scores each unit with its neighbourhood, since an answer is seldom where the words are alone.

1. In the text, a term gives a unit three BM25 scores: its own, and those of two windows around it.
2. A term that names the unit's file or speaker gives a fixed score instead. So does a heading, if
   that is more.
3. A wording's terms add up. Each soon stops growing, so several beat one that is repeated.
4. Each wording is scaled to a best of 1, and they add up.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from .matching import Matches
from .query import Query, Term
from .shortlist import Evidence
from .stretches import UNITS_PER_STRETCH

_BIN_CHARACTERS = 200
_OWN_WEIGHT = 0.5
# How far each window reaches either way, in bins for every 1,000 tokens of budget.
_WINDOWS = (3, 12)
# Among many files the budget is shared, so each passage is shorter.
_WINDOWS_AMONG_MANY = (1, 5)
_LEAST_REACHES = (1, 3)
_SATURATION = 1
_FILE_WEIGHT = 1.5
_SPEAKER_WEIGHT = 1.5
_HEADING_WEIGHT = 1.5
# Under a name, its mentions only break ties.
_MENTION_WEIGHT = 0.1
# A name that is only mentioned counts for less than where it selects.
_MENTION_CAP = 0.6
# A file that lacks some of the question's words is less likely to be about it.
_FILE_COVER_WEIGHT = 0.25
_REPLY_SHARE = 0.99
_REPLY_CHARACTERS = 250
_QUESTION_MARKS = ("?", "？", "؟")


class _Weights(NamedTuple):
    """What one term is worth in each field."""

    text: float
    file: float
    speaker: float
    heading: float


def scores_of(
    found: Sequence[Matches], query: Query, evidence: Evidence, unseen: int, max_tokens: int
) -> list[dict[int, float]]:
    """For each source, the score of each allowed unit. `unseen` stretches are in other sources."""
    weights = {term: _weights(term, found, evidence, unseen) for term in query.terms}
    windows = _WINDOWS if len(found) == 1 else _WINDOWS_AMONG_MANY
    reaches = [
        max(round(bins * min(max_tokens, 4000) / 1000), least)
        for bins, least in zip(windows, _LEAST_REACHES, strict=True)
    ]
    by_source = [list(_by_wording(matches, query, weights, reaches)) for matches in found]
    bests = [max(map(max, wording)) or 1 for wording in zip(*by_source, strict=True)]
    totals = []
    for matches, wordings in zip(found, by_source, strict=True):
        scaled = ([s / best for s in own] for own, best in zip(wordings, bests, strict=True))
        scores = dict(zip(matches.spans, map(math.fsum, zip(*scaled, strict=True)), strict=True))
        totals.append(_with_replies(scores, matches))
    return totals


def _weights(term: Term, found: Sequence[Matches], evidence: Evidence, unseen: int) -> _Weights:
    """Weigh a term by how rare it is. The index tells how much more of it other sources hold."""
    holders = evidence.holders[term]
    total = sum(len(matches.spans) for matches in found) + unseen * UNITS_PER_STRETCH
    hits = [m.hits.get(term, ()) for m in found]
    spoken = [m.spoken.get(term, ()) for m in found]
    seen = sum(
        len({unit // UNITS_PER_STRETCH for unit in chain(*units)})
        for units in zip(hits, spoken, strict=True)
    )
    growth = max(holders.stretches / (seen or 1), 1) if unseen else 1
    held = growth * sum(map(len, hits))
    text = math.log(1 + (max(total - held, 0) + 0.5) / (held + 0.5))

    def selecting(units: float) -> float:
        return math.log(total / units) if 0 < units < total else 0

    headed = growth * sum(len(m.headed.get(term, ())) for m in found)
    file = _FILE_WEIGHT * selecting(evidence.file_share(term) * total)
    speaker = _SPEAKER_WEIGHT * selecting(growth * sum(map(len, spoken)))
    if name := max(file, speaker):
        text = min(text, _MENTION_CAP * name)
    weights = text, file, speaker, _HEADING_WEIGHT * selecting(headed)
    return _Weights(*(term.weight * weight for weight in weights))


def _by_wording(
    matches: Matches, query: Query, weights: Mapping[Term, _Weights], reaches: Sequence[int]
) -> Iterator[list[float]]:
    """Yield for each wording the score of each allowed unit, in order."""
    bins = {
        unit: (start + end) // 2 // _BIN_CHARACTERS for unit, (start, end) in matches.spans.items()
    }
    present = {*matches.hits, *matches.spoken, *matches.headed, *matches.naming}
    scores = {term: _term_scores(term, matches, weights[term], bins, reaches) for term in present}
    for wording in query.wordings:
        columns = [scores[term] for term in wording if term in scores]
        asked = [term for term in wording if term.weight == 1 and term.forms]
        held = sum(term in present for term in asked) / len(asked) if asked else 1
        factor = 1 - _FILE_COVER_WEIGHT * (1 - held)
        yield [factor * sum(row) for row in zip([0.0] * len(bins), *columns, strict=True)]


def _term_scores(
    term: Term, matches: Matches, weights: _Weights, bins: Mapping[int, int], reaches: Sequence[int]
) -> list[float]:
    hits = matches.hits.get(term, Counter())
    counts = [0] * (len(matches.source.text) // _BIN_CHARACTERS + 1)
    for unit in hits:
        counts[bins[unit]] += 1
    around = [0.0] * len(counts)
    for reach in reaches if hits else ():
        half = _SATURATION * (reach + 1)  # The window's peak is reach + 1 and not 1.
        around = [
            s + weights.text * n / (n + half)
            for s, n in zip(around, _spread(counts, reach), strict=True)
        ]
    scores = dict(zip(bins, map(around.__getitem__, bins.values()), strict=True))
    for unit, count in hits.items():
        scores[unit] += _OWN_WEIGHT * weights.text * count / (count + _SATURATION)
    for unit in matches.headed.get(term, ()):
        scores[unit] = max(scores[unit], weights.heading + _MENTION_WEIGHT * scores[unit])
    for weight, units in (
        (weights.speaker, matches.spoken.get(term, ())),
        (weights.file, bins if term in matches.naming else ()),
    ):
        for unit in units if weight else ():
            scores[unit] = weight + _MENTION_WEIGHT * scores[unit]
    return list(scores.values())


def _spread(counts: list[int], reach: int) -> list[int]:
    """`counts` under a triangular window: two running sums, so any reach takes linear time."""
    width = reach + 1
    sums = list(accumulate(accumulate([0] * (width + 1) + counts + [0] * width)))
    return [
        a - 2 * b + c for a, b, c in zip(sums, sums[width:], sums[2 * width : -1], strict=False)
    ]


def _with_replies(scores: dict[int, float], matches: Matches) -> dict[int, float]:
    """Return `scores`, with what follows a matching question raised to nearly its score."""
    text, spans = matches.source.text, matches.spans
    raised = dict(scores)
    for unit in {unit for hits in matches.hits.values() for unit in hits}:
        start, end = spans[unit]
        if any(mark in text[start:end] for mark in _QUESTION_MARKS):
            reply = unit + 1
            while reply in spans and spans[reply][0] - end < _REPLY_CHARACTERS:
                raised[reply] = max(raised[reply], _REPLY_SHARE * scores[unit])
                reply += 1
    return raised
