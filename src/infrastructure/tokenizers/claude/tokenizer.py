"""The named Claude tokenizers: a vocabulary, and the frame around one user message."""

import re
import string
from collections.abc import Iterator
from functools import lru_cache
from operator import add

from attrs import frozen

from ....application.ports import Tokenizer
from ....domain.base.errors import unknown_name
from .content import content_counter, count_each

_BETWEEN_WORDS = re.compile("(?<=[a-z]) (?=[a-z])")
_EDGE = 1_000
_BLOCK = 1 << 14
_REMEMBERED_BLOCKS = 8


@frozen
class _Generation:
    """Models that count alike."""

    vocabulary: str
    frame_tokens: int
    frame_leaves_space: bool = True
    strips_end: bool = False

    def count(self, text: str) -> int:
        if self.strips_end:
            text = text.rstrip(string.whitespace)
        # The frame's edges can merge with the text, so stand-ins for them are counted with it.
        # Each is one token that `frame_tokens` already holds.
        if self.frame_leaves_space:
            return self.frame_tokens + self.count_content(f"a {text.removeprefix(' ')}\n\n") - 2
        return self.frame_tokens + self.count_content(f"{text}\n\n") - 1

    def count_content(self, text: str) -> int:
        return content_counter(self.vocabulary).count(text)


@frozen
class _ClaudeTokenizer:
    """Counts as whichever of its generations counts highest."""

    name: str
    generations: tuple[_Generation, ...]
    additive: bool = False

    def count(self, text: str) -> int:
        # Frames differ only at the edges, so the middle of a long text is cut up once for all.
        first = _BETWEEN_WORDS.search(text, 0, _EDGE)
        last = first and _BETWEEN_WORDS.search(text, max(len(text) - _EDGE, _EDGE))
        if not (first and last):
            return max(generation.count(text) for generation in self.generations)
        edges = text[: first.start()] + text[last.start() :]
        counts = [generation.count(edges) for generation in self.generations]
        for block in _blocks(text, first.start(), last.start()):
            counts = list(map(add, counts, _block_counts(self.generations, block)))
        return max(counts)

    def count_content(self, text: str) -> int:
        return max(_each(self.generations, text))


def _each(generations: tuple[_Generation, ...], text: str) -> list[int]:
    return count_each((content_counter(g.vocabulary) for g in generations), text)


def _blocks(text: str, start: int, end: int) -> Iterator[str]:
    """`text[start:end]` in parts that each open with a space between two words."""
    while seam := _BETWEEN_WORDS.search(text, start + _BLOCK, end):
        yield text[start : seam.start()]
        start = seam.start()
    yield text[start:end]


@lru_cache(_REMEMBERED_BLOCKS)
def _block_counts(generations: tuple[_Generation, ...], block: str) -> list[int]:
    """What a block adds between two words. The trials for one chunk share all but their last."""
    return [count - 2 for count in _each(generations, f"a{block} a")]


_CLAUDE_3 = _Generation("v3", frame_tokens=7)
_CLAUDE_4_7 = _Generation("v4_7", frame_tokens=11)
_CLAUDE_5 = _Generation("v4_7", frame_tokens=6, frame_leaves_space=False, strips_end=True)
_GENERATIONS = {
    "claude": (_CLAUDE_3, _CLAUDE_5),
    "claude-3": (_CLAUDE_3,),
    "claude-4.7": (_CLAUDE_4_7,),
    "claude-5": (_CLAUDE_5,),
}

NAMES = tuple(_GENERATIONS)


def claude_tokenizer(name: str) -> Tokenizer:
    """The tokenizer for one of `NAMES`. Its vocabularies are loaded when it first counts."""
    if name not in _GENERATIONS:
        raise unknown_name("Claude tokenizer", name, NAMES)
    return _ClaudeTokenizer(name, _GENERATIONS[name])
