"""A question, as the terms to look for. No character in it is syntax but a pair of quotes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..base.errors import ArgumentError, require_text
from ..base.text.folding import plain
from .dates import dates_among
from .terms import COMMON_WORDS, HUMP, UNSPACED, Stem, stems_of, words_of

_QUOTED = re.compile('["“”„«「]([^"“”„«»「」]*)["“”»」]')
_COMPOUND = re.compile(r"\w+(?:[-‐‑]\w+)+")
_LETTERS = re.compile(r"[^\W\d_]+")
_NEWEST = re.compile(
    r"(?i)\b(?:latest|newest|most recent(?:ly)?|current(?= status| state of)"
    r"|last(?= (?:meeting|call)\b))\b"
)
_MOST_WORDS = 200
_MOST_WORDINGS = 10
_LONGEST_COMPOUND = 24
_PAIR_WEIGHT = 0.15
_ASKING_WEIGHT = 0.5
# A question is put in these words, whatever it is about, and its answer seldom is.
_ASKING = (
    "according agree agreed anyone conclude concluded conclusion decide decided decision describe "
    "described discuss discussed discussing discussion discussions explain explained happen "
    "happened many mention mentioned much opinion opinions regarding said say says someone "
    "suggest suggested summarise summarize summary talk talked talking tell think thought"
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
# Speech has `devnet zero` where a question has `devnet 0`.
_IN_WORDS = {str(number): [word] for number, word in enumerate(_NUMBERS.split())}
_NUMBER_SPELLINGS = _IN_WORDS | {words[0]: [digits] for digits, words in _IN_WORDS.items()}
_ASKING_WORDS = frozenset(_ASKING.split())


class Term(NamedTuple):
    """One thing to look for."""

    forms: tuple[str, ...]
    """Any of these will do. Each is one or more stems, with spaces between."""
    word: str = ""
    """As the question has it. Empty for a term that was derived."""
    weight: float = 1.0

    @property
    def is_telling(self) -> bool:
        """Whether the term is a word that says what the question is about."""
        return bool(self.word) and self.weight == 1

    def is_in(self, terms: str) -> bool:
        """Whether the term is among `terms`, which have a space on both sides."""
        return any(f" {form} " in terms for form in self.forms)


class Query(NamedTuple):
    """The terms that score, for each wording, and the phrases that must be there."""

    wordings: Sequence[Sequence[Term]]
    phrases: Sequence[Sequence[Term]]
    prefers_newer: bool = False

    @property
    def terms(self) -> list[Term]:
        """The terms of all wordings, each once."""
        return list(dict.fromkeys(term for wording in self.wordings for term in wording))


def wordings_of(query: str, also: str | Iterable[str] | None) -> list[str]:
    """Return `query` and its other wordings in `also` as one list, without repeats."""
    if isinstance(also, str) or not isinstance(also, Iterable | None):
        also = [also]
    return list(dict.fromkeys(map(require_text, [query, *(also or ())])))


def parse_query(
    wordings: Sequence[str], languages: Collection[str], stem: Stem, *, has_dates: bool = False
) -> Query:
    """Parse `wordings` for sources in `languages`. Only the first one's phrases must match."""
    if not require_text(wordings[0]).strip():
        raise ArgumentError("the query is empty. Give some words to look for.")
    if len(wordings) > _MOST_WORDINGS:
        raise ArgumentError(f"the query has more than the limit of {_MOST_WORDINGS} wordings.")
    if any(len(words_of(require_text(text))) > _MOST_WORDS for text in wordings):
        raise ArgumentError(f"the query has more than the limit of {_MOST_WORDS} words.")
    spelling = _Spelling(sorted(languages) or ["english"], stem)
    common = {word for language in {"english", *languages} for word in COMMON_WORDS[language]}
    phrases = [list(spelling.phrase(quoted)) for quoted in _QUOTED.findall(wordings[0])]
    prefers_newer = has_dates and any(_NEWEST.search(_QUOTED.sub("", text)) for text in wordings)
    if prefers_newer and not phrases:
        wordings = [rest if words_of(rest := _NEWEST.sub("", text)) else text for text in wordings]
    parsed = (_terms(text, spelling, common) for text in wordings)
    return Query(list(filter(None, parsed)), list(filter(None, phrases)), prefers_newer)


