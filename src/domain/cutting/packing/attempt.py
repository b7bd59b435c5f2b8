"""What a material asks of the packing policy, and what it gets back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

Finder = Callable[[int, int], int | None]
"""Given `low` and `high`, the last cut of one kind with `low < cut <= high`."""


class Cut(NamedTuple):
    """A kind of place to end, such as a paragraph's end."""

    find: Finder
    fill: float = 0.0
    """How full a piece must be for this cut to win over a later, weaker one."""
    trusts_estimate: bool = False
    """Whether one that an estimate finds is taken without proof that no later one fits."""


class Scale(NamedTuple):
    """The sizes of an attempt's pieces, where they are known without counting each."""

    reach: Callable[[int], int | None]
    """About the furthest end within so many tokens, if it can tell."""
    size: Callable[[int], int]
    """Exactly the tokens of the piece that ends at a position."""


class Attempt(NamedTuple):
    """One way to take a piece that goes on from `start`."""

    start: int
    least_end: int
    """The shortest piece worth having. It is taken if it fits and no cut is found."""
    stop: int
    """The longest piece. It is taken if it fits."""
    render: Callable[[int], str]
    """The final text of the piece that ends at a position."""
    cuts: Sequence[Cut] = ()
    """The kinds of cut, best first."""
    past_target: bool = False
    """Whether only the ceilings bind."""
    scale: Scale | None = None


class Piece(NamedTuple):
    """A final text that has been measured."""

    end: int
    text: str
    sizes: Sequence[int]
    """The text's sizes, in the order of the budget's measures."""
    fullness: float
    """The largest share that it takes of any limit. It fits if that is at most 1."""
