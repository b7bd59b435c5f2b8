"""The check that a reader lost nothing, which does not trust the reader.

Each word, number and sign of the file's own text must be in what the reader delivers, or in its
account of what it left out. Order is not compared, since notes and headers move.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple, TypeVar

from attrs import evolve

from ...model.document import Document
from ...model.notice import Notice
from ...model.read_report import ReadReport
from ...model.transcript import Transcript, speaker_counts
from .words import count_strings, letters_of, size_of, surplus, words_in, words_of

_Content = TypeVar("_Content", Document, Transcript)

_LINE = re.compile(r"^.*", re.MULTILINE)
_LONGEST_SPLIT_WORD = 80
# A menu beside one sentence may well be most of a page.
_LEAST_MISSED = 200


class Compared(Enum):
    """How closely a file's own text can be held against what was read."""

    WORDS_AND_SIGNS = auto()
    WORDS = auto()
    """Where signs are syntax, as around the name of a speaker."""
    LETTERS = auto()
    """Where the file only places letters, as a PDF does."""


class OwnText(NamedTuple):
    """Text as a file holds it, taken by the plainest way. Spaces stand only where words end."""

    place: str
    """Where it is, with `{}` for the number of a line of `text`: `paragraph {} of the body`."""
    text: str
    compared: Compared = Compared.WORDS_AND_SIGNS


class Unchecked(NamedTuple):
    """Stands in for own text that cannot be had, such as `text that OCR read`."""

    what: str


Evidence = Iterable[OwnText | Unchecked]


def checked(content: _Content, evidence: Evidence) -> _Content:
    """`content`, with a warning if it lacks any of the file's own text, or left most of it out."""
    found: list[OwnText | Unchecked] = list(evidence)
    report: ReadReport = content.report
    own = [each for each in found if isinstance(each, OwnText)]
    notices: list[Notice] = []
    delivered = _text_of(content)
    if [each.text for each in own] != [delivered]:
        kept = count_strings([delivered])
        kept.update(count_strings([" ".join(report.reworded)]))
        notices += _mostly_left_out(report.left_out, kept, content.dropped)
        kept.update(count_strings([" ".join(report.left_out)]))
        notices += find_loss(own, kept, [*report.syntax, *_speakers(content)])
    unchecked = [*report.unchecked, *(e.what for e in found if isinstance(e, Unchecked))]
    return evolve(
        content,
        notices=[*content.notices, *notices],
        report=ReadReport(
            samples=report.samples, unchecked=list(dict.fromkeys(unchecked)), signs=report.signs
        ),
    )


def find_loss(
    own: Sequence[OwnText], kept: Counter[str], exempt: Sequence[str] = ()
) -> list[Notice]:
    """A notice that says how much of `own` is not among the strings `kept`, and where."""
    wanted, modes = count_strings(each.text for each in own), {each.compared for each in own}
    # Most strings between spaces are the same on both sides, and need not be taken apart.
    absent = surplus(wanted, kept)
    spare = surplus(kept, wanted) if absent else Counter[str]()
    size = Compared.LETTERS in modes and size_of(letters_of(absent) - letters_of(spare))
    if not absent or (Compared.LETTERS in modes and not size):
        return []
    words, spare_words = words_of(absent), words_of(spare)
    ignored = {*words_in(" ".join(exempt))}
    ignored.update(word for word in words if Compared.WORDS in modes and not word.isalnum())
    for word in ignored:
        del words[word]
    missing = _without_parted(words - spare_words, spare_words - words)
    if not (size := size or size_of(missing)):
        return []
    amount = "1 character" if size == 1 else f"{size:,} characters"
    place = _place(own, missing)
    unit, _, number = place.partition(" ")
    pages = [int(number)] if unit in ("page", "slide") and number.isdecimal() else []
    message = f"{amount} of the file's text could not be read, as in {place}"
    return [Notice(message, is_loss=True, pages=pages)]


def _text_of(content: Document | Transcript) -> str:
    if isinstance(content, Document):
        return content.text
    return "\n".join([content.title or "", *[segment.text for segment in content.segments]])


def _speakers(content: Document | Transcript) -> Iterable[str]:
    """A name may stand before each of a segment's lines, or before none."""
    return speaker_counts(content.segments) if isinstance(content, Transcript) else ()


def _mostly_left_out(
    left_out: Sequence[str], kept: Counter[str], dropped: Mapping[str, int]
) -> Iterator[Notice]:
    """A notice if more was left out than kept. What repeats other text is not missed."""
    strings = count_strings([" ".join(set(left_out))])
    missed = sum(len(string) * count for string, count in strings.items() if string not in kept)
    if missed > max(size_of(kept), _LEAST_MISSED):
        kinds = ", ".join(kind.replace("_", " ") for kind in dropped)
        yield Notice(
            f"most of the file's text was left out (as {kinds}). See it with chunkfit explain"
        )


def _without_parted(missing: Counter[str], spare: Counter[str]) -> Counter[str]:
    """`missing` without the words that `spare` has in pieces.

    A reader may part what the plain way leaves joined, such as a word and its superscript.
    It may never join what the file has apart.
    """
    letters = Counter("".join(spare.elements())) if missing else Counter()
    for word in missing:
        if len(word) <= _LONGEST_SPLIT_WORD and _is_made_of(word, spare):
            for _ in range(missing[word]):
                if all(letters[letter] >= word.count(letter) for letter in word):
                    letters.subtract(word)
                    missing[word] -= 1
    return +missing


def _is_made_of(word: str, pieces: Counter[str]) -> bool:
    """Whether `word` is pieces in a row, or one piece inside another, as hidden text is."""
    reached = [0]
    for end in range(1, len(word) + 1):
        if any(word[start:end] in pieces for start in reached):
            reached.append(end)
    return reached[-1] == len(word) or any(
        word[start:end] in pieces and word[:start] + word[end:] in pieces
        for start, end in combinations(range(1, len(word)), 2)
    )


def _place(own: Sequence[OwnText], missing: Counter[str]) -> str:
    """The line that most looks like the missing text. Common words alone point nowhere."""

    def likeness(line: str) -> float:
        words = Counter(words_in(line))
        lost = size_of(words & missing)
        return lost and lost * lost / size_of(words)

    lines = (
        (likeness(line[0]), -number, each.place)
        for each in own
        for number, line in enumerate(_LINE.finditer(each.text), 1)
    )
    _, number, place = max(lines)
    return place.format(-number)
