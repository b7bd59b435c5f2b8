"""Sharing a budget between sources, and a source's share between its items."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

from ..base.errors import ArgumentError
from ..model.budget import whole_number
from .truncation import ITEM_SHARE

DEFAULT_WEIGHTS: Mapping[str, float] = MappingProxyType(
    {"memories": 1, "code": 2, "experiences": 3, "values": 1, "commits": 2}
)


def distribute_budget(
    context_types: Iterable[str], max_tokens: int, *, weights: Mapping[str, float] | None = None
) -> dict[str, int]:
    """Each type's share of `max_tokens` by weight, rounded down.

    `weights` adds types of your own, or changes the weight of a built-in one.
    """
    whole_number(max_tokens, "max_tokens", 0)
    known = with_default_weights(weights)
    types = list(dict.fromkeys(context_types))
    if unknown := [name for name in types if name not in known]:
        raise ArgumentError(
            f"Invalid context types: {', '.join(map(repr, unknown))}. "
            f"Use {', '.join(known)}, or give them weights."
        )
    return _shares({name: known[name] for name in types}, max_tokens)


def with_default_weights(weights: Mapping[str, float] | None) -> dict[str, Fraction]:
    """All weights, as the exact decimals that were written, so that shares round predictably."""
    if not isinstance(weights, Mapping | None):
        raise ArgumentError(
            f"weights must map a source to a number, not be a {type(weights).__name__}."
        )
    merged = {**DEFAULT_WEIGHTS, **(weights or {})}
    for name, weight in merged.items():
        if (
            isinstance(weight, bool)
            or not isinstance(weight, int | float)
            or not 0 < weight < math.inf
        ):
            raise ArgumentError(
                f"the weight of {name!r} must be a positive number, not {weight!r}."
            )
    return {name: Fraction(str(weight)) for name, weight in merged.items()}


def share_by_need(
    needs: Mapping[str, int], weights: Mapping[str, Fraction], budget: int
) -> dict[str, int]:
    """Share `budget` by weight, and give what one source does not need to the others."""
    shares = {}
    total_weight = sum(weights[name] for name in needs)
    for name in sorted(needs, key=lambda name: needs[name] / weights[name]):
        shares[name] = min(needs[name], budget * weights[name] // total_weight)
        budget -= shares[name]
        total_weight -= weights[name]
    return shares


def share_among_items(needs: Sequence[int], least_cuts: Sequence[int], budget: int) -> list[int]:
    """Return each item's part of `budget`, best first. Caps hold until all have had a turn.

    No item is cut to less than its least cut: it is left out instead.
    """
    cap = budget // ITEM_SHARE
    allowances = []
    for need, least_cut in zip(needs, least_cuts, strict=True):
        allowance = min(need, max(cap, least_cut), budget)
        allowances.append(allowance if allowance >= min(need, least_cut) else 0)
        budget -= allowances[-1]
    for index, need in enumerate(needs):
        if allowances[index]:
            lift = min(need - allowances[index], budget)
            allowances[index] += lift
            budget -= lift
    return allowances


def _shares(weights: Mapping[str, Fraction], budget: int) -> dict[str, int]:
    total = sum(weights.values())
    return {name: budget * weight // total for name, weight in weights.items()}
