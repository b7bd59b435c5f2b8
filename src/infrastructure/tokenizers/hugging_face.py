"""Counts with a Hugging Face tokenizer: from the hub, from a tokenizer.json, or a caller's own.

It works with releases 0.2x and 1.x of `tokenizers`, which turn truncation off in different ways.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast

from ...application.ports.measures import CALLABLE_PREFIX, HUB_PREFIX
from ...domain.base.errors import MissingExtraError, TokenizerError
from ...domain.base.text.surrogates import well_formed

# Where a model states its length. What sentence-transformers cuts at comes first.
_STATED_LENGTHS = (
    ("sentence_bert_config.json", "max_seq_length"),
    ("tokenizer_config.json", "model_max_length"),
)
# transformers writes a huge number for a model that states none.
_LONGEST_REAL_LENGTH = 100_000_000


class HuggingFaceTokenizer:
    """Counts with no truncation or padding, which many a tokenizer.json turns on."""

    additive = False

    def __init__(self, name: str, encode: Callable[..., Any], max_length: object = None) -> None:
        self.name = name
        self._encode = encode
        is_stated = isinstance(max_length, int) and 0 < max_length < _LONGEST_REAL_LENGTH
        self.max_length = cast(int, max_length) if is_stated else None

    def count(self, text: str) -> int:
        """Tokens in `text`, with the special tokens that the model adds."""
        return len(self._encode(well_formed(text), add_special_tokens=True))

    def count_content(self, text: str) -> int:
        """Tokens in `text` alone."""
        return len(self._encode(well_formed(text), add_special_tokens=False))


def named_tokenizer(name: str) -> HuggingFaceTokenizer:
    """Load the tokenizer that `hf:REPO` or the path of a tokenizer.json names."""
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise MissingExtraError.of("hf", "a Hugging Face tokenizer") from error
    if name.startswith(HUB_PREFIX):
        return _from_hub(Tokenizer, name)
    if not Path(name).is_file():
        raise TokenizerError(
            f"cannot read the tokenizer file {name}. Check the path, or use hf:REPO."
        )
    try:
        encode = _plain_encoder(Tokenizer.from_file(name))
    except Exception as error:  # Releases 0.2x raise nothing narrower.
        raise TokenizerError(
            f"{name} is not a Hugging Face tokenizer. Give a model's tokenizer.json, or hf:REPO."
        ) from error
    # The name is written to the index, which holds no absolute paths.
    return HuggingFaceTokenizer(Path(name).name, encode, _stated_length(Path(name).with_name))


def callers_tokenizer(given: Any) -> HuggingFaceTokenizer | None:
    """Wrap an object of tokenizers, transformers or sentence-transformers. It is not changed."""
    name = CALLABLE_PREFIX + type(given).__name__
    if hasattr(given, "max_seq_length") and hasattr(given, "tokenizer"):
        return HuggingFaceTokenizer(
            name, partial(given.tokenizer.encode, verbose=False), given.max_seq_length
        )
    if hasattr(given, "model_max_length"):
        return HuggingFaceTokenizer(
            name, partial(given.encode, verbose=False), given.model_max_length
        )
    if hasattr(given, "to_str"):
        return HuggingFaceTokenizer(name, _encoder_of_copy(given))
    if hasattr(given, "encode_batch") and hasattr(given, "id_to_token"):
        return HuggingFaceTokenizer(name, _plain_encoder(given))
    return None


@lru_cache(4)
def _encoder_of_copy(given: Any) -> Callable[..., Any]:
    from tokenizers import Tokenizer

    return _plain_encoder(Tokenizer.from_str(given.to_str()))


def _plain_encoder(tokenizer: Any) -> Callable[..., Any]:
    if hasattr(tokenizer, "no_truncation"):
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return partial(tokenizer.encode)
    compiled = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    return partial(compiled.encode, padding=None, truncation=None)


def _from_hub(loader: Any, name: str) -> HuggingFaceTokenizer:
    repository = name.removeprefix(HUB_PREFIX)
    try:
        from huggingface_hub import hf_hub_download

        encode = _plain_encoder(loader.from_pretrained(repository))
    except Exception as error:  # The hub's client and its HTTP library share no narrower base.
        raise TokenizerError(
            f"cannot load a tokenizer from the Hugging Face repository {repository!r} "
            f"({type(error).__name__}). Check the name and the network, set HF_TOKEN if it is "
            "gated, or give the path of a tokenizer.json."
        ) from error
    return HuggingFaceTokenizer(name, encode, _stated_length(partial(hf_hub_download, repository)))


def _stated_length(find_file: Callable[[str], str | Path]) -> object:
    for file, key in _STATED_LENGTHS:
        with suppress(Exception):  # Most models lack one of the files.
            if length := json.loads(Path(find_file(file)).read_bytes())[key]:
                return length
    return None
