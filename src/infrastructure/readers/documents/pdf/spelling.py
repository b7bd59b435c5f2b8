"""A word as it is seen, where the order of its characters does not tell."""

import re
import unicodedata
from bisect import bisect_right
from itertools import groupby

from .....domain.reading.content.inline import RAISED, marked_shift
from .....domain.reading.page_layout.pages.geometry import WordBoxes
from .....domain.reading.page_layout.pages.model import LARGER
from .characters import Characters

ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)

_ALEFS, _LAM = "\u0622\u0623\u0625\u0627", "\u0644"
_ACCENT = re.compile(f"[{re.escape(''.join(ACCENTS))}]")
_ALEF_LAM = re.compile(f"[{_ALEFS}]{_LAM}")
# An exponent inside a word, as in "(10²)", leaves both ends of the word level.
_SIGN_AFTER_DIGITS = re.compile(r"[.,;:)\]%/](?<=[\d−-]\d.)(?!\d)")
_RAISED_POINTS = 1.5
_RAISED_EMS = 0.15
_SAME_PLACE = 0.01


def needs_a_closer_look(text: str, word_starts: list[int], characters: Characters) -> set[int]:
    """The indexes of words that `spelled` may change, though their ends are level."""
    signs = [match.start() for match in _SIGN_AFTER_DIGITS.finditer(text)]
    bottoms = characters.boxes([at for sign in signs for at in (sign - 1, sign)]).bottoms
    ends = zip(signs, bottoms[::2], bottoms[1::2], strict=True)
    offsets = [sign for sign, digit, level in ends if level - digit > _RAISED_POINTS]
    if any(accent in text for accent in ACCENTS):
        offsets += [match.start() for match in _ACCENT.finditer(text)]
    offsets += [match.start() for match in _ALEF_LAM.finditer(text)] if _LAM in text else []
    return {bisect_right(word_starts, offset) - 1 for offset in offsets}


def spelled(text: str, offsets: list[int], characters: Characters) -> str:
    """The word at these offsets, with accents on their letters and superscripts marked."""
    letters = [text[offset] for offset in offsets]
    boxes = characters.boxes(offsets)
    for n, letter in enumerate(letters):
        if letter in ACCENTS:
            _put_on_its_letter(letters, n, boxes)
        elif letter == _LAM and n and letters[n - 1] in _ALEFS and _is_one_glyph(n, boxes):
            # pdfium reverses right-to-left text, and with it the two letters of one glyph.
            letters[n - 1], letters[n] = letter, letters[n - 1]
    if max(boxes.bottoms) - min(boxes.bottoms) < _RAISED_EMS * (boxes.bottoms[0] - boxes.tops[0]):
        return "".join(letters)
    styles = list(map(characters.styles(offsets), range(len(offsets))))
    size, baseline, _, _, upright, *_ = max(styles)
    raised = [
        upright and style.size * LARGER < size and baseline - style.baseline > _RAISED_EMS * size
        for style in styles
    ]
    word = ""
    for is_raised, group in groupby(range(len(letters)), raised.__getitem__):
        indexes = list(group)
        part, after = "".join(letters[n] for n in indexes), "".join(letters[indexes[-1] + 1 :])
        word += marked_shift(part, RAISED, word[-1:], after[:1]) if is_raised and part else part
    return word


def _is_one_glyph(second: int, boxes: WordBoxes) -> bool:
    return abs(boxes.lefts[second] - boxes.lefts[second - 1]) < _SAME_PLACE


def _put_on_its_letter(letters: list[str], accent: int, boxes: WordBoxes) -> None:
    middle = (boxes.lefts[accent] + boxes.rights[accent]) / 2
    for n in (accent + 1, accent - 1):
        is_letter = 0 <= n < len(letters) and letters[n].isalpha() and letters[n] not in ACCENTS
        if is_letter and boxes.lefts[n] < middle < boxes.rights[n]:
            base = letters[n].replace("ı", "i")
            letters[n] = unicodedata.normalize("NFC", base + ACCENTS[letters[accent]])
            letters[accent] = ""
            return
