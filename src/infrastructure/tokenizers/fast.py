"""OpenAI's encodings, counted by gigatoken (extra `fast`). The counts equal tiktoken's.

The two split text by the tables of different Unicode versions, so they disagree on letters that
are newer than one of those. Any text with a character that may be that new goes to tiktoken.
"""

import re
import threading
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from ...domain.model.budget import utf8
from .openai import TiktokenTokenizer, batches, published_form, tokens_by_rank, width_of

_SHORT = 1 << 16
_SPLITTERS = {"p50k_base": "gpt2", "cl100k_base": "cl100k", "o200k_base": "o200k"}
# Latin, and blocks of punctuation, symbols and emoji, to which no letter will be added.
_COMMON = re.compile("[\x80-\u024f\u2000-\u206f\u20a0-\u20cf\u2190-\u2bff\U0001f300-\U0001faff]+")
_ASCII = bytes(range(0x80))
# Both know all of Unicode 16. A later Python knows more, so its old tables stand in.
_TABLES: Any = unicodedata if int(unicodedata.unidata_version[:2]) <= 16 else unicodedata.ucd_3_2_0


def is_available() -> bool:
    """Whether gigatoken is installed."""
    return find_spec("gigatoken") is not None


class GigatokenTokenizer:
    """Counts with gigatoken, or with tiktoken for text on which the two may disagree."""

    additive = True

    def __init__(self, name: str) -> None:
        self.name = name
        self._tiktoken = TiktokenTokenizer(name)
        self._lock = threading.Lock()  # It keeps a memo, which two threads must not share.

    def count(self, text: str) -> int:
        """Tokens in `text`."""
        if len(text) < _SHORT and text.isascii():
            return len(self._encode(text))
        return sum(
            len(self._encode(batch))
            if _has_only_known_characters(batch)
            else self._tiktoken.count(batch)
            for batch in batches(text)
        )

    count_content = count

    def token_ends(self, text: str, start: int) -> Sequence[int]:
        """`start`, and then the offset after each token."""
        import numpy as np

        if not _has_only_known_characters(text):
            return self._tiktoken.token_ends(text, start)
        widths = np.concatenate(([start], self._widths[self._encode(text)]))
        return cast(Sequence[int], widths.cumsum().data)

    def _encode(self, text: str) -> Any:
        with self._lock:
            return self._engine.encode(text)

    @cached_property
    def _engine(self) -> Any:
        from tempfile import TemporaryDirectory

        from gigatoken import Tokenizer

        # p50k_base leaves one rank out, and gigatoken allows no gap.
        ranks = published_form(filter(None, tokens_by_rank(self.name)))
        with TemporaryDirectory() as folder:
            (path := Path(folder, "ranks.tiktoken")).write_bytes(ranks)
            return Tokenizer.from_tiktoken(path, _SPLITTERS[self.name], {})

    @cached_property
    def _widths(self) -> Any:
        import numpy as np

        with self._lock:
            return np.fromiter(map(width_of, self._engine.vocab.values()), np.uint8)


def _has_only_known_characters(text: str) -> bool:
    if text.isascii():
        return True
    # Deleting bytes is far quicker than a search through all of the text.
    rest = utf8(text).translate(None, _ASCII).decode(errors="surrogatepass")
    uncommon = set(_COMMON.sub("", rest))
    return not any(_TABLES.category(character) in ("Cn", "Cs") for character in uncommon)
