"""Korean has spaces between words, but a line may end inside one, with no hyphen to show it."""

import re
from functools import cached_property
from itertools import pairwise

from ..pages.marks import HANGUL
from ..pages.model import Phrase

_LEAST_SPACED_SHARE = 0.2
_LEAST_BROKEN_SHARE = 0.08
_SYLLABLES = re.compile(f"{HANGUL.pattern}+")
# Particles and verb endings: they close a word, and never stand alone.
_ENDING = re.compile(
    "(?:[은는을를에의로고며다서와과도게가]|으로|에서|에게|까지|부터|하여|니다|습니다)"
)
_SHORT_WORDS = "및등수그이한두세중시후전더또각내것때할될안못잘년월일원명개"
_CLOSING_SYLLABLES = "은는을를에의로고며면다서와과도게가이한할된될던야여"


class KoreanWraps:
    """Tells a line end inside a word from one between words."""

    def __init__(self, lines: list[Phrase]) -> None:
        self._lines = lines

    def is_within_a_word(self, above: Phrase, below: Phrase) -> bool:
        """Whether the last syllables of `above` and the first of `below` are one word."""
        if not (halves := _halves(above, below)):
            return False
        if above.ends_in_space or (self._draws_spaces and self._breaks_words):
            return not above.ends_in_space
        head, tail = halves
        if _ENDING.fullmatch(tail) or head + tail in self._words:
            return True
        is_complete = head in self._words or (len(head) > 1 and head[-1] in _CLOSING_SYLLABLES)
        return self._breaks_words and not is_complete

    @cached_property
    def _wraps(self) -> list[tuple[Phrase, tuple[str, str]]]:
        return [(a, halves) for a, b in pairwise(self._lines) if (halves := _halves(a, b))]

    @cached_property
    def _draws_spaces(self) -> bool:
        """Whether the file keeps the space at which a line wraps, as word processors do."""
        spaced = sum(line.ends_in_space for line, _ in self._wraps)
        return spaced > _LEAST_SPACED_SHARE * len(self._wraps)

    @cached_property
    def _words(self) -> set[str]:
        return {word for line in self._lines for word in _SYLLABLES.findall(line.text)[1:-1]}

    @cached_property
    def _breaks_words(self) -> bool:
        broken = sum(
            bool(_ENDING.fullmatch(tail)) or (len(head) == 1 and head not in _SHORT_WORDS)
            for line, (head, tail) in self._wraps
            if not line.ends_in_space
        )
        return broken > _LEAST_BROKEN_SHARE * len(self._wraps)


def _halves(above: Phrase, below: Phrase) -> tuple[str, str] | None:
    tail = _SYLLABLES.match(below.text)
    if not (tail and HANGUL.match(above.text[-1])):
        return None
    return _SYLLABLES.findall(above.text)[-1], tail[0]
