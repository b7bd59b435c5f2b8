"""Text as a bag of words, numbers and signs, in memory that grows with its vocabulary alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

# In scripts without spaces a reader may put a mark anywhere, so each character counts alone.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f"
# A symbol font adds Greek letters to Latin words.
_GREEK = "µ\u0370-\u03ff"
_WORD = re.compile(rf"\d+|[^\W\d_{_UNSPACED}{_GREEK}]+|[{_GREEK}]+|[^\s\ue000-\uf8ff\ufffd]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\xad\u200b\u2060\ufeff]")
_SUBSCRIPT = re.compile("[₀-₉]+")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SPACE = re.compile(r"\s|\Z")
_SLICE = 1 << 16
_LETTERS = ("Ll", "Lu", "Lo", "Nd")


def visible_length(text: str) -> int:
    """The number of characters that are not whitespace."""
    return sum(len("".join(piece.split())) for piece in _slices(text))


def count_strings(texts: Iterable[str]) -> Counter[str]:
    """How often each string of characters between spaces occurs."""
    strings: Counter[str] = Counter()
    for text in texts:
        for piece in _slices(text):
            strings.update(piece.split())
    return strings


def surplus(these: Counter[str], others: Counter[str]) -> Counter[str]:
    """`these - others`, quicker where most counts are equal."""
    count = others.get
    return Counter(
        {string: n - other for string, n in these.items() if n > (other := count(string, 0))}
    )


def words_in(text: str) -> list[str]:
    """The words, numbers and signs of `text`."""
    if not (text.isascii() and text.isprintable()):
        text = _SUBSCRIPT.sub(lambda s: f" {s[0].translate(_DIGITS)} ", _INVISIBLE.sub("", text))
    return _WORD.findall(text)


def words_of(strings: Counter[str]) -> Counter[str]:
    """How often each word, number and sign occurs in `strings`."""
    words: Counter[str] = Counter()
    for string, count in strings.items():
        for word in words_in(string):
            words[word] += count
    return words


def letters_of(strings: Counter[str]) -> Counter[str]:
    """How often each letter and digit occurs in `strings`, without accents or ligatures."""
    text = "".join([string * count for string, count in strings.items()])
    letters = Counter(unicodedata.normalize("NFKD", text))
    return Counter({c: n for c, n in letters.items() if unicodedata.category(c) in _LETTERS})


def size_of(words: Counter[str]) -> int:
    """The number of characters in `words`."""
    return sum(len(word) * count for word, count in words.items())


def _slices(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _SLICE:
        space = _SPACE.search(text, start + _SLICE)
        assert space is not None
        yield text[start : space.end()]
        start = space.end()
    yield text[start:]
