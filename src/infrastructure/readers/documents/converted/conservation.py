"""The check that a reader lost nothing, which does not trust the reader.

Each word, number and sign of the file's own text must be in the document, or in what the reader
says that it left out. Order is not compared, since notes and headers move.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from attrs import evolve

from .....domain.documents.model import Document
from .....domain.notice import Notice
from .parts import Embedded, Part
from .writer import write

# In scripts without spaces a reader may put a mark anywhere, so each character counts alone.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f"
# A symbol font adds Greek letters to Latin words.
_GREEK = "µ\u0370-\u03ff"
_WORD = re.compile(rf"\d+|[^\W\d_{_UNSPACED}{_GREEK}]+|[{_GREEK}]+|[^\s\ue000-\uf8ff\ufffd]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\xad\u200b\u2060\ufeff]")
_SUBSCRIPT = re.compile("[₀-₉]+")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SPACE = re.compile(r"\s|\Z")
_LINE = re.compile(r"^.*", re.MULTILINE)
_SLICE = 1 << 16
_LONGEST_SPLIT_WORD = 80


class OwnText(NamedTuple):
    """Text as a file holds it, taken by the plainest way. Spaces stand only where words end."""

    place: str
    """Where it is, with `{}` for the number of a line of `text`: `paragraph {} of the body`."""
    text: str


class Ledger:
    """What a reader leaves out of a document, and what it has to say."""

    def __init__(self) -> None:
        self.dropped: Counter[str] = Counter()
        self.notices: list[Notice] = []
        self._accounted: list[str] = []

    def drop(self, reason: str, text: str) -> None:
        """Leave out text of the file on purpose."""
        self.count(reason, text)
        self.account_for(text)

    def count(self, reason: str, text: str) -> None:
        """Leave out what is no part of the file's own text, such as a script."""
        self.dropped[reason] += sum(len("".join(piece.split())) for piece in _slices(text))

    def account_for(self, text: str) -> None:
        """Text of the file that the document has in another form, or has already."""
        self._accounted.append(text)

    def warn(self, message: str, *, is_loss: bool = False) -> None:
        """Say `message`, once."""
        if (notice := Notice(message, is_loss=is_loss)) not in self.notices[-20:]:
            self.notices.append(notice)

    def embed(self, document: Document, label: str, level: int = 0) -> Embedded:
        """`document` as a part of this one, which takes over its counts and warnings."""
        self.dropped.update(document.dropped)
        self.notices += [Notice(f"{label}: {n}", is_loss=n.is_loss) for n in document.notices]
        return Embedded(document, level)

    def close(self, parts: Sequence[Part], format: str, own: Iterable[OwnText]) -> Document:
        """The document of `parts`, with a warning if it lacks any of the file's `own` text."""
        document = write(parts, format)
        loss = find_loss(list(own), [document.text, " ".join(self._accounted)])
        return evolve(document, notices=[*self.notices, *loss], dropped=dict(+self.dropped))


def find_loss(own: Sequence[OwnText], kept: Iterable[str]) -> list[Notice]:
    """A notice that says how much of `own` is not in `kept`, and where, if any is not."""
    wanted, found = _runs(text for _, text in own), _runs(kept)
    # Most runs between spaces are the same on both sides, and need not be taken apart.
    wanted, found = _words(wanted - found), _words(found - wanted)
    missing = _without_parted(wanted - found, found - wanted)
    if not missing:
        return []
    size = sum(len(word) * count for word, count in missing.items())
    amount = "1 character" if size == 1 else f"{size:,} characters"
    message = f"{amount} of the file's text could not be read, as in {_place(own, missing)}"
    return [Notice(message, is_loss=True)]


def _slices(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        space = _SPACE.search(text, min(start + _SLICE, len(text)))
        assert space is not None
        yield text[start : space.end()]
        start = space.end()


def _runs(texts: Iterable[str]) -> Counter[str]:
    runs: Counter[str] = Counter()
    for text in texts:
        for piece in _slices(text):
            runs.update(piece.split())
    return runs


def _words_in(text: str) -> list[str]:
    if not (text.isascii() and text.isprintable()):
        text = _SUBSCRIPT.sub(lambda s: f" {s[0].translate(_DIGITS)} ", _INVISIBLE.sub("", text))
    return _WORD.findall(text)


def _words(runs: Counter[str]) -> Counter[str]:
    words: Counter[str] = Counter()
    for run, count in runs.items():
        for word in _words_in(run):
            words[word] += count
    return words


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
    """Of pieces in a row, or of one piece inside another, as hidden text is."""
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
        words = Counter(_words_in(line))
        lost = sum(len(word) * count for word, count in (words & missing).items())
        return lost and lost * lost / sum(len(word) * count for word, count in words.items())

    lines = (
        (likeness(line[0]), -number, place)
        for place, text in own
        for number, line in enumerate(_LINE.finditer(text), 1)
    )
    _, number, place = max(lines)
    return place.format(-number)
