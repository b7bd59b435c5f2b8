"""Counts with a Hugging Face tokenizer, from the hub or from a tokenizer.json."""

from pathlib import Path
from typing import TYPE_CHECKING

from ...application.ports.measures import HUB_PREFIX
from ...domain.base.errors import MissingExtraError, TokenizerError
from ...domain.base.text.surrogates import well_formed

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer, Tokenizer


class HuggingFaceTokenizer:
    """The tokenizer named by `hf:REPO` or by the path of a tokenizer.json."""

    additive = False

    def __init__(self, name: str) -> None:
        if name.startswith(HUB_PREFIX):
            self.name = name
            self._tokenizer = _from_hub(name.removeprefix(HUB_PREFIX))
        else:
            # The name is written to the index, which holds no absolute paths.
            self.name = Path(name).name
            self._tokenizer = _from_file(name)

    def count(self, text: str) -> int:
        """Tokens in `text`, with the special tokens that the model adds."""
        return self._count(text, special_tokens=True)

    def count_content(self, text: str) -> int:
        """Tokens in `text` alone."""
        return self._count(text, special_tokens=False)

    def _count(self, text: str, *, special_tokens: bool) -> int:
        # Many a tokenizer.json truncates and pads by default, which would falsify the count.
        encoding = self._tokenizer.encode(
            well_formed(text), add_special_tokens=special_tokens, padding=None, truncation=None
        )
        return len(encoding)


def _from_hub(repository: str) -> "CompiledTokenizer":
    loader = _loader()
    try:
        return loader.from_pretrained(repository).compile()
    except Exception as error:  # The hub's client and its HTTP library share no narrower base.
        raise TokenizerError(
            f"cannot load a tokenizer from the Hugging Face repository {repository!r} "
            f"({type(error).__name__}). Check the name and the network, set HF_TOKEN if it is "
            "gated, or give the path of a tokenizer.json."
        ) from error


def _from_file(path: str) -> "CompiledTokenizer":
    loader = _loader()
    try:
        return loader.from_file(path).compile()
    except OSError as error:
        raise TokenizerError(
            f"cannot read the tokenizer file {path}. Check the path, or use hf:REPO."
        ) from error
    except ValueError as error:
        raise TokenizerError(
            f"{path} is not a Hugging Face tokenizer. Give a model's tokenizer.json, or hf:REPO."
        ) from error


def _loader() -> "type[Tokenizer]":
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise MissingExtraError.of("hf", "a Hugging Face tokenizer") from error
    return Tokenizer
