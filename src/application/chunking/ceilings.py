"""Ceilings in tokens, in the several ways that callers write them."""

from collections.abc import Iterable, Mapping

from ...domain.model.budget import whole_number
from ..ports import TokenizerSpec

TokenCeilings = tuple[tuple[TokenizerSpec | None, int], ...]
"""Pairs of a tokenizer, or `None` for the target's, and a maximum."""

MaxTokens = (
    int
    | str
    | Mapping[TokenizerSpec, int]
    | Mapping[str, int]
    | Iterable[int | str]
    | TokenCeilings
    | None
)
"""`N`, `"NAME=N"`, several of those, or `{NAME: N}`."""


def token_ceilings(given: MaxTokens) -> TokenCeilings:
    """Any of the ways to write `max_tokens`, as pairs."""
    if given is None:
        return ()
    if isinstance(given, Mapping):
        return tuple(map(_token_ceiling, given.items()))
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (_token_ceiling(given),)
    return tuple(map(_token_ceiling, given))


def _token_ceiling(given: object) -> tuple[TokenizerSpec | None, int]:
    if isinstance(given, str):
        name, _, digits = given.rpartition("=")
        given = (name.strip() or None, int(digits) if digits.strip().isdecimal() else given)
    tokenizer, maximum = given if isinstance(given, tuple) and len(given) == 2 else (None, given)
    return tokenizer, whole_number(maximum, "max_tokens", 1)
