"""Words as a search compares them: with no case, accents, hyphens or endings."""

import re
from collections import Counter
from collections.abc import Callable

import regex

from ..text.folding import plain

Stem = Callable[[list[str], str], list[str]]
"""Takes the endings off words of a language, given by its English name."""

# In these scripts no space shows where a word ends, or endings are syllables of their own.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
_WORD = regex.compile(
    rf"(?V1)[[{_UNSPACED}]--\p{{P}}]|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]{{1,64}}|\p{{N}}{{1,64}}|\p{{So}}"
)
_ASCII_WORD = re.compile(r"[a-z]{1,64}|[0-9]{1,64}")
_APOSTROPHE = re.compile(r"'s\b|'(?<=\w')(?=(?:t|d|m|ll|re|ve)\b)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_SAMPLE_CHARACTERS = 20_000

_COMMON = {
    "english": "a about an and are as at be been by can could did do does for from had has have he "
    "her his how i in into is it its me my of on or our she should that the their them there these "
    "they this those to was we were what when where which who whom why will with would you",
    "german": "das dem den der des ein eine fur ist nicht sich und von wie wird wurde zu",
    "french": "avec dans des du est et le les ne pas pour qui sont sur une",
    "spanish": "como con del el esta las los para pero por que una y",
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
"""They tell a text's language, and a question does not turn on them."""


def words_of(text: str) -> list[str]:
    """The words of `text`, with their endings. A number is a word of its own, as in `devnet3`."""
    text = plain(_COLOUR_CODE.sub(" ", text) if "\x1b" in text else text)
    if "'" in text:
        text = _APOSTROPHE.sub("", text)
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text)


def word_count(text: str) -> int:
    """Words between spaces. In a script that has none, each character counts as one."""
    return len((text if text.isascii() else UNSPACED.sub(" a ", text)).split())


def language_of(text: str) -> str:
    """The language whose common words are the most common here; English if none is."""
    counts = Counter(words_of(text[:_SAMPLE_CHARACTERS]))
    return max(COMMON_WORDS, key=lambda name: sum(counts[word] for word in COMMON_WORDS[name]))
