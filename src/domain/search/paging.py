"""Fitting excerpts to a budget through the packing policy, and going on with a cursor."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from zlib import crc32

from ..base.errors import ArgumentError
from ..base.text import boundaries
from ..cutting.packing.attempt import Attempt, Cut, Finder, Piece
from ..cutting.packing.fitting import Packer
from ..model.budget import Limit, TokenBudget, utf8
from .model import Excerpts

_CURSOR = re.compile(r"(\d{1,12})-([0-9a-f]{4})")


class Cursors:
    """Makes and reads the cursors of one request. Those of another, or a changed file, fail."""

    def __init__(self, *request: object) -> None:
        self._check = f"{crc32(utf8(repr(request))) & 0xFFFF:04x}"

    def at(self, position: int) -> str:
        """The cursor that goes on from `position`."""
        return f"{position}-{self._check}"

    def position(self, cursor: str | None, length: int) -> int:
        """Where `cursor` goes on; 0 for none."""
        if cursor is None:
            return 0
        found = _CURSOR.fullmatch(str(cursor).strip())
        if not found or found[2] != self._check or int(found[1]) >= length:
            raise ArgumentError(
                "that cursor belongs to another request, or the file has changed. "
                "Repeat the request that gave it, with the same options, or start again without it."
            )
        return int(found[1])

    def closing_line(self, position: int) -> str:
        """The line that says how to go on."""
        return f"[more: repeat with --cursor {self.at(position)}]"


def fit_text(
    text: str,
    start: int,
    render: Callable[[int], str],
    good_ends: Finder,
    budget: TokenBudget,
    good_fill: float = 0.5,
) -> Piece:
    """As much of `text` from `start` as fits once it is rendered. It ends well where it can."""
    cuts: Sequence[Cut] = [
        Cut(good_ends, good_fill),
        Cut(partial(boundaries.last_nearby_word, text)),
        Cut(partial(boundaries.last_visible_grapheme, text, anchor=start)),
    ]
    least = min(boundaries.skip_whitespace(text, start) + 1, len(text))
    return fit_or_refuse(Attempt(start, least, len(text), render, cuts), budget)


def fit_or_refuse(attempt: Attempt, budget: TokenBudget) -> Piece:
    """The best piece, or an error that gives a budget which works."""
    packer = Packer(budget)
    whole = attempt._replace(least_end=attempt.stop)  # The last piece needs no closing line.
    if piece := packer.fit(attempt) or packer.fit(whole):
        return piece
    measure = budget.target.measure
    needed = measure.count(attempt.render(attempt.least_end))
    raise ArgumentError(
        "the budget is too small for a citation and one character. "
        f"It needs at least {Limit(measure, needed)}."
    )


def fit_wrapped(
    make: Callable[[TokenBudget], Excerpts],
    budget: TokenBudget,
    wrap: Callable[[Excerpts], str],
    limits: Sequence[Limit],
) -> Excerpts:
    """Call `make` with ever less of `budget`, until what `wrap` makes of it is within `limits`."""
    excerpts, refused = make(budget), 0
    while True:
        wrapped = wrap(excerpts)
        sizes = {limit: limit.measure.count(wrapped) for limit in limits}
        tightest = min(limits, key=lambda limit: (limit.maximum or 0) / sizes[limit])
        share = (tightest.maximum or 0) / sizes[tightest]
        if share >= 1:
            return excerpts
        tokens = max(int(excerpts.tokens * share), refused + 1)
        while tokens < excerpts.tokens:
            with suppress(ArgumentError):  # There is no room for a citation.
                excerpts = make(TokenBudget(Limit(budget.target.measure, tokens), budget.ceilings))
                break
            refused, tokens = tokens, max((tokens + excerpts.tokens) // 2, tokens + 1)
        else:
            needed = Limit(tightest.measure, sizes[tightest])
            raise ArgumentError(f"the budget is too small for JSON. It needs at least {needed}.")
