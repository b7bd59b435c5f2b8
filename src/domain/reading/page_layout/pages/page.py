"""A page as it is seen, from its words and its drawn lines."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from ..tables import find_grids, rules_across, take_ruled_tables
from ..tags import Tags, take_tagged_tables
from .geometry import Frame, Rect
from .initials import with_initials
from .model import Page, Phrase, rows_of, text_of
from .unread import is_garbled
from .words import Words

_SAME_PLACE_EMS = 0.2
_SMALLEST_SLANTED_STAMP = 20.0
_SMALLEST_LEVEL_STAMP = 30.0
_FEWEST_STAMP_LETTERS = 4


def page_of(
    words: Words, lines: list[Rect], box: Rect, frame: Frame, shown: Frame, tags: Tags | None = None
) -> Page:
    """The page that shows these words and drawn lines, with its tagged and ruled tables."""
    rules = rules_across(lines)
    grids = find_grids(lines, rules)
    phrases = words.phrases(box, grids)
    unseen: dict[str, Callable[[list[Phrase]], set[Phrase]]] = {
        "outside_page": partial(_outside, box),
        "drawn_twice": _copies,
        "watermarks": _watermarks,
    }
    dropped = {}
    for kind, find in unseen.items():
        if found := find(phrases):
            dropped[kind] = text_of(found)
            phrases = [phrase for phrase in phrases if phrase not in found]
    phrases = with_initials(phrases)
    garbled = is_garbled(phrases)
    phrases, tagged = take_tagged_tables(phrases, tags) if tags else (phrases, [])
    phrases, ruled, ruled_boxes = take_ruled_tables(phrases, grids)
    page = Page(frame, box, shown, phrases, tagged + ruled, rules, dropped, is_garbled=garbled)
    page.ruled_boxes, page.heading_levels = ruled_boxes, tags.heading_levels if tags else {}
    page.has_false_tags = bool(tags and tags.tables and not (tagged or tags.heading_levels))
    return page


def _outside(box: Rect, phrases: list[Phrase]) -> set[Phrase]:
    left, top, right, bottom = box
    return {
        phrase
        for phrase in phrases
        if not (
            left < phrase.right and phrase.left < right and top < phrase.y < bottom + phrase.size
        )
        and not any(box.holds(word.left, word.bottom) for _, word in phrase.words())
    }


def _copies(phrases: list[Phrase]) -> set[Phrase]:
    if len({phrase.text for phrase in phrases}) == len(phrases):
        return set()
    return {
        phrase
        for row in rows_of(phrases)
        for before, phrase in pairwise(row)
        if phrase.text == before.text
        and max(phrase.left - before.left, abs(phrase.y - before.y)) < _SAME_PLACE_EMS * phrase.size
    }


def _watermarks(phrases: list[Phrase]) -> set[Phrase]:
    """Large text that runs diagonally, or that lines of much smaller text are printed over."""
    large = [phrase for phrase in phrases if phrase.size >= _SMALLEST_SLANTED_STAMP]
    return {phrase for phrase in large if phrase.slanted or _is_overprinted(phrase, phrases)}


def _is_overprinted(stamp: Phrase, phrases: list[Phrase]) -> bool:
    if stamp.size < _SMALLEST_LEVEL_STAMP or len(stamp.text) < _FEWEST_STAMP_LETTERS:
        return False
    letters = Rect(stamp.left + stamp.size, stamp.y - stamp.size / 2, stamp.right, stamp.y)
    return stamp.upright and any(
        3 * phrase.size < stamp.size
        and letters.top < phrase.middle < letters.bottom
        and min(phrase.right, letters.right) - max(phrase.left, letters.left) > stamp.size
        for phrase in phrases
    )
