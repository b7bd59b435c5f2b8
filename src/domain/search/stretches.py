"""What the index holds of a file: its words in stretches of about 800 tokens, and its names."""

import string
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ..base.text.folding import COLOUR_CODE
from .dates import date_in, date_terms
from .terms import Lexicon, Stem

UNITS_PER_STRETCH = 20
"""About so many units of a reading are as long as a stretch."""
STRETCH_BITS = 24
"""A stretch's number holds its file's number above these bits."""
WORDS_IN_ONE_STRETCH = 4
"""Stretches overlap, so that this many words in a row are always in one."""
# Few enough stretches to rank quickly, and short enough that nearness counts.
_STRETCH_CHARACTERS = 2_800
_OVERLAP_CHARACTERS = 65 * WORDS_IN_ONE_STRETCH
_SEPARATORS = bytes(set(string.punctuation.encode()) - set(b"'+#"))
_SEPARATORS_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))


class Field(StrEnum):
    """Where a term may stand."""

    TEXT = "text"
    FILE = "file"
    """In the path, the title or the date."""


class FileWords(NamedTuple):
    """What a file is found by."""

    language: str
    title: str | None
    date: str | None
    terms: str
    """Every word as it is compared, in order, with a space before each."""
    spellings: str
    """A line for each different word: the word without accents, and then its terms."""


def file_words(
    text: str, title: str | None, date: str | None, language: str, stem: Stem
) -> FileWords:
    """Turn a file's text into terms."""
    if "\x1b" in text:
        text = COLOUR_CODE.sub(" ", text)
    # Without their punctuation, far more tokens are known already. Bytes translate fastest.
    data = text.encode(errors="replace").translate(_SEPARATORS_TO_SPACES)
    tokens, lexicon = data.decode().split(), Lexicon(language, stem)
    return FileWords(language, title, date, lexicon.terms(tokens), lexicon.spellings(set(tokens)))


def stretches_of(terms: str) -> Iterator[str]:
    """Cut `terms` between words into stretches that overlap."""
    start = 0
    while 0 <= start < len(terms):
        end = terms.find(" ", start + _STRETCH_CHARACTERS + _OVERLAP_CHARACTERS)
        yield terms[start:] if end < 0 else terms[start:end]
        start = terms.find(" ", start + _STRETCH_CHARACTERS)


def file_terms(path: str, title: str | None, date: str | None, lexicon: Lexicon) -> str:
    """Return the terms of a file's path, title and date.

    The extension is left out, and a date stays a date, so that `5` selects no 5th of a month.
    """
    folder, _, name = path.rpartition("/")
    in_path, rest = date_in(f"{folder}/{name.rpartition('.')[0] or name}")
    _, title = date_in(title or "")
    dates = [term for day in (date, in_path) if day for term in date_terms(day)]
    return lexicon.spaced(f"{rest} {title}") + " ".join(dict.fromkeys(dates))
