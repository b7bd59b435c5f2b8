"""Counts a text by cutting it where no piece can cross, and remembering what each part costs.

A text is cut twice: at spaces into fragments, which is cheap, and a fragment that is new into runs
of one kind of character. Only a run that is new is searched for its fewest pieces.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from operator import mul
from typing import NamedTuple

from .markers import BEGIN, END, mark_word
from .normalisation import normalise, straighten_quotes
from .runs import PAD, is_letter, pad_spaces, paid_spaces, split_runs
from .vocabulary import Vocabulary
from .word_memo import WordMemo

_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class ContentCounter:
    """Counts text with one vocabulary, and no message frame."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._run_cost = WordMemo(self._measure_run).__getitem__
        self._inner_fragment_cost = WordMemo(self._measure_inner_fragment).__getitem__

    def count(self, text: str) -> int:
        """Tokens in `text`."""
        return count_each([self], text)[0]

    def _cost(self, cut: "_Fragments") -> int:
        inner = sum(map(mul, map(self._inner_fragment_cost, cut.inner), cut.inner.values()))
        return sum(map(self._measure_fragment, cut.outer)) + inner + cut.paid_spaces

    def _measure_inner_fragment(self, fragment: str) -> int:
        """The cost of a fragment with a space on both sides."""
        if fragment.isascii() and fragment.isalpha():
            return self._run_cost(fragment)
        return self._measure_fragment(f" {fragment} ")

    def _measure_fragment(self, fragment: str) -> int:
        return sum(map(self._run_cost, split_runs(fragment)))

    def _measure_run(self, run: str) -> int:
        vocabulary = self._vocabulary
        first = run[0]
        if is_letter(first):
            return vocabulary.fewest_pieces(mark_word(run, vocabulary.shortest_caps))
        if first == PAD:
            # The last space of the run is not in the fragment, and is paid for apart.
            return vocabulary.fewest_blank_pieces(" ", len(run) + 1) - 1
        if first in "\n\t":
            return vocabulary.fewest_blank_pieces(first, len(run))
        if first == "'" and is_letter(run[-1]):
            return vocabulary.fewest_pieces(run + END)
        begin = BEGIN if first == " " else ""
        end = END if run[-1] == " " else ""
        return vocabulary.fewest_pieces(begin + run.strip(" ") + end)


class _Fragments(NamedTuple):
    outer: list[str]
    """The first and the last fragment, each with the space that it has."""
    inner: Counter[str]
    paid_spaces: int


def count_each(counters: Iterable[ContentCounter], text: str) -> list[int]:
    """Tokens in `text` for each of `counters`, which share the work of cutting it."""
    # Any one to three digits are one piece, so all numbers of one length can share a memo.
    text = normalise(text).encode().translate(_ALL_ZEROS).decode()
    cuts: dict[str, _Fragments] = {}
    counts = []
    for counter in counters:
        seen = straighten_quotes(text) if counter._vocabulary.folds_quotes else text
        if seen not in cuts:
            cuts[seen] = _fragments(pad_spaces(seen))
        counts.append(counter._cost(cuts[seen]))
    return counts


def _fragments(padded: str) -> _Fragments:
    parts = padded.split(" ")
    if len(parts) == 1:
        return _Fragments(parts, Counter(), 0)
    return _Fragments([f"{parts[0]} ", f" {parts[-1]}"], Counter(parts[1:-1]), paid_spaces(padded))


@cache
def content_counter(generation: str) -> ContentCounter:
    """The one counter for a bundled vocabulary."""
    return ContentCounter(Vocabulary.load(generation))
