"""Tokenizers that have no vocabulary of their own."""

from collections.abc import Callable
from operator import index

from ...application.ports import Tokenizer
from ...application.ports.measures import CALLABLE_PREFIX
from ...domain.base.errors import ArgumentError
from ...domain.model.budget import CHARACTERS_PER_TOKEN


class HeuristicTokenizer:
    """Counts a token per four characters, rounded up."""

    name = "heuristic"
    additive = False

    def count(self, text: str) -> int:
        """Tokens in `text`."""
        return -(-len(text) // CHARACTERS_PER_TOKEN)

    count_content = count


class GenericTokenizer:
    """The larger of the heuristic and a real tokenizer, for a model that is not known."""

    name = "generic"
    additive = False

    def __init__(self, real: Tokenizer) -> None:
        self._counters = (HeuristicTokenizer().count, real.count)

    def count(self, text: str) -> int:
        """Tokens in `text`."""
        return max(count(text) for count in self._counters)

    count_content = count


class CallableTokenizer:
    """A caller's own function. Nothing is assumed about how its counts add up."""

    additive = False

    def __init__(self, function: Callable[[str], int]) -> None:
        self.name = CALLABLE_PREFIX + getattr(function, "__name__", type(function).__name__)
        self._function = function

    def count(self, text: str) -> int:
        """What the function says of `text`."""
        tokens = self._function(text)
        if not hasattr(tokens, "__index__") or tokens < 0:
            raise ArgumentError(
                f"a tokenizer must return a count of 0 or more; {self.name} returned "
                f"{tokens if isinstance(tokens, int) else type(tokens).__name__}."
            )
        return index(tokens)

    count_content = count
