"""Tokenizers as measures for a budget."""

from ...domain.budget import BYTES, LINES, Measure
from ...domain.errors import ArgumentError
from ..ports import Tokenizers, TokenizerSpec

REMOTE_PREFIX = "anthropic:"
CALLABLE_PREFIX = "callable:"


def measure_of(spec: TokenizerSpec, tokenizers: Tokenizers) -> Measure:
    """Bytes, lines, or the tokens of a whole message."""
    for measure in (BYTES, LINES):
        if spec == measure.name:
            return measure
    tokenizer = tokenizers(spec)
    return Measure(tokenizer.name, tokenizer.count, tokenizer.additive)


def packing_measure(spec: TokenizerSpec, tokenizers: Tokenizers) -> Measure:
    """The same, for a search that counts many times."""
    return measure_of(_offline(spec), tokenizers)


def content_measure(spec: TokenizerSpec, tokenizers: Tokenizers) -> Measure:
    """The tokens of a text that becomes part of a message."""
    tokenizer = tokenizers(_offline(spec))
    return Measure(tokenizer.name, tokenizer.count_content, tokenizer.additive)


def is_file_name(name: str) -> bool:
    """Whether a tokenizer's name is the path of a tokenizer.json."""
    return name.lower().endswith(".json")


def is_findable(name: str) -> bool:
    """Whether the name in an index is enough to find the tokenizer again.

    It is not for a function, nor for a file, whose path output may not hold.
    """
    return not name.startswith(CALLABLE_PREFIX) and not is_file_name(name)


def _offline(spec: TokenizerSpec) -> TokenizerSpec:
    if isinstance(spec, str) and spec.startswith(REMOTE_PREFIX):
        raise ArgumentError(
            f"{spec} makes a request per count, so it serves count and verify only. "
            "Use the offline tokenizer claude here."
        )
    return spec
