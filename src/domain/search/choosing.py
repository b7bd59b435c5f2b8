"""Taking the best units while they fit, and joining neighbours into passages."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from ..base.text import boundaries
from ..cutting.packing.attempt import Attempt, Cut
from ..model.budget import TokenBudget
from ..model.structure import last_between
from .matching import Matches
from .model import Excerpts, Passage, Span
from .paging import fit_or_refuse
from .printing import Printer
from .repeats import Repeats

# A unit far below the best is not worth its tokens, however large the budget.
_LEAST_SHARE_OF_BEST = 0.3
# In characters: a gap that costs little more than a second citation is filled.
_WIDEST_GAP = 150
_MOST_CHARACTERS_PER_TOKEN = 8


class Candidate(NamedTuple):
    """A source in which the query matched."""

    printer: Printer
    matches: Matches
    scores: dict[int, float]


class _Pick(NamedTuple):
    candidate: int
    units: range


def choose(candidates: Sequence[Candidate], budget: TokenBudget, opening: str = "") -> Excerpts:
    """The best passages that fit, the best first, under the line `opening` if there is one."""
    chooser = _Chooser(candidates, (budget.target.maximum or 0) * _MOST_CHARACTERS_PER_TOKEN)

    def render(position: int) -> str:
        return "\n\n".join(filter(None, [opening, *(t for t, _ in chooser.stretches(position))]))

    cuts = [
        Cut(partial(last_between, chooser.ends)),
        Cut(partial(boundaries.last_sentence, chooser.best_text)),
        Cut(partial(_within, boundaries.last_word, chooser.best_text)),
        Cut(partial(_within, boundaries.last_character, chooser.best_text)),
    ]
    piece = fit_or_refuse(Attempt(0, 1, chooser.ends[-1], render, cuts), budget)
    passages = [passage for _, found in chooser.stretches(piece.end) for passage in found]
    return Excerpts(piece.text, piece.sizes[0], passages)


def _within(find: boundaries.TextFinder, text: str, low: int, high: int) -> int | None:
    return find(text, low, min(high, len(text)))


def _stays_with_phrase(matches: Matches, before: int, unit: int) -> bool:
    """Each turn is a passage, and each passage must hold the phrase, so other turns stay out."""
    source = matches.source
    said = source.said_between(matches.spans[before][0], matches.spans[unit][1])
    is_one_turn = len({source.said[index].speaker for index in said}) < 2
    return is_one_turn or any(before in units and unit in units for units in matches.phrases)


class _Chooser:
    """Its positions count the characters of the picks, laid end to end from the best."""

    def __init__(self, candidates: Sequence[Candidate], most_characters: int) -> None:
        self._candidates = candidates
        self._repeats: set[tuple[int, int]] = set()
        self._picks = list(self._best_first(most_characters))
        spans = [self._span(pick.candidate, pick.units) for pick in self._picks]
        self.ends = list(accumulate(end - start for start, end in spans))
        first = candidates[self._picks[0].candidate].printer.source.text
        self.best_text = first[spans[0][0] : spans[0][1]]
        self._printed = cache(self._print)

    def stretches(self, position: int) -> list[tuple[str, list[Passage]]]:
        """Each run of neighbouring picks up to `position`, printed."""
        if position < self.ends[0]:
            best = self._picks[0]
            start = self._span(best.candidate, best.units)[0]
            return [self._printed(best.candidate, (start, start + position))]
        ranks: dict[tuple[int, int], int] = {}
        for rank, pick in enumerate(self._picks[: bisect_left(self.ends, position) + 1]):
            for unit in pick.units:
                ranks.setdefault((pick.candidate, unit), rank)
        printed: dict[object, tuple[str, list[Passage]]] = {}
        for rank, candidate, units in sorted(self._runs(ranks)):
            if rank == 0 or self._has_match(candidate, units):
                text, passages = self._printed(candidate, self._span(candidate, units))
                printed.setdefault(text.partition("\n")[2], (text, passages))
        return list(printed.values())

    def _best_first(self, most_characters: int) -> Iterator[_Pick]:
        """Quoted phrases, and then units by score."""
        found = self._candidates
        phrases = [
            (-c.scores[units[0]], n, units[0], units[-1])
            for n, c in enumerate(found)
            for units in c.matches.phrases
        ]
        floor = _LEAST_SHARE_OF_BEST * max(max(c.scores.values()) for c in found)
        good = [
            (-s, n, u, u) for n, c in enumerate(found) for u, s in c.scores.items() if s >= floor
        ]
        # The first pick must hold a word of the query, since a small budget may take no other.
        good.sort()
        lead = next((pick for pick in good if self._has_match(pick[1], [pick[2]])), good[0])
        repeats, taken = Repeats([c.matches for c in found]), set[tuple[int, int]]()
        for _, candidate, first, last in [*(sorted(phrases) or [lead]), *good]:
            originals = repeats.originals((candidate, first))
            if originals == [(candidate, first)]:
                picks = [_Pick(candidate, range(first, last + 1))]
            else:
                self._repeats.add((candidate, first))
                picks = [_Pick(n, range(u, u + 1)) for n, u in originals if (n, u) not in taken]
            for pick in picks:
                yield pick
                taken.update((pick.candidate, unit) for unit in pick.units)
                start, end = self._span(*pick)
                most_characters -= end - start
            if most_characters < 0:
                return

    def _runs(self, ranks: dict[tuple[int, int], int]) -> Iterator[tuple[int, int, list[int]]]:
        """The best rank, the source and the units of each run."""
        run: list[tuple[int, int]] = []
        for pick in [*sorted(ranks), (-1, -1)]:
            if run and not (pick[0] == run[-1][0] and self._joins(pick[0], run[-1][1], pick[1])):
                yield min(map(ranks.__getitem__, run)), run[0][0], [unit for _, unit in run]
                run = []
            run.append(pick)

    def _joins(self, candidate: int, before: int, unit: int) -> bool:
        matches = self._candidates[candidate].matches
        spans, units = matches.spans, matches.source.units
        if spans[unit][0] - spans[before][1] > _WIDEST_GAP:
            return False
        if matches.phrases and not _stays_with_phrase(matches, before, unit):
            return False
        # Nothing that a filter left out, or that is printed elsewhere, may come back in.
        between = range(before + 1, unit)
        return (spans[before][1], spans[unit][0]) == (units[before][1], units[unit][0]) and all(
            spans.get(n) == units[n] and (candidate, n) not in self._repeats for n in between
        )

    def _has_match(self, candidate: int, units: Sequence[int]) -> bool:
        matches = self._candidates[candidate].matches
        if matches.phrases:
            return any(units[0] <= found[0] and found[-1] <= units[-1] for found in matches.phrases)
        return not matches.anchors.isdisjoint(units)

    def _span(self, candidate: int, units: Sequence[int]) -> Span:
        spans = self._candidates[candidate].matches.spans
        return spans[units[0]][0], spans[units[-1]][1]

    def _print(self, candidate: int, span: Span) -> tuple[str, list[Passage]]:
        printer = self._candidates[candidate].printer
        passages = printer.passages(span)
        return printer.cited(span, passages) if passages else "", passages
