"""One prompt section from ranked items."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, partial

from attrs import field, frozen

from ..base.errors import ArgumentError
from ..base.text import boundaries
from ..base.text.fences import close_fence
from ..cutting.packing.attempt import Attempt, Cut
from ..cutting.packing.fitting import Packer, size_within
from ..model.budget import Limit, Measure, TokenBudget, whole_number
from .shares import share_among_items, share_by_need, with_default_weights
from .truncation import BARE_NOTE, truncation_note, with_note

_SEPARATOR = "\n\n"
# An item is not cut to fewer tokens than the first, except that the last room may hold the second.
_USEFUL_CONTENT = 24
_LEAST_CONTENT = 6
# A cut item ends on a line or a word only if that wastes no more than this.
_WASTED_SHARE = 0.02
_WASTED_TOKENS = 3


@frozen
class ContextItem:
    """Something retrieved. A higher score ranks first."""

    source: str
    content: str
    score: float = 0.0
    metadata: Mapping[str, object] = field(factory=dict, hash=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.source, str) or not self.source.strip():
            raise ArgumentError("an item's source must be a name.")
        if not isinstance(self.content, str):
            raise ArgumentError("an item's content must be text.")
        if (
            isinstance(self.score, bool)
            or not hasattr(self.score, "__float__")
            or math.isnan(self.score)
        ):
            raise ArgumentError("an item's score must be a number.")
        if not isinstance(self.metadata, Mapping):
            raise ArgumentError("an item's metadata must be a mapping.")


@frozen
class AssembledContext:
    """A prompt section, and what became of each item."""

    text: str
    tokens: int
    included: list[ContextItem]
    """Every item in `text`, whole or not, in the order in which it stands there."""
    truncated: list[ContextItem]
    """Those of `included` that were cut."""
    dropped: list[ContextItem]
    """Duplicates, blank items, and items that found no room."""


def assemble(
    items: Iterable[ContextItem],
    max_tokens: int,
    measure: Measure,
    weights: Mapping[str, float] | None = None,
) -> AssembledContext:
    """As much of `items` as fits `max_tokens`, in a Markdown section per source.

    Counts do not add up, so shares are only a plan. The packing policy finds the largest plan
    whose finished text fits.
    """
    limit = Limit(measure, whole_number(max_tokens, "max_tokens", 0))
    listed = list(items)
    if not all(isinstance(item, ContextItem) for item in listed):
        raise ArgumentError("items must be ContextItem objects, chunks or passages.")
    ranked = sorted(listed, key=lambda item: -item.score)
    planner = _Planner(ranked, limit, with_default_weights(weights))
    any_plan = Cut(partial(boundaries.last_character, ""))
    best = Packer(TokenBudget(limit)).fit(Attempt(0, 1, planner.total, planner.render, [any_plan]))
    placed = planner.place(best.end if best else 0)
    return AssembledContext(
        text=best.text if best else "",
        tokens=best.sizes[0] if best else 0,
        included=[ranked[rank] for rank in placed],
        truncated=[ranked[rank] for rank in placed if planner.is_cut(rank, placed[rank])],
        dropped=[item for rank, item in enumerate(ranked) if rank not in placed],
    )


class _Planner:
    """Turns a nominal budget into a text. Items are known by their rank."""

    def __init__(
        self, ranked: list[ContextItem], limit: Limit, weights: dict[str, Fraction]
    ) -> None:
        self._ranked = ranked
        self._measure = limit.measure
        self._sources: dict[str, list[int]] = {}
        self._whole: dict[int, str] = {}
        self._needs: dict[int, int] = {}
        self._cut_texts: dict[tuple[int, int], str] = {}
        seen = set()
        for rank, item in enumerate(ranked):
            if item.content and not item.content.isspace() and item.content not in seen:
                seen.add(item.content)
                self._sources.setdefault(item.source, []).append(rank)
                size = size_within(item.content, limit)
                if size is not None:
                    self._whole[rank] = close_fence(item.content)
                self._needs[rank] = 1 + (2 * (limit.maximum or 0) if size is None else size)
        self._weights = {name: weights.get(name, Fraction(1)) for name in self._sources}
        note_size = cache(lambda note: self._measure.count(f"\n{note}"))
        self._least_cuts = {r: note_size(_note(ranked[r])) + _USEFUL_CONTENT for r in self._needs}
        self._least_bare_cut = note_size(BARE_NOTE) + _LEAST_CONTENT
        self.total = sum(self._needs.values())

    def place(self, budget: int) -> dict[int, str]:
        """The text of each item that finds room, in the order of the prompt."""
        needs = {name: sum(map(self._needs.__getitem__, r)) for name, r in self._sources.items()}
        shares = share_by_need(needs, self._weights, budget)
        allowances: dict[int, int] = {}
        spare = 0
        # The best source comes last, to pick up what was too little for any other.
        for name, ranks in reversed(self._sources.items()):
            share = shares[name] + spare
            given = share_among_items(
                [self._needs[r] for r in ranks], [self._least_cuts[r] for r in ranks], share
            )
            allowances.update(zip(ranks, given, strict=True))
            spare = share - sum(given)
        # What is still left goes to the best item without room, if only with a bare note.
        waiting = (rank for rank in self._needs if not allowances[rank])
        if spare >= self._least_bare_cut and (rank := next(waiting, None)) is not None:
            allowances[rank] = spare
        order = [rank for ranks in self._sources.values() for rank in ranks if allowances[rank]]
        return {rank: text for rank in order if (text := self._text(rank, allowances[rank]))}

    def render(self, budget: int) -> str:
        """The prompt section for a nominal budget."""
        parts = []
        source = None
        for rank, text in self.place(budget).items():
            if self._ranked[rank].source != source:
                source = self._ranked[rank].source
                parts.append(f"## {' '.join(source.split())}")
            parts.append(text)
        return _SEPARATOR.join(parts)

    def is_cut(self, rank: int, text: str) -> bool:
        """Whether `text` is less than all of the item."""
        return text is not self._whole.get(rank)

    def _text(self, rank: int, allowance: int) -> str:
        if allowance >= self._needs[rank] and rank in self._whole:
            return self._whole[rank]
        if (rank, allowance) not in self._cut_texts:
            self._cut_texts[rank, allowance] = self._cut(self._ranked[rank], allowance - 1)
        return self._cut_texts[rank, allowance]

    def _cut(self, item: ContextItem, tokens: int) -> str:
        content = item.content
        note = _note(item)
        if self._measure.count(note) + _LEAST_CONTENT > tokens:
            note = BARE_NOTE
        fill = 1 - max(_WASTED_SHARE, _WASTED_TOKENS / max(tokens, 1))
        cuts = [
            Cut(partial(boundaries.last_line, content), fill),
            Cut(partial(boundaries.last_word, content), fill),
            Cut(partial(boundaries.last_grapheme, content, anchor=0)),
        ]
        first = boundaries.grapheme_end(content, 0, len(content))
        stop = boundaries.last_grapheme(content, 0, len(content) - 1, anchor=0)
        if stop is None:
            return ""

        def render(end: int) -> str:
            return with_note(content, note, boundaries.outside_number(content, end))

        attempt = Attempt(0, first, stop, render, cuts)
        piece = Packer(TokenBudget(Limit(self._measure, tokens))).fit(attempt)
        return piece.text if piece else ""


def _note(item: ContextItem) -> str:
    return truncation_note(item.source, item.metadata)
