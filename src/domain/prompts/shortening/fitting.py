"""Fits a text or JSON to a number of tokens."""

import json
from functools import partial

from ...base.errors import ArgumentError
from ...base.text import boundaries
from ...cutting.packing.attempt import Attempt, Cut
from ...cutting.packing.fitting import Packer
from ...model.budget import Limit, Measure, TokenBudget, whole_number
from ...model.structure import last_between
from ..truncation import truncate
from .json_values import JsonShortener, parsed_json
from .lines import LineShortener

# A line is cut short only if the text would otherwise fill less than this of the budget.
_FILL_WITH_WHOLE_LINES = 0.85
_ANYWHERE = Cut(partial(boundaries.last_character, ""))


def shorten(text: str, max_tokens: int, measure: Measure, query: str | None = None) -> str:
    """Return `text` if it fits, and else its most telling parts, with a note at each gap.

    JSON stays valid JSON of the same type.
    """
    budget = TokenBudget(Limit(measure, whole_number(max_tokens, "max_tokens", 0)))
    if Packer(budget).fit_whole(text):
        return text
    if (value := parsed_json(text)) is not None:
        return _shortened_json(value, budget, query)
    lines = LineShortener(text, query, max_tokens)
    cuts = [Cut(partial(last_between, lines.sizes), _FILL_WITH_WHOLE_LINES), _ANYWHERE]
    piece = Packer(budget).fit(Attempt(0, 1, lines.sizes[-1], lines.render, cuts))
    return piece.text if piece else truncate(text, max_tokens, measure)


def _shortened_json(value: object, budget: TokenBudget, query: str | None) -> str:
    shortener = JsonShortener(value, query, budget.target.maximum or 0)
    if piece := Packer(budget).fit(Attempt(0, 1, shortener.size, shortener.render, [_ANYWHERE])):
        return piece.text
    empty = json.dumps(type(value)())
    if not budget.target.admits(least := budget.target.measure.count(empty)):
        raise ArgumentError(f"no JSON is that short. It needs at least {least} tokens.")
    return empty
