"""Which files are worth scoring, and whether any is: judged from the index alone."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from .query import Query, Term
from .stretches import STRETCH_BITS

# Of two files with a stretch as good, the one that has more of them comes first.
_BREADTH_WEIGHT = 0.05
_OLDEST_WEIGHT = 0.5
_FILES_TO_HALVE = 4
_LARGE_ARCHIVE = 200  # In stretches.
# The share of a wording's weight that one stretch must hold: as a rule, and if a word is absent.
_LEAST_TOGETHER = 0.35
_LEAST_WITH_A_GAP = 0.6


class Holders(NamedTuple):
    """Where the index has one term."""

    stretches: int
    """How many have it in their text."""
    text: Sequence[int]
    """Those stretches; none for a term that is too common to rank by."""
    files: Collection[int]
    """The files that have it in their path, title or date."""

    @property
    def is_ranked(self) -> bool:
        """Whether `text` has all of its stretches."""
        return len(self.text) >= self.stretches


class Evidence(NamedTuple):
    """What the index knows of a query's terms."""

    holders: Mapping[Term, Holders]
    sizes: Mapping[int, int]
    """How many stretches each file has, by its number."""
    total: int
    """Their sum."""

    def rarity(self, stretches: float) -> float:
        """Return the weight of a term that is in so many `stretches`: the fewer, the higher."""
        return math.log(1 + self.total / max(stretches, 0.5))

    def file_share(self, term: Term) -> float:
        """How much of the archive is in the files that `term` names."""
        return sum(self.sizes[file] for file in self.holders[term].files) / self.total


def file_scores(query: Query, evidence: Evidence) -> dict[int, float]:
    """Score each file by its best stretch. Each wording counts alike."""
    scores: dict[int, float] = defaultdict(float)
    for wording in query.wordings:
        own = _stretch_scores(wording, evidence)
        best = max(own.values(), default=1)
        for stretch, score in own.items():
            scores[stretch] += score / best
    bests: dict[int, float] = {}
    totals: dict[int, float] = {}
    for stretch in sorted(scores):  # In order, so that a sum does not depend on the files' numbers.
        file, score = stretch >> STRETCH_BITS, scores[stretch]
        totals[file] = totals.get(file, 0) + score
        if score > bests.get(file, 0):
            bests[file] = score
    return {
        file: best * (1 + _BREADTH_WEIGHT * math.log(totals[file] / best))
        for file, best in bests.items()
    }


def recency(dates: Mapping[int, str | None], scores: Mapping[int, float]) -> dict[int, float]:
    """A factor for each file's score: 1 for the newest that match well, and less for older ones."""
    least = max(scores.values(), default=0) * _OLDEST_WEIGHT
    good = sorted({dates[file] or "" for file, score in scores.items() if score >= least})
    newer = {date: len(good) - 1 - index for index, date in enumerate(good)}
    halving = min(_FILES_TO_HALVE, max(len(good) - 1, 1) / 2)
    ages = {file: newer.get(dates[file] or "", len(good)) / halving for file in scores}
    return {file: _OLDEST_WEIGHT + (1 - _OLDEST_WEIGHT) / 2**age for file, age in ages.items()}


def is_weak(wording: Sequence[Term], evidence: Evidence, absent: Mapping[str, object]) -> bool:
    """Whether too little of what a wording is about stands together anywhere.

    `absent` has the words that occur nowhere. In a short text that is true of most words, so
    there half of them must be missing.
    """
    telling = [term for term in wording if term.is_telling]
    if evidence.total < _LARGE_ARCHIVE:
        return 2 * sum(not term.forms for term in telling) >= len(telling) > 0
    weights, anywhere, together = 0.0, 0.0, defaultdict[int, float](float)
    for term in telling:
        holders = evidence.holders[term]
        weight = evidence.rarity(holders.stretches)
        weights += weight
        if holders.files or not holders.is_ranked:
            anywhere += weight
            continue
        for stretch in holders.text:
            together[stretch] += weight
    least = _LEAST_WITH_A_GAP if any(term.word in absent for term in telling) else _LEAST_TOGETHER
    return anywhere + max(together.values(), default=0) < least * weights


def _stretch_scores(wording: Sequence[Term], evidence: Evidence) -> dict[int, float]:
    """Score each stretch by its terms. A term counts once: as its file's name, or as text."""
    scores: dict[int, float] = defaultdict(float)
    named: dict[int, float] = defaultdict(float)
    for term in wording:
        holders = evidence.holders[term]
        weight = term.weight * evidence.rarity(holders.stretches)
        for stretch in holders.text:
            scores[stretch] += 0 if stretch >> STRETCH_BITS in holders.files else weight
        weight = evidence.rarity(evidence.file_share(term) * evidence.total)
        for file in holders.files:
            named[file] += term.weight * weight
            scores.setdefault(file << STRETCH_BITS, 0)
    return {n: score + named.get(n >> STRETCH_BITS, 0) for n, score in scores.items()}
