"""The port for counting tokens."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

TokenizerSpec = str | Callable[[str], int]
"""A tokenizer's name, or a function that counts."""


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
    """An additive tokenizer may also say where its tokens end, so that a text is encoded once."""

    def token_ends(self, text: str, start: int) -> Sequence[int]:
        """`start`, and then the offset after each token of `text`, which begins there."""


Tokenizers = Callable[[TokenizerSpec], Tokenizer]
"""Finds a tokenizer, or raises `ArgumentError`."""
