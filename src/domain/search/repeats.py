"""Telling when a unit says what another already says, word for word or in a copy of its file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from .matching import Matches
from .model import SourceText

Unit = tuple[int, int]
"""The index of a source, and of a unit in it."""

# A shorter unit, such as "Yes.", means something else each time.
_SHORTEST_REPEAT = 40
_RUN_WORDS = 3
_LEAST_WORDS = 10
_UNITS_AROUND = 3
_LEAST_SHARED = 0.5
# Files of different dates may be filled-in copies of one form, so they must share more.
_LEAST_SHARED_ACROSS_DATES = 0.9
_PLACES_SAMPLED = 24
_SAMPLE_WORDS = 4


class Repeats:
    """Remembers the units that were taken, and the words in and around them."""

    def __init__(self, found: Sequence[Matches]) -> None:
        self._found = found
        self._texts: dict[object, list[Unit]] = {}
        self._runs: dict[tuple[str, ...], Unit] = {}
        self._known: set[Unit] = set()
        self._are_copies = cache(lambda a, b: _are_copies(found[a].source, found[b].source))

    def originals(self, unit: Unit) -> list[Unit]:
        """The units to print in place of `unit`: those that it repeats, or else itself."""
        matches = self._found[unit[0]]
        start, end = matches.spans[unit[1]]
        key = (
            " ".join(matches.source.text[start:end].casefold().split()),
            matches.source.table_header(start),
        )
        if end - start >= _SHORTEST_REPEAT and key in self._texts:
            return self._texts[key]
        self._texts[key] = originals = self._in_a_copy(unit) or [unit]
        for number, index in originals if len(self._found) > 1 else ():
            self._remember(number, range(index - _UNITS_AROUND, index + _UNITS_AROUND + 1))
        return originals

    def _remember(self, number: int, indexes: range) -> None:
        for index in indexes:
            if index in self._found[number].spans and (number, index) not in self._known:
                self._known.add((number, index))
                for run in _runs(self._found[number].source, index, 0):
                    self._runs.setdefault(run, (number, index))

    def _in_a_copy(self, unit: Unit) -> list[Unit]:
        runs = list(_runs(self._found[unit[0]].source, unit[1], _LEAST_WORDS))
        holders = [holder for holder in map(self._runs.get, runs) if holder]
        if not holders or len(holders) < _LEAST_SHARED * len(runs):
            return []
        counts = Counter(holders)
        (number, best), most = counts.most_common(1)[0]
        near = sorted(i for n, i in counts if n == number and abs(i - best) <= _UNITS_AROUND)
        if (
            number == unit[0]
            or sum(counts[number, index] for index in near) < _LEAST_SHARED * len(runs)
            or not self._are_copies(*sorted([unit[0], number]))
            or self._adds_to(unit, number, near)
        ):
            return []
        return [(number, index) for index in near if 2 * counts[number, index] >= most]

    def _adds_to(self, unit: Unit, number: int, indexes: Sequence[int]) -> bool:
        """Whether the copy differs in what matters: a number, or a word that was asked for."""
        ours, theirs = self._found[unit[0]], self._found[number]
        around = range(max(indexes[0] - 1, 0), min(indexes[-1] + 2, len(theirs.source.units)))
        words = {word for index in around for word in _words(theirs.source, index)}
        if any(word.isdigit() for word in set(_words(ours.source, unit[1])) - words):
            return ours.source.summary.format == theirs.source.summary.format
        return any(
            unit[1] in hits and term.is_telling and term not in theirs.hits
            for term, hits in ours.hits.items()
        )


def _words(source: SourceText, index: int) -> list[str]:
    starts = source.term_starts
    return source.terms[
        starts[index] : starts[index + 1] if index + 1 < len(starts) else None
    ].split()


def _runs(source: SourceText, index: int, least_words: int) -> Iterator[tuple[str, ...]]:
    """The runs of words that start in a unit. A short unit borrows some from what follows."""
    count = max(len(_words(source, index)), least_words) + _RUN_WORDS - 1
    start = source.term_starts[index]
    words = source.terms[start : start + 66 * count].split(maxsplit=count)[:count]
    return zip(*(words[n:] for n in range(_RUN_WORDS)), strict=False)


def _are_copies(one: SourceText, other: SourceText) -> bool:
    """Whether most of the shorter stands in the longer."""
    dates = one.summary.date, other.summary.date
    least = _LEAST_SHARED_ACROSS_DATES if all(dates) and len(set(dates)) > 1 else _LEAST_SHARED
    short, long = sorted([one.terms, other.terms], key=len)
    starts = (len(short) * n // _PLACES_SAMPLED for n in range(_PLACES_SAMPLED))
    samples = [" ".join(short[at : at + 200].split(" ")[1 : _SAMPLE_WORDS + 1]) for at in starts]
    return sum(sample in long for sample in samples) >= least * len(samples)
