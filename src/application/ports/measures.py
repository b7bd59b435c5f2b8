"""Tokenizers as measures for a budget."""

from attrs import evolve

from ...domain.base.errors import ArgumentError
from ...domain.model.budget import PLAIN_MEASURES, Measure, by_name
from .tokenizing import KnowsLength, KnowsTokenEnds, Tokenizers, TokenizerSpec

REMOTE_PREFIX = "anthropic:"
HUB_PREFIX = "hf:"
CALLABLE_PREFIX = "callable:"


def measure_of(spec: TokenizerSpec, tokenizers: Tokenizers) -> Measure:
    """Return the measure that `spec` names: bytes, lines, or the tokens of a whole message."""
    if isinstance(spec, str) and spec in PLAIN_MEASURES:
        return PLAIN_MEASURES[spec]
    tokenizer = tokenizers(spec)
    ends = tokenizer.token_ends if isinstance(tokenizer, KnowsTokenEnds) else None
    length = tokenizer.max_length if isinstance(tokenizer, KnowsLength) else None
    return Measure(
        tokenizer.name, tokenizer.count, tokenizer.additive, token_ends=ends, max_length=length
    )


def packing_measure(spec: TokenizerSpec, tokenizers: Tokenizers) -> Measure:
    """Return the measure for `spec`, and refuse one that makes a request for each count."""
    return measure_of(_offline(spec), tokenizers)


def content_measure(spec: TokenizerSpec, tokenizers: Tokenizers) -> Measure:
    """Return the measure that counts a text as part of a message, with no frame."""
    tokenizer = tokenizers(_offline(spec))
    return Measure(tokenizer.name, tokenizer.count_content, tokenizer.additive)


def is_file_name(name: str) -> bool:
    """Whether a tokenizer's name is the path of a tokenizer.json."""
    return name.lower().endswith(".json")


def is_findable(name: str) -> bool:
    """Whether the name in an index is enough to find the tokenizer again.

    It is not for a function, nor for a file, whose path output may not hold.
    """
    return not name.startswith(CALLABLE_PREFIX) and not is_file_name(base_name(name))


def is_bundled(name: str) -> bool:
    """Whether a tokenizer of that name needs neither the network nor a file of the user's."""
    return not name.startswith((REMOTE_PREFIX, HUB_PREFIX)) and not is_file_name(name)


def base_name(name: str) -> str:
    """A measure's name without the number that tells it from a namesake."""
    base, _, number = name.rpartition("#")
    return base if base and number.isdecimal() else name


class BudgetMeasures:
    """Makes the measures of one budget: each once, and no two with the same name."""

    def __init__(self, tokenizers: Tokenizers) -> None:
        self._tokenizers = tokenizers
        self._made: list[tuple[object, Measure]] = []

    def __call__(self, spec: TokenizerSpec | Measure) -> Measure:
        """The measure for a tokenizer, or for one of a caller's own budget."""
        if isinstance(spec, Measure) and spec.count is by_name:
            spec = spec.name
        if known := next((made for given, made in self._made if given == spec), None):
            return known
        if not isinstance(spec, Measure):
            measure = packing_measure(spec, self._tokenizers)
        elif spec in PLAIN_MEASURES.values():
            measure = spec
        else:
            measure = evolve(spec, name=CALLABLE_PREFIX + spec.name)
        namesakes = {made for _, made in self._made if base_name(made.name) == measure.name}
        if namesakes and measure not in namesakes:
            measure = evolve(measure, name=f"{measure.name}#{len(namesakes) + 1}")
        self._made.append((spec, measure))
        return measure


def _offline(spec: TokenizerSpec) -> TokenizerSpec:
    if isinstance(spec, str) and spec.startswith(REMOTE_PREFIX):
        raise ArgumentError(
            f"{spec} makes a request per count, so it serves count and verify only. "
            "Use the offline tokenizer claude here."
        )
    return spec
