"""Drop caps: a large first letter, set beside the first lines of its paragraph."""

import re

from attrs import evolve

from .geometry import WordBoxes
from .model import Phrase

DROP_CAP_SIZE = 1.7
"""How many times as large as its text a drop cap is, at least."""

_INITIAL = re.compile(r"[\"“‘«]?[^\W\d_]['’]?")
_FARTHEST_TEXT_EMS = 1.5
_SMALLEST_CAP = 14.0
_SPACE_EMS = 0.15
_LETTERS_THAT_ARE_WORDS = "AIO"


def with_initials(phrases: list[Phrase]) -> list[Phrase]:
    """`phrases`, with each drop cap at the start of the line that it opens."""
    for cap in [
        phrase
        for phrase in phrases
        if len(phrase.text) <= 3 and phrase.text.isupper() and phrase.upright
    ]:
        if cap.size < _SMALLEST_CAP:
            continue
        beside = sorted(
            (phrase for phrase in phrases if _is_beside(cap, phrase)), key=lambda phrase: phrase.y
        )
        if not (beside and _INITIAL.fullmatch(cap.text) and beside[0].text[0].isalpha()):
            continue
        first = beside[0]
        word = first.text.partition(" ")[0]
        if not (word.islower() or word.isupper()) or first.text.count(" ") < 2:
            continue
        space = " " if _is_a_word(cap, beside, phrases) else ""
        box = cap.box_of(0)
        letter = evolve(cap, boxes=WordBoxes(*([edge] for edge in box)), order=0)
        line = evolve(first, text=cap.text + space + first.text, parts=[letter, evolve(first)])
        for phrase in (line, *beside[1:]):
            phrase.left = cap.left
        phrases = [line if phrase is first else phrase for phrase in phrases if phrase is not cap]
    return phrases


def _is_beside(cap: Phrase, phrase: Phrase) -> bool:
    return (
        cap.size > DROP_CAP_SIZE * phrase.size
        and cap.y - cap.size < phrase.middle < cap.y
        and -phrase.size < phrase.left - cap.right < _FARTHEST_TEXT_EMS * phrase.size
    )


def _is_a_word(cap: Phrase, beside: list[Phrase], phrases: list[Phrase]) -> bool:
    """Whether the letter is a word by itself, as in `A long way` and unlike `Along the way`."""
    if cap.text[-1] not in _LETTERS_THAT_ARE_WORDS:
        return False
    first = beside[0]
    if beside[1:] and first.left - beside[1].left > _SPACE_EMS * first.size:
        return True
    rest, *others = re.findall(r"\w+", first.text.lower())
    words = {
        *others,
        *re.findall(r"\w+", " ".join(r.text for r in phrases if r is not first).lower()),
    }
    return len(rest) > 1 and rest in words and cap.text[-1].lower() + rest not in words
