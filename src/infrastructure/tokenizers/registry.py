"""From a tokenizer's name to its adapter."""

import logging
from collections.abc import Callable
from functools import cache
from threading import RLock

from ...application.ports import Tokenizer, TokenizerSpec
from ...application.ports.measures import HUB_PREFIX, REMOTE_PREFIX, is_file_name
from ...domain.base.errors import ArgumentError, unknown_name
from . import claude, fast, openai
from .anthropic_api import AnthropicTokenizer
from .hugging_face import HuggingFaceTokenizer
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
        """The tokenizer for a name or a function."""
        if callable(spec):
            return CallableTokenizer(spec)
        if not isinstance(spec, str):
            raise ArgumentError(f"a tokenizer is a name or a function, not {type(spec).__name__}.")
        if spec.startswith(REMOTE_PREFIX):
            return AnthropicTokenizer(spec)  # Not kept: the key and the address may change.
        with self._lock:
            if spec not in self._made:
                self._made[spec] = self._make(spec)
            return self._made[spec]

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
            return HuggingFaceTokenizer(name)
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


@cache
def shared_registry() -> TokenizerRegistry:
    """The one registry of this process."""
    return TokenizerRegistry()
