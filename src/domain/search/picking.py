"""The order in which a search takes units: quoted phrases, and then the best scores."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .matching import Matches
from .model import Span
from .printing import Printer

# A unit far below the best is not worth its tokens, however large the budget.
_LEAST_SHARE_OF_BEST = 0.3
# In characters. A shorter unit, such as "Yes.", means something else each time.
_SHORTEST_REPEAT = 40
_REPEAT_SHARE = 0.7


class Candidate(NamedTuple):
    """A source in which the query matched."""

    printer: Printer
    matches: Matches
    scores: dict[int, float]

    def span(self, units: Sequence[int]) -> Span:
        """Return the stretch of text from the first of `units` to the last."""
        return self.matches.spans[units[0]][0], self.matches.spans[units[-1]][1]

    def words(self, units: Sequence[int]) -> str:
        """Return the text of `units`, with single spaces."""
        return " ".join(self.matches.source.text[slice(*self.span(units))].split())

    def has_match(self, units: Sequence[int]) -> bool:
        """Whether `units` hold a whole phrase or, if none was quoted, a word of the query."""
        if phrases := self.matches.phrases:
            return any(units[0] <= found[0] and found[-1] <= units[-1] for found in phrases)
        return not self.matches.anchors.isdisjoint(units)


class Pick(NamedTuple):
    """Units in a row, in the candidate at that index."""

    score: float
    candidate: int
    units: range


def picks_in_order(candidates: Sequence[Candidate], per_file: int | None) -> Iterator[list[Pick]]:
    """Yield the picks from the best. Those with the same score and words come as one group."""
    floor = _LEAST_SHARE_OF_BEST * max(max(c.scores.values()) for c in candidates)
    phrases, good = [], []
    for number, (_, matches, scores) in enumerate(candidates):
        phrases += [Pick(scores[units[0]], number, units) for units in matches.phrases]
        good += [Pick(s, number, range(u, u + 1)) for u, s in scores.items() if s >= floor]
    phrases.sort(key=_best_first)
    good.sort(key=_best_first)
    matching = (pick for pick in good if candidates[pick.candidate].has_match(pick.units))
    if per_file:
        picks = _in_rounds(phrases or list(matching) or good, per_file)
    else:
        # The first must hold a word of the query, since a small budget may take no other.
        lead = next(matching, good[0])
        rest = sorted(_repeats_lowered(good, candidates), key=_best_first)
        first = phrases or [
            pick for pick in rest if (pick.score, pick.units) == (lead.score, lead.units)
        ]
        picks = list(dict.fromkeys([*(first or [lead]), *rest]))
    groups = groupby(picks, lambda pick: (pick.score, candidates[pick.candidate].words(pick.units)))
    return (list(group) for _, group in groups)


def _best_first(pick: Pick) -> tuple[float, int, int]:
    return -pick.score, pick.units[0], pick.candidate


def _repeats_lowered(picks: Sequence[Pick], candidates: Sequence[Candidate]) -> Iterator[Pick]:
    """Lower the score of a pick that repeats a better one word for word, so news comes first.

    An exact twin keeps its score, since it costs only a citation.
    """
    firsts: dict[str, tuple[float, str | None]] = {}
    for pick in picks:
        candidate = candidates[pick.candidate]
        words = candidate.words(pick.units)
        standing = pick.score, candidate.matches.source.speaker_at(candidate.span(pick.units))
        is_repeat = (
            len(words) >= _SHORTEST_REPEAT and firsts.setdefault(words, standing) != standing
        )
        yield pick._replace(score=pick.score * _REPEAT_SHARE) if is_repeat else pick


def _in_rounds(picks: Sequence[Pick], rounds: int) -> list[Pick]:
    """Return each file's best pick, then each file's second best, and so on."""
    by_file: dict[int, list[Pick]] = {}
    for pick in picks:
        by_file.setdefault(pick.candidate, []).append(pick)
    numbered = [pair for own in by_file.values() for pair in enumerate(own[:rounds])]
    return [pick for _, pick in sorted(numbered, key=lambda pair: (pair[0], _best_first(pair[1])))]
