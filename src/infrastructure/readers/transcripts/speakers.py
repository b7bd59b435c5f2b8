"""Which labels name people. One line cannot tell, so the verdict is for a whole file."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from .label_words import FUNCTION_WORDS, NOT_PEOPLE, PARTICLES, ROLE_LINKS

_MIN_LABELLED_SHARE = 0.75
_MIN_OCCASIONAL_SHARE = 0.02
_MAX_NAME_WORDS = 5

_WORD = re.compile(r"[^\W\d_][^\s,/]*")
_AFFILIATION = re.compile(r"[(|@\[]| [-–—]{1,2} ")
_NUMBERED = re.compile(r"(?:speaker|spk|spkr)[ _-]?(?:\d+|[A-Z])", re.IGNORECASE)
_NUMBERING = re.compile(r"[\s#_\d]+$")
_PHONE = re.compile(r"\+?\d[\d*() -]{6,}")
_SENTENCE_MARK = re.compile(r'[?!;=<>{}"。、，？！]|^[-*+•>] |^\d+[.)] |,$')
_INITIALS = re.compile(r"[A-Z]{2,3}")
_NICKNAME = re.compile(r' "[^\W\d_]+"')


def choose_speakers(labels: Mapping[str, int], entries: int) -> set[str]:
    """The speakers among `labels`, which counts how many of a file's `entries` each one opens.

    Where nearly every entry has a label, any display name will do. Where few have, a label must
    look like a name, and there must be more than one.
    """
    asks_and_answers = any(_stem(label) == "q" for label in labels)
    initials = _fellow_initials(labels)
    counts = {
        label: count
        for label, count in labels.items()
        if (label in initials or (may_be_person(label) and (count > 1 or not _is_phrase(label))))
        and not (asks_and_answers and _stem(label) == "a")
    }
    labelled = sum(counts.values())
    recurs = any(count > 1 and not _is_phrase(label) for label, count in counts.items())
    cast = {
        label
        for label, count in counts.items()
        if label in initials
        or (is_name(label) and (count > 1 or _is_full_name(label) or label.isupper()))
    }
    if recurs and labelled >= _MIN_LABELLED_SHARE * entries:
        return set(counts)
    if labelled == entries and (cast or (entries > 1 and not any(map(_is_phrase, counts)))):
        return set(counts)
    regulars = sum(counts[label] > 2 for label in cast)
    if regulars > 1 or (len(cast) > 1 and labelled >= _MIN_OCCASIONAL_SHARE * entries):
        return cast
    return set()


@lru_cache(maxsize=1024)
def is_name(label: str) -> bool:
    """Whether `label` is written as names are: a few words, none of them in lower case."""
    words = _name_words(label)
    return is_numbered(label) or (
        0 < len(words) <= _MAX_NAME_WORDS
        and may_be_person(label)
        and not any(word.islower() or word.lower() in FUNCTION_WORDS for word in words)
    )


def may_be_person(label: str) -> bool:
    """Whether anyone could be called `label`. Nobody is called "Note" or "Step 2"."""
    if _PHONE.fullmatch(label):
        return True
    stem = _stem(label)
    return (
        _WORD.search(label) is not None
        and _SENTENCE_MARK.search(_NICKNAME.sub("", label)) is None
        and stem not in NOT_PEOPLE
        and stem not in FUNCTION_WORDS
        and not (" " in stem and NOT_PEOPLE.issuperset(stem.split()))
    )


def is_numbered(label: str) -> bool:
    """Whether `label` is one that speech-to-text tools give, such as "Speaker 2"."""
    return _NUMBERED.fullmatch(label) is not None


@lru_cache(maxsize=1024)
def is_surely_person(label: str) -> bool:
    """Whether `label` is numbered, or a first and a last name with no word of a heading in it."""
    words = _name_words(label.replace("_", " "))
    is_personal = all(not word.isupper() or word.endswith(".") for word in words)
    return is_numbered(label) or (
        len(words) > 1
        and is_name(label)
        and is_personal
        and NOT_PEOPLE.isdisjoint(word.lower() for word in words)
    )


def _fellow_initials(labels: Mapping[str, int]) -> set[str]:
    """Where most people go by their initials, "IS" and "AT" are people too."""
    initials = [label for label in labels if _INITIALS.fullmatch(label)]
    is_usual = 2 * sum(labels[label] for label in initials) > sum(labels.values())
    if not (is_usual and any(map(may_be_person, initials))):
        return set()
    return {label for label in initials if label.lower() in FUNCTION_WORDS}


def _is_full_name(label: str) -> bool:
    """Whether `label` has several words and is no heading such as "Fun Fact"."""
    return " " in label and label.rpartition(" ")[2].lower() not in NOT_PEOPLE


def _is_phrase(label: str) -> bool:
    """Whether `label` reads like the start of a sentence, as "Here is the catch" does."""
    words = _name_words(label)
    if _is_role(words):
        return False
    if len(words) > _MAX_NAME_WORDS or any(word.lower() in FUNCTION_WORDS for word in words):
        return True
    is_possessive = bool(words) and words[0].endswith(("'s", "’s"))
    return len(words) > 1 and words[0].istitle() and words[1].islower() and not is_possessive


def _is_role(words: Sequence[str]) -> bool:
    """Whether `words` are a display name such as "Head of Sales" or "The Front Desk"."""
    main = [word for word in words if word.lower() not in ROLE_LINKS]
    return 1 < len(main) < len(words) <= _MAX_NAME_WORDS and all(
        word[0].isupper() and word.lower() not in FUNCTION_WORDS for word in main
    )


def _name_words(label: str) -> list[str]:
    name = _AFFILIATION.split(label, maxsplit=1)[0]
    return [word for word in _WORD.findall(name) if word not in PARTICLES]


def _stem(label: str) -> str:
    return _NUMBERING.sub("", label).lower()
