"""Pages that show text which the file does not hold."""

import re
from collections import Counter
from itertools import chain

from .geometry import Rect
from .model import Page, Phrase, ink, lines_of

_UNMAPPED = re.compile("[\ufffd\ue000-\uefff\uf100-\uf8ff]")
_SIGNS = b"!\"#$%&'*+/;<=>?@[\\]^`{|}~"
_LETTERS = bytes(range(ord("a"), ord("z") + 1))
_FEWEST_CHARACTERS = 40
_UNMAPPED_SHARE = 0.1
_SIGN_SHARE = 0.3
_FEWEST_KINDS_OF_SIGN = 8
_FEWEST_LETTERS = 200
# Languages in Latin letters have a third or more, and an alphabet that is shuffled about a fifth.
_VOWEL_SHARE = 0.22

# A scanner's stamp or a page number is all the text that many scans have.
_LONGEST_STAMP = 60
_MARGIN_SHARE = 0.1
_PICTURE_SHARE = 0.25
_LONE_PICTURE_SHARE = 0.1
_PICTURE_TO_TEXT = 5
_MOST_PICTURES_TRIED = 50
_PAPER_SHARE = 0.5
_DARKEST_PAPER = 140
_PAPER_GRAIN = 25
_INK_CONTRAST = 50
_INK_SHARE = 0.002


def is_garbled(phrases: list[Phrase]) -> bool:
    """Whether a font's map to characters is missing or wrong. Code may look like anything."""
    text = "".join([phrase.text for phrase in phrases])
    unmapped = 0 if text.isascii() else len(_UNMAPPED.findall(text))
    if len(text) >= _FEWEST_CHARACTERS and unmapped > _UNMAPPED_SHARE * len(text):
        return True
    prose = "".join([phrase.text for phrase in phrases if not phrase.monospaced])
    plain = prose.encode("ascii", "ignore").lower()
    if len(prose) >= _FEWEST_CHARACTERS and _count(plain, _SIGNS) > _SIGN_SHARE * len(prose):
        return len(set(plain).intersection(_SIGNS)) >= _FEWEST_KINDS_OF_SIGN
    letters = _count(plain, _LETTERS)
    is_latin = letters >= max(_FEWEST_LETTERS, 0.7 * len(prose))
    return is_latin and _count(plain, b"aeiouy") < _VOWEL_SHARE * letters


def _count(text: bytes, wanted: bytes) -> int:
    return len(text) - len(text.translate(None, wanted))


def is_mostly_pictures(page: Page) -> bool:
    """Whether pictures fill a page. One with text on it is a background, and does not count."""
    if not page.pictures:
        return False
    phrases = _between_margins(page)
    pictures = sorted(page.pictures, key=lambda picture: -picture.area)
    backgrounds = [p for p in pictures[:_MOST_PICTURES_TRIED] if _is_background(p, phrases, page)]
    area = sum(p.area for p in pictures) - sum(p.area for p in backgrounds)
    least = _PICTURE_SHARE if has_text(page) else _LONE_PICTURE_SHARE
    text_area = sum((phrase.right - phrase.left) * phrase.size for phrase in phrases)
    return area > max(least * page.box.area, _PICTURE_TO_TEXT * text_area)


def has_text(page: Page) -> bool:
    """Whether a page holds more than a header, a footer and a stamp."""
    has_fields = any(not field.is_comment for field in page.fields)
    return has_fields or ink(_between_margins(page)) - page.added_ink > _LONGEST_STAMP


def _between_margins(page: Page) -> list[Phrase]:
    _, top, _, bottom = page.box
    margin = _MARGIN_SHARE * (bottom - top)
    phrases = chain(page.phrases, *map(lines_of, page.tables))
    return [
        phrase for phrase in phrases if phrase.upright and top + margin < phrase.y < bottom - margin
    ]


def _is_background(picture: Rect, phrases: list[Phrase], page: Page) -> bool:
    printed = (
        ink(phrase for phrase in phrases if picture.holds(phrase.left, phrase.y)) - page.added_ink
    )
    return printed > _LONGEST_STAMP


def looks_printed(greys: bytes) -> bool:
    """Whether a picture is ink on paper, and so no photograph."""
    counts = Counter(greys)
    paper = sorted(greys)[len(greys) // 2]
    blank = sum(count for grey, count in counts.items() if abs(grey - paper) <= _PAPER_GRAIN)
    inked = sum(count for grey, count in counts.items() if grey < paper - _INK_CONTRAST)
    is_paper = paper >= _DARKEST_PAPER and blank > _PAPER_SHARE * len(greys)
    return is_paper and inked > _INK_SHARE * len(greys)
