"""The one packing loop: it takes piece after piece of some material until none is left."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol

from ...base.errors import ArgumentError
from ...model.budget import TokenBudget
from ...model.chunk import Chunk
from ...model.cut_kind import CutKind
from .attempt import Attempt, Piece
from .fitting import Packer

_TRIAL_CHUNKS = 10_000


class Packed(NamedTuple):
    """A chunk, with the final text that stands for it and the sizes of that text."""

    chunk: Chunk
    text: str
    sizes: Sequence[int]
    cut_after: Callable[[Chunk], CutKind | None]
    """Says where the chunk was cut from the next. It is asked only if an index is written."""


Offer = tuple[Attempt, Callable[[Piece], Chunk]]
"""An attempt, and how to make the chunk if it succeeds."""


class Material(Protocol):
    """Something to pack."""

    def offers(self, previous: Chunk | None) -> Iterable[Offer]:
        """Ways to take the next chunk, best first; none when all is taken.

        The last one asks for a single character, so its failure proves the budget too small.
        """

    def cut_after(self, chunk: Chunk) -> CutKind | None:
        """Where `chunk` was cut from the next. `None` for the last."""


def pack(material: Material, budget: TokenBudget) -> Iterator[Packed]:
    """All of `material`, as chunks that fit `budget`."""
    try:
        yield from _take_all(material, budget)
    except _NoRoomError as error:
        least = _least_budget(material, error.needed)
        raised = [new for old, new in zip(budget.limits, least.limits, strict=True) if new != old]
        raise ArgumentError(
            "the budget is too small for a chunk's envelope and one character. "
            f"It needs at least {' and '.join(map(str, dict.fromkeys(raised)))}."
        ) from None


class _NoRoomError(Exception):
    def __init__(self, needed: TokenBudget) -> None:
        self.needed = needed


def _take_all(material: Material, budget: TokenBudget) -> Iterator[Packed]:
    packer = Packer(budget)
    chunk = None
    while True:
        attempt = None
        for attempt, finish in material.offers(chunk):
            if piece := packer.fit(attempt):
                chunk = finish(piece)
                yield Packed(chunk, piece.text, piece.sizes, material.cut_after)
                break
        else:
            if attempt is None:
                return
            smallest = attempt.render(attempt.least_end)
            raise _NoRoomError(budget.raised_to({m: m.count(smallest) for m in budget.measures}))


def _least_budget(material: Material, budget: TokenBudget) -> TokenBudget:
    """Raise `budget` until a trial gets through, since envelopes and characters differ in size."""
    while True:
        try:
            for _ in islice(_take_all(material, budget), _TRIAL_CHUNKS):
                pass
        except _NoRoomError as error:
            budget = error.needed
        else:
            return budget
