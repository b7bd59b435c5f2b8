"""Words as a search compares them: with no case, accents, hyphens or endings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

import regex

from ..base.text.folding import COLOUR_CODE, plain

Stem = Callable[[list[str], str], list[str]]
"""Takes the endings off words of a language, given by its English name."""

# In these scripts no space shows where a word ends, or endings are syllables of their own.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
_SIGNED_LETTER = r"[a-z](?:\+\+|#)(?![a-z+#])"
_WORD = regex.compile(
    rf"(?V1){_SIGNED_LETTER}|[[{_UNSPACED}]--\p{{P}}]|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]{{1,64}}"
    r"|\p{N}{1,64}|\p{So}"
)
_ASCII_WORD = re.compile(rf"{_SIGNED_LETTER}|[a-z]{{1,64}}|[0-9]{{1,64}}")
HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})")
"""Where the next word of a name in camelCase starts."""
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_SMALL_LETTERS = re.compile("[a-z]+")
_PUNCTUATION = '.,;:!?"()“”…'
_APOSTROPHE = re.compile(r"'s\b|'(?<=\w')(?=(?:t|d|m|ll|re|ve)\b)")
_TYPOGRAPHY = str.maketrans("’‘ʼ", "'''", "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060")
_SAMPLE_CHARACTERS = 10_000
_MOST_CHARACTERS_REMEMBERED = 1_000_000
_LONGEST_NAME = 64
_SHORTEST_SPELLING = 2

_COMMON = {
    "english": "a about an and are as at be been by can could did do does for from had has have he "
    "her his how i in into is it its me my of on or our she should that the their them there these "
    "they this those to was we were what when where which who whom why will with would you",
    "german": "das dem den der des ein eine fur ist nicht sich und von wie wird wurde zu",
    "french": "au avec dans des du elle est et la le les ne pas pour qui sont sur une",
    "spanish": "como con del el esta la las los para pero por que se su una y",
    "italian": "che della di gli il nel non per sono una",
    "portuguese": "ao com dos em nao os para que sao uma",
    "dutch": "een het niet ook te van voor wordt zijn",
    "swedish": "att av det fran inte och pa som",
    "russian": "в и как на не по с что это",
    "greek": "και να την το του",
    "arabic": "الى ان على في من",
    "hindi": "और का की के में है",
}
COMMON_WORDS = {language: frozenset(words.split()) for language, words in _COMMON.items()}
"""The stop words of each language. A text's language is told by them."""


def words_of(text: str) -> list[str]:
    """The words of `text` in small letters, with their accents and endings.

    A number is a word of its own, as in `devnet3`. So is each part of `fetchTideTable`, and `C++`.
    """
    if "\x1b" in text:
        text = COLOUR_CODE.sub(" ", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    text = (text if text[1:].islower() else HUMP.sub(" ", text)).casefold()
    if "'" in text:
        text = _APOSTROPHE.sub("", text)
    if text.isascii():
        return _ASCII_WORD.findall(text)
    return [word for word in _WORD.findall(text) if _without_accents(word)]


def stems_of(words: list[str], language: str, stem: Stem) -> list[str]:
    """The term for each word. Accents go last, since a stemmer knows endings by them."""
    return [
        _without_accents(root) or _without_accents(word)
        for root, word in zip(stem(words, language), words, strict=True)
    ]


class Lexicon:
    """Turns text of one language into terms. A token is what stands between two spaces."""

    def __init__(self, language: str, stem: Stem) -> None:
        memo = _memos.get((language, stem))
        if memo is None or memo.characters > _MOST_CHARACTERS_REMEMBERED:
            memo = _memos[language, stem] = _Memo(language, stem)
        self._memo = memo

    def terms(self, tokens: Iterable[str]) -> str:
        """Return the terms of `tokens`, with a space before each."""
        return "".join(map(self._memo.__getitem__, tokens))

    def spaced(self, text: str) -> str:
        """The terms of `text`, with a space on both sides of each."""
        return f"{self.terms(text.split())} "

    def spellings(self, tokens: Iterable[str]) -> str:
        """For tokens that `terms` has seen, a line for each word: its spelling, then its terms."""
        return "\n".join(set(chain.from_iterable(map(self._memo.spellings.__getitem__, tokens))))


class _Memo(dict[str, str]):
    """The terms of each token. Most tokens come again and again, in every file."""

    def __init__(self, language: str, stem: Stem) -> None:
        self._language = language
        self._stem = stem
        self.spellings: dict[str, tuple[str, ...]] = {}
        self.characters = 0

    def __missing__(self, token: str) -> str:
        bare = token.strip(_PUNCTUATION)
        if bare.isascii() and bare.isalpha() and bare[1:].islower():
            bare = bare.lower()
        if bare == token:
            terms, spellings = self._analysed(token)
        else:  # `Word,` is `word`, which is mostly known.
            terms, spellings = self[bare], self.spellings[bare]
        self.spellings[token] = spellings
        self.characters += len(token)
        self[token] = terms
        return terms

    def _analysed(self, token: str) -> tuple[str, tuple[str, ...]]:
        if _SHORTEST_SPELLING <= len(token) <= _LONGEST_NAME and _SMALL_LETTERS.fullmatch(token):
            term = _without_accents(self._stem([token], self._language)[0])
            return f" {term}", (f"{token} {term}",)
        words = words_of(token)
        terms = stems_of(words, self._language, self._stem)
        spellings = [
            f"{_without_accents(word)} {term}"
            for word, term in zip(words, terms, strict=True)
            if len(word) >= _SHORTEST_SPELLING and not word.isdigit()
        ]
        if len(words) > 2:  # A query finds two words that it joined by trying each split.
            for name in _LETTERS.findall(token):
                if HUMP.search(name) and len(name) <= _LONGEST_NAME:
                    parts = stems_of(words_of(name), self._language, self._stem)
                    spellings.append(f"{plain(name)} {' '.join(parts)}")
        return "".join(f" {term}" for term in terms), tuple(spellings)


_memos: dict[tuple[str, Stem], _Memo] = {}


def word_count(text: str) -> int:
    """Words between spaces. In a script that has none, each character counts as one."""
    return len((text if text.isascii() else UNSPACED.sub(" a ", text)).split())


def language_of(text: str) -> str:
    """The language whose common words are the most common here; English if none is."""
    counts = Counter(text[:_SAMPLE_CHARACTERS].lower().split())
    for token in [token for token in counts if not token.isascii() and len(token) <= 5]:
        count = counts.pop(token)
        counts[_without_accents(token)] += count
    return max(COMMON_WORDS, key=lambda name: sum(counts[word] for word in COMMON_WORDS[name]))


@lru_cache(maxsize=1 << 14)
def _without_accents(word: str) -> str:
    return plain(word)
