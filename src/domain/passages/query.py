"""A question, as the terms to look for. No character in it is syntax but a pair of quotes."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..errors import ArgumentError, require_text
from .terms import COMMON_WORDS, UNSPACED, Stem, words_of

_QUOTED = re.compile('["“”„«「]([^"“”„«»「」]*)["“”»」]')
_COMPOUND = re.compile(r"\w+(?:[-‐‑]\w+)+")
_MOST_WORDS = 200
_LONGEST_COMPOUND = 24
_PAIR_WEIGHT = 0.3


class Term(NamedTuple):
    """One thing to look for."""

    forms: tuple[str, ...]
    """Any of these will do. Each is one or more stems, with spaces between."""
    word: str = ""
    """What to name if it occurs nowhere. Empty for a term that was derived."""
    weight: float = 1.0


class Query(NamedTuple):
    """The terms that score, and the phrases that must be there."""

    terms: Sequence[Term]
    phrases: Sequence[Sequence[Term]]


def parse_query(text: str, languages: Collection[str], stem: Stem) -> Query:
    """The query for sources in any of `languages`."""
    words = words_of(require_text(text))
    if not text.strip():
        raise ArgumentError("the query is empty. Give some words to look for.")
    if len(words) > _MOST_WORDS:
        raise ArgumentError(f"the query has more than the limit of {_MOST_WORDS} words.")
    spelling = _Spelling(sorted(languages) or ["english"], stem)
    common = {word for language in {"english", *languages} for word in COMMON_WORDS[language]}
    phrases = [list(spelling.phrase(quoted)) for quoted in _QUOTED.findall(text)]
    compounds = [words_of(compound) for compound in _COMPOUND.findall(text)]
    in_compounds = {word for parts in compounds for word in parts}
    spaced = [word for word in words if not UNSPACED.match(word)]
    telling = [word for word in spaced if word not in common]
    terms = [
        spelling.term([word], "" if word in in_compounds else word)
        for word in (telling if telling or len(spaced) < len(words) else spaced)
    ]
    terms += [spelling.term(parts, "-".join(parts)) for parts in compounds]
    terms += _unspaced_terms(text)
    terms += [
        Term(spelling.stems(pair), weight=_PAIR_WEIGHT)
        for pair in pairwise(spaced)
        if common.isdisjoint(pair)
    ]
    unique = {term.forms: term for term in reversed(terms)}
    return Query(list(unique.values())[::-1], [phrase for phrase in phrases if phrase])


def _unspaced_terms(text: str) -> Iterator[Term]:
    """Where words are not marked, each pair of neighbouring characters stands for one."""
    for run in text.split():
        words = ["", *words_of(run), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            if UNSPACED.match(word) and UNSPACED.match(after):
                yield Term((f"{word} {after}",))
            elif UNSPACED.match(word) and not UNSPACED.match(before):
                yield Term((word,))


class _Spelling(NamedTuple):
    languages: Sequence[str]
    stem: Stem

    def stems(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(" ".join(self.stem(list(words), name)) for name in self.languages)
        )

    def term(self, parts: Sequence[str], word: str) -> Term:
        """`email` and `e-mail` are one term, since a writer may put a hyphen anywhere."""
        joined = "".join(parts)
        spellings = [parts]
        if joined.isalpha() and len(joined) <= _LONGEST_COMPOUND and not UNSPACED.search(joined):
            spellings += [[joined], *([joined[:n], joined[n:]] for n in range(1, len(joined) - 1))]
        return Term(tuple(dict.fromkeys(f for words in spellings for f in self.stems(words))), word)

    def phrase(self, text: str) -> Iterator[Term]:
        for piece in re.split(f"({_COMPOUND.pattern})", text):
            words = words_of(piece)
            if words and _COMPOUND.fullmatch(piece):
                yield self.term(words, "")
            else:
                yield from (self.term([word], "") for word in words)