def _terms(text: str, spelling: "_Spelling", common: Collection[str]) -> list[Term]:
    words = words_of(text)
    spaced = [word for word in words if not UNSPACED.match(word)]
    telling = [word for word in spaced if plain(word) not in common]
    names = [words_of(name) for name in _LETTERS.findall(text) if HUMP.search(name)]
    compounds = [words_of(compound) for compound in _COMPOUND.findall(text)]
    in_names = {word for parts in names for word in parts}
    in_compounds = {word for parts in compounds for word in parts}
    dated = defaultdict(list)
    for index, form in dates_among(list(map(plain, spaced))):
        dated[spaced[index]].append(form)

    terms = [spelling.term(parts, "".join(parts)) for parts in names]
    for word in telling if telling or len(spaced) < len(words) else spaced:
        term = spelling.term([word], "" if word in in_compounds else word)
        if word in dated:
            terms.append(Term((*term.forms, *dated[word])))
        elif word not in in_names:
            terms.append(term._replace(weight=_ASKING_WEIGHT if word in _ASKING_WORDS else 1))
        elif len(word) > 3:
            terms.append(Term(term.forms, weight=_PAIR_WEIGHT))
    terms += [
        spelling.term(parts, "-".join(parts))
        for parts in compounds
        if parts and dated.keys().isdisjoint(parts)
    ]
    terms += _unspaced_terms(text)
    terms += [
        Term(spelling.pair(*pair), weight=_PAIR_WEIGHT)
        for pair in pairwise(spaced)
        if not any(plain(word) in common for word in pair) and list(pair) not in names
    ]
    return list({term.forms: term for term in reversed(terms)}.values())[::-1]


def _unspaced_terms(text: str) -> Iterator[Term]:
    """Yield a term for each pair of neighbouring characters, in scripts that mark no words."""
    for run in text.split():
        words = ["", *map(plain, words_of(run)), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            if UNSPACED.match(word) and UNSPACED.match(after):
                yield Term((f"{word} {after}",))
            elif UNSPACED.match(word) and not UNSPACED.match(before):
                yield Term((word,))


class _Spelling(NamedTuple):
    languages: Sequence[str]
    stem: Stem

    def stems(self, words: Sequence[str]) -> tuple[str, ...]:
        """Return the stems of `words` in each language, spelled with and without accents."""
        forms = (
            " ".join(stems_of(list(spelled), language, self.stem))
            for spelled in dict.fromkeys([tuple(words), tuple(map(plain, words))])
            for language in self.languages
        )
        return tuple(dict.fromkeys(forms))

    def pair(self, first: str, second: str) -> tuple[str, ...]:
        seconds = [second, *_NUMBER_SPELLINGS.get(second, ())]
        return tuple(form for word in seconds for form in self.stems([first, word]))

    def term(self, parts: Sequence[str], word: str) -> Term:
        """Return one term for `parts` however they are hyphenated, as `email` and `e-mail` are."""
        joined = "".join(parts)
        spellings = [parts]
        if joined.isalpha() and len(joined) <= _LONGEST_COMPOUND and not UNSPACED.search(joined):
            spellings += [[joined], *([joined[:n], joined[n:]] for n in range(1, len(joined) - 1))]
        return Term(tuple(dict.fromkeys(f for words in spellings for f in self.stems(words))), word)

    def phrase(self, text: str) -> Iterator[Term]:
        for piece in re.split(rf"({_COMPOUND.pattern}|\s+)", text):
            words = words_of(piece)
            is_name = HUMP.search(piece) and "".join(words).isalpha()
            if words and (is_name or _COMPOUND.fullmatch(piece)):
                yield self.term(words, "".join(words))
            else:
                yield from (self.term([word], word) for word in words)
