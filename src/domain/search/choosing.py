"""Taking the best units while they fit, and joining neighbours into passages."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from ..base.text import boundaries
from ..base.wording import counted
from ..cutting.packing.attempt import Attempt, Cut
from ..model.budget import TokenBudget
from ..model.structure import last_between
from .matching import Matches
from .model import Excerpts, Passage, Span
from .paging import fit_or_refuse
from .picking import Candidate, Pick, picks_in_order

# In characters: a gap that costs little more than a second citation is filled.
_WIDEST_GAP = 150
_MOST_CHARACTERS_PER_TOKEN = 8
_TOKENS_PER_COPY_CITED = 60
_LEAST_TOKENS_FOR_CLOSING = 50


class OtherFiles(NamedTuple):
    """The files that match, so that a closing line can count those that are not printed."""

    locations: Set[str] = frozenset()
    is_sure: bool = True
    """False if a filter or a phrase may rule out some that were not read."""

    def closing_line(self, printed: Sequence[Passage]) -> str:
        """Return the line to print under those passages, or nothing if no file is left."""
        count = len(self.locations - {passage.source for passage in printed})
        verb = "may match" if not self.is_sure else "matches" if count == 1 else "match"
        return f"[{counted(count, 'more file')} {verb}]" if count else ""


class _Block(NamedTuple):
    """Words that are printed once, under a citation for each place where they stand."""

    citations: list[str]
    body: str
    passages: list[Passage]


_NO_OTHERS = OtherFiles()


def choose(
    candidates: Sequence[Candidate],
    budget: TokenBudget,
    per_file: int | None = None,
    opening: str = "",
    others: OtherFiles = _NO_OTHERS,
) -> Excerpts:
    """Return the best passages that fit, the best first, under the line `opening` if given."""
    max_tokens = budget.target.maximum or 0
    chooser = _Chooser(candidates, max_tokens, per_file)

    def passages_of(blocks: Sequence[_Block]) -> list[Passage]:
        return [passage for block in blocks for passage in block.passages]

    def render(position: int) -> str:
        blocks = chooser.blocks(position)
        parts = [opening, *("\n".join([*block.citations, block.body]) for block in blocks)]
        if max_tokens >= _LEAST_TOKENS_FOR_CLOSING:
            parts.append(others.closing_line(passages_of(blocks)))
        return "\n\n".join(filter(None, parts))

    cuts = [
        Cut(partial(last_between, chooser.ends)),
        Cut(partial(boundaries.last_sentence, chooser.best_text)),
        Cut(partial(_within, boundaries.last_word, chooser.best_text)),
        Cut(partial(_within, boundaries.last_character, chooser.best_text)),
    ]
    piece = fit_or_refuse(Attempt(0, 1, chooser.ends[-1], render, cuts), budget)
    return Excerpts(piece.text, piece.sizes[0], passages_of(chooser.blocks(piece.end)))


def _within(find: boundaries.TextFinder, text: str, low: int, high: int) -> int | None:
    return find(text, low, min(high, len(text)))


def _stays_with_phrase(matches: Matches, before: int, unit: int) -> bool:
    """Whether the units `before` and `unit` are in one turn, or in one quoted phrase.

    Each turn is a passage, and each passage must hold the phrase, so other turns stay out.
    """
    source = matches.source
    said = source.said_between(matches.spans[before][0], matches.spans[unit][1])
    is_one_turn = len({source.said[index].speaker for index in said}) < 2
    return is_one_turn or any(before in units and unit in units for units in matches.phrases)


class _Chooser:
    """Prints the picks up to a position, which counts their characters from the best on."""

    def __init__(
        self, candidates: Sequence[Candidate], max_tokens: int, per_file: int | None
    ) -> None:
        self._candidates = candidates
        self._most_copies = max(max_tokens // _TOKENS_PER_COPY_CITED, 2)
        self._fills_gaps = per_file is None
        self._groups: list[list[Pick]] = []
        lengths, room = [], max_tokens * _MOST_CHARACTERS_PER_TOKEN
        for group in picks_in_order(candidates, per_file):
            start, end = self._span(group[0])
            self._groups.append(group[: self._most_copies])
            lengths.append(end - start)
            if (room := room - lengths[-1]) < 0:
                break
        self.ends = list(accumulate(lengths))
        best = self._groups[0][0]
        self.best_text = candidates[best.candidate].matches.source.text[slice(*self._span(best))]
        self._printed = cache(self._print)

    def blocks(self, position: int) -> list[_Block]:
        """Return each run of neighbouring picks. Runs are merged only if their words are equal."""
        if position < self.ends[0]:
            best = self._groups[0][0]
            start = self._span(best)[0]
            block = self._printed(best.candidate, (start, start + position))
            return [block] if block else []
        ranks: dict[tuple[int, int], int] = {}
        for rank, group in enumerate(self._groups[: bisect_left(self.ends, position) + 1]):
            for pick in group:
                for unit in pick.units:
                    ranks.setdefault((pick.candidate, unit), rank)
        by_words: dict[str, _Block] = {}
        for rank, number, units in sorted(self._runs(ranks)):
            candidate = self._candidates[number]
            is_wanted = rank == 0 or candidate.has_match(units)
            if is_wanted and (block := self._printed(number, candidate.span(units))):
                merged = by_words.setdefault(
                    " ".join(block.body.split()), _Block([], block.body, [])
                )
                if len(merged.citations) < self._most_copies:
                    merged.citations.extend(block.citations)
                    merged.passages.extend(block.passages)
        return list(by_words.values())

    def _runs(self, ranks: dict[tuple[int, int], int]) -> Iterator[tuple[int, int, list[int]]]:
        """Yield the best rank, the candidate and the units of each run of neighbours."""
        runs: list[tuple[int, list[int]]] = []
        for number, unit in sorted(ranks):
            last_number, last_units = runs[-1] if runs else (None, [])
            if number == last_number and self._joins(number, last_units[-1], unit):
                last_units.append(unit)
            else:
                runs.append((number, [unit]))
        for number, units in runs:
            yield min(ranks[number, unit] for unit in units), number, units

    def _joins(self, number: int, before: int, unit: int) -> bool:
        matches = self._candidates[number].matches
        spans, units, between = matches.spans, matches.source.units, range(before + 1, unit)
        if spans[unit][0] - spans[before][1] > _WIDEST_GAP or (between and not self._fills_gaps):
            return False
        if matches.phrases and not _stays_with_phrase(matches, before, unit):
            return False
        # Nothing that a filter left out may come back in.
        are_uncut = (spans[before][1], spans[unit][0]) == (units[before][1], units[unit][0])
        return are_uncut and all(spans.get(n) == units[n] for n in between)

    def _span(self, pick: Pick) -> Span:
        return self._candidates[pick.candidate].span(pick.units)

    def _print(self, number: int, span: Span) -> _Block | None:
        printer = self._candidates[number].printer
        if not (passages := printer.passages(span)):
            return None
        citation, _, body = printer.cited(span, passages).partition("\n")
        return _Block([citation], body, passages)
