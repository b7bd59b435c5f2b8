"""Joining lines, and mending the words that a hyphen breaks at a line end."""

import re
from itertools import pairwise

import regex

from ..pages.model import Phrase
from .korean import KoreanWraps

_SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "\u2010", _SOFT_HYPHEN)
_LONGEST_WORD = 60
_SHORTEST_PART = 4
_WORD = re.compile(r"\w+(?:-\w+)*")
_COMPOUND_OPENERS = frozenset({"all", "cross", "half", "high", "low", "non", "self", "well"})
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder"})
UNSPACED_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uff60]{2}")


class Hyphens:
    """Tells a broken word from a compound by how the document spells it elsewhere."""

    def __init__(self, lines: list[Phrase]) -> None:
        self.removed = 0
        self._words: set[str] = set()
        self._korean = KoreanWraps(lines)
        whole = [line.text for line in lines]
        breaks = []
        for index, (above, below) in enumerate(pairwise(tuple(whole))):
            if above.endswith(_HYPHENS) and (parts := _parts(above, below)):
                breaks.append(parts)
                whole[index] = whole[index].rpartition(" ")[0]
                whole[index + 1] = below.partition(" ")[2]
        if breaks:
            tokens = set(" ".join(whole).lower().split())
            self._words = set(_WORD.findall(" ".join(tokens)))
        broken = sum(f"{head}{tail}".lower() in self._words for head, tail in breaks)
        compounds = sum(f"{head}-{tail}".lower() in self._words for head, tail in breaks)
        # Word processors and browsers seldom break words, so there a hyphen is the author's.
        self._breaks_words = broken >= compounds

    def joint(self, line: Phrase, next_line: Phrase, space: str = " ") -> tuple[str, str]:
        """`line` as it is written before `next_line`, and what stands between the two."""
        above, below = line.text, next_line.text
        if not above.endswith(_HYPHENS):
            is_unspaced = above[-1] >= "\u3000" and (
                UNSPACED_SCRIPT.match(above[-1] + below[0])
                or self._korean.is_within_a_word(line, next_line)
            )
            return above, "" if is_unspaced and space == " " else space
        parts = _parts(above, below)
        if parts is None:
            return above, space
        if above[-1] == _SOFT_HYPHEN or self._is_one_word(*parts):
            self.removed += 1
            return above[:-1], ""
        return above, " " if parts[1] in _CONJUNCTIONS else ""

    def _is_one_word(self, head: str, tail: str) -> bool:
        changes_case = not (tail[0].islower() or (head.isupper() and tail.isupper()))
        head, tail = head.lower(), tail.lower()
        if not (head[-1].isalpha() and tail[0].isalpha()) or f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        if changes_case or "-" in head + tail or len(head) < 2:
            return False
        if head in _COMPOUND_OPENERS or tail in _CONJUNCTIONS:
            return False
        are_words = all(
            len(part) >= _SHORTEST_PART and part in self._words for part in (head, tail)
        )
        return self._breaks_words and not are_words


def _parts(above: str, below: str) -> tuple[str, str] | None:
    """The words on either side of a hyphen that ends `above`."""
    if not (above.endswith(_HYPHENS) and above[-2:-1].isalnum()):
        return None
    heads = _WORD.findall(above[-_LONGEST_WORD:-1])
    tail = _WORD.match(below)
    return (heads[-1], tail[0]) if tail else None
