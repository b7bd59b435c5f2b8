"""The port for counting tokens."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, runtime_checkable


class ForeignTokenizer(Protocol):
    """A tokenizer of tokenizers, transformers or tiktoken."""

    def encode(self, *arguments: Any, **settings: Any) -> Any: ...


TokenizerSpec = str | Callable[[str], int] | ForeignTokenizer
"""A tokenizer's name, a function that counts, or another library's tokenizer."""


class Tokenizer(Protocol):
    """Counts tokens. Safe to share between threads."""

    @property
    def name(self) -> str:
        """The name that the index records."""

    @property
    def additive(self) -> bool:
        """Whether `count` adds up at every space that follows a non-whitespace character."""

    def count(self, text: str) -> int:
        """Tokens in `text` as a model receives it: with its frame or special tokens."""

    def count_content(self, text: str) -> int:
        """Tokens in `text` as part of a larger message: no frame and no special tokens."""


@runtime_checkable
class KnowsTokenEnds(Protocol):
    """An additive tokenizer that says where its tokens end, so that a text is encoded once."""

    def token_ends(self, text: str, start: int) -> Sequence[int]:
        """`start`, and then the offset after each token of `text`, which begins there."""


@runtime_checkable
class KnowsLength(Protocol):
    """A tokenizer that knows how many tokens its model reads."""

    max_length: int | None


Tokenizers = Callable[[TokenizerSpec], Tokenizer]
"""Finds a tokenizer, or raises `ArgumentError`."""
