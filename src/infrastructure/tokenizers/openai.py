"""OpenAI's encodings, counted by tiktoken from bundled vocabularies. Nothing is downloaded."""

import gzip
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, count, pairwise
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiktoken import Encoding

_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_SYMBOLS = r" ?[^\s\p{L}\p{N}]+"
_PIECES = {
    "p50k_base": rf"'(?:[sdmt]|ll|ve|re)| ?\p{{L}}+| ?\p{{N}}+|{_SYMBOLS}|\s+$",
    "cl100k_base": (
        rf"'(?i:[sdmt]|ll|ve|re)|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n]*|\s+$|\s*[\r\n]"
    ),
    "o200k_base": (
        rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
        rf"|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n/]*|\s*[\r\n]+"
    ),
}
# This matches what the published patterns match, with two changes of form. The pieces that need no
# backtracking are one group, which the engine runs as a single automaton: a third faster.
# Spaces are taken 256 at a time, since a bare `\s+(?!\S)` overflows its stack on a million.
_PATTERN = r"(?:%s)|(?:\s{256}(?=\s))*\s+(?!\S)|\s"
NAMES = tuple(_PIECES)

# These differ from a bundled encoding only in their special tokens, which are text to us.
_SAME_AS = {"p50k_edit": "p50k_base", "o200k_harmony": "o200k_base"}
# Older releases of tiktoken know only some of these.
_WITH_O200K = re.compile(r"gpt-4o|gpt-4\.[15]|gpt-5|gpt-oss|o[134]\b|computer-use|codex-mini")

_SEAM = re.compile(r" (?<=\S )")
_TOKEN_SEPARATOR = b"\xff\xfe"  # No token holds these two bytes in a row.
_BATCH_CHARACTERS = 1 << 18
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


class TiktokenTokenizer:
    """Counts with tiktoken, in the bundled encoding `name`.

    Counts add up, since no token crosses a space that follows a visible character.
    """

    additive = True

    def __init__(self, name: str) -> None:
        self.name = name

    def count(self, text: str) -> int:
        """Tokens in `text`."""
        encode = self._encoding.encode_ordinary
        if len(text) <= _BATCH_CHARACTERS:
            return len(encode(text))
        return sum(len(encode(batch)) for batch in batches(text))

    count_content = count

    def token_ends(self, text: str, start: int) -> Sequence[int]:
        """`start`, and then the offset after each token."""
        ids = self._encoding.encode_ordinary(text)
        # One itemgetter looks all up in C, but gives a tuple only for two or more.
        widths = itemgetter(*ids)(self._widths) if len(ids) > 1 else [len(text)] * len(ids)
        ends = list(accumulate(widths, initial=start))
        # tiktoken reads the two halves of a surrogate pair as one character.
        return ends if ends[-1] == start + len(text) else self._ends_by_word(text, start)

    def _ends_by_word(self, text: str, start: int) -> list[int]:
        edges = [0, *(seam.start() for seam in _SEAM.finditer(text)), len(text)]
        return [
            start,
            *(start + b for a, b in pairwise(edges) for _ in range(self.count(text[a:b]))),
        ]

    @cached_property
    def _tokens(self) -> list[bytes]:
        return tokens_by_rank(self.name)

    @cached_property
    def _encoding(self) -> "Encoding":
        """The encoding, with no special tokens, so that `<|endoftext|>` is ordinary text."""
        from tiktoken import Encoding

        pattern = _PATTERN % _PIECES[self.name]
        ranks = dict(zip(self._tokens, count()))
        ranks.pop(b"", None)
        return Encoding(self.name, pat_str=pattern, mergeable_ranks=ranks, special_tokens={})

    @cached_property
    def _widths(self) -> list[int]:
        return list(map(width_of, self._tokens))


def width_of(token: bytes) -> int:
    """How many characters start in a token."""
    return len(token) if token.isascii() else len(token.translate(None, _CONTINUATION_BYTES))


def batches(text: str) -> Iterator[str]:
    """A long text in parts whose counts add up, so that its ids never fill the memory."""
    start = 0
    while seam := _SEAM.search(text, start + _BATCH_CHARACTERS):
        yield text[start : seam.start()]
        start = seam.start()
    yield text[start:]


def tokens_by_rank(name: str) -> list[bytes]:
    """Return the tokens of an encoding, in order. A rank that is not used has an empty one.

    They are stored end to end, which loads several times as fast as the published lines of base64.
    """
    stored = (Path(__file__).with_name("vocab") / f"{name}.tokens.gz").read_bytes()
    return gzip.decompress(stored).split(_TOKEN_SEPARATOR)


def published_form(tokens: Iterable[bytes]) -> bytes:
    """Return `tokens` as the file of ranks that OpenAI publishes."""
    ranked = enumerate(tokens)
    return b"".join(b"%s %d\n" % (b64encode(token), rank) for rank, token in ranked if token)


def name_for_model(model: str) -> str | None:
    """The bundled encoding that a model such as `gpt-4o` uses, if there is one."""
    from tiktoken.model import encoding_name_for_model

    # Gateways put a provider in front, and a fine-tuned model is `ft:BASE:owner::id`.
    base = model.rpartition("/")[2].removeprefix("ft:").partition(":")[0]
    if _WITH_O200K.match(base):
        return "o200k_base"
    try:
        name = encoding_name_for_model(base)
    except KeyError:
        return None
    return name if name in NAMES else _SAME_AS.get(name)


def model_names() -> list[str]:
    """The models that `name_for_model` knows by their plain names."""
    from tiktoken.model import MODEL_TO_ENCODING

    return [model for model in MODEL_TO_ENCODING if name_for_model(model)]
