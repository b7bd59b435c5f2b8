"""Text as a stream of lines."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

_BATCH_CHARS = 1 << 16
_SENTENCE_ENDS = tuple(".?!…。？！؟।")
_CLOSERS = "\"'”’»」)]*_"


class NumberedLine(NamedTuple):
    """A line that holds something."""

    number: int
    gap: int
    """How many blank lines stand directly above."""
    text: str
    """Trimmed, and never empty."""


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Every line. Splits a batch at a time, so memory stays flat."""
    return enumerate(chain.from_iterable(_batches(text)), first)


def filled_lines(text: str, begun: int = 0) -> Iterator[NumberedLine]:
    """The lines that hold something. If `text` starts inside a line, `begun` is its number."""
    previous = begun
    for number, line in numbered_lines(text, begun or 1):
        # Files that were joined end to end have a BOM at each seam.
        if trimmed := line.removeprefix("\ufeff").strip():
            yield NumberedLine(number, max(number - previous - 1, 0), trimmed)
            previous = number


def ends_sentence(text: str) -> bool:
    """Whether `text` ends in a full stop, a question mark or the like."""
    return text.rstrip(_CLOSERS).endswith(_SENTENCE_ENDS)


def _batches(text: str) -> Iterator[list[str]]:
    start = 0
    while (end := text.find("\n", start + _BATCH_CHARS)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")
