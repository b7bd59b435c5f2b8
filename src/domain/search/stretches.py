"""What the index holds of a source: its stretches of about 800 tokens, and its own names."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

from .dates import date_in, date_terms
from .model import SourceText
from .terms import Lexicon

UNITS_PER_STRETCH = 20
"""Few enough stretches to rank quickly, and short enough that nearness counts."""
STRETCH_BITS = 24
"""A stretch's number holds its file's number above these bits."""
WORDS_IN_ONE_STRETCH = 4
"""Stretches overlap, so that this many words in a row are always in one."""
_OVERLAP_CHARACTERS = 65 * WORDS_IN_ONE_STRETCH


class Field(StrEnum):
    """Where a term may stand."""

    TEXT = "text"
    SPEAKER = "speaker"
    HEADING = "heading"
    FILE = "file"
    """In the path, the title or the date."""


class Stretch(NamedTuple):
    """The terms of each field."""

    text: str = ""
    speaker: str = ""
    heading: str = ""
    file: str = ""


def stretches_of(source: SourceText, lexicon: Lexicon) -> Iterator[Stretch]:
    """In order."""
    terms, starts = source.terms, [*source.term_starts, len(source.terms)]
    for first in range(0, len(source.units), UNITS_PER_STRETCH):
        after = min(first + UNITS_PER_STRETCH, len(source.units))
        start, end = source.units[first][0], source.units[after - 1][1]
        speakers = {source.said[index].speaker or "" for index in source.said_between(start, end)}
        low, high = (bisect_left(source.sections, at, key=itemgetter(0)) for at in (start, end))
        titles = [*source.heading_path(start), *(s.title for s in source.sections[low:high])]
        reach = terms.find(" ", starts[after] + _OVERLAP_CHARACTERS)
        yield Stretch(
            terms[starts[first] : reach],
            lexicon.spaced(" ".join(sorted(speakers))),
            lexicon.spaced(" ".join(titles)),
        )


def file_terms(path: str, title: str | None, date: str | None, lexicon: Lexicon) -> str:
    """Without the path's extension, and with a date as a date, so that `5` selects no 5th."""
    folder, _, name = path.rpartition("/")
    _, rest = date_in(f"{folder}/{name.rpartition('.')[0] or name}")
    _, title = date_in(title or "")
    return lexicon.spaced(f"{rest} {title}") + " ".join(date_terms(date) if date else ())
