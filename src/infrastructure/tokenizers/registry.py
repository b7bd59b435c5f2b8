"""From a tokenizer's name to its adapter."""

import logging
from collections.abc import Callable
from functools import cache, partial
from threading import RLock
from typing import Any

from ...application.ports import Tokenizer, TokenizerSpec
from ...application.ports.measures import HUB_PREFIX, REMOTE_PREFIX, is_file_name
from ...domain.base.errors import ArgumentError, unknown_name
from . import claude, fast, openai
from .anthropic_api import AnthropicTokenizer
from .hugging_face import callers_tokenizer, named_tokenizer
from .simple import CallableTokenizer, GenericTokenizer, HeuristicTokenizer

NAMES = (*openai.NAMES, *claude.NAMES, HeuristicTokenizer.name, GenericTokenizer.name)


class TokenizerRegistry:
    """Makes each named tokenizer once. A model's name gives the tokenizer of its encoding."""

    def __init__(self) -> None:
        self._made: dict[str, Tokenizer] = {}
        self._lock = RLock()

    def __reduce__(self) -> tuple[Callable[[], "TokenizerRegistry"], tuple[()]]:
        # A worker gets its own, and so loads each vocabulary once.
        return shared_registry, ()

    def __call__(self, spec: TokenizerSpec) -> Tokenizer:
        """Return the tokenizer for a name, a function, or another library's object."""
        if not isinstance(spec, str):
            return self._adapted(spec)
        if spec.startswith(REMOTE_PREFIX):
            return AnthropicTokenizer(spec)  # Not kept: the key and the address may change.
        with self._lock:
            if spec not in self._made:
                self._made[spec] = self._make(spec)
            return self._made[spec]

    def _adapted(self, given: Any) -> Tokenizer:
        if hasattr(given, "encode_ordinary"):
            is_bundled = given.name in openai.NAMES
            return self(given.name) if is_bundled else CallableTokenizer(partial(_count_ids, given))
        if wrapped := callers_tokenizer(given):
            return wrapped
        if callable(given):
            return CallableTokenizer(given)
        raise ArgumentError(
            "a tokenizer is a name or a function, or an object of tokenizers, transformers or "
            f"tiktoken, not {type(given).__name__}."
        )

    def _make(self, name: str) -> Tokenizer:
        if name in openai.NAMES:
            is_fast = fast.is_available()
            return fast.GigatokenTokenizer(name) if is_fast else openai.TiktokenTokenizer(name)
        if name in claude.NAMES:
            return claude.claude_tokenizer(name)
        if name == HeuristicTokenizer.name:
            return HeuristicTokenizer()
        if name == GenericTokenizer.name:
            return GenericTokenizer(self("cl100k_base"))
        if name.startswith(HUB_PREFIX) or is_file_name(name):
            return named_tokenizer(name)
        if known := claude.name_for_model(name):
            if not claude.has_recorded_counts(name):
                logging.getLogger("chunkfit").warning(
                    "no counts were recorded for %s, so it is taken to count as %s does.",
                    name,
                    known,
                )
            return self(known)
        if known := openai.name_for_model(name):
            return self(known)
        raise unknown_name("tokenizer", name, NAMES, also=openai.model_names())


def _count_ids(encoding: Any, text: str) -> int:
    return len(encoding.encode_ordinary(text))


@cache
def shared_registry() -> TokenizerRegistry:
    """The one registry of this process."""
    return TokenizerRegistry()
