"""Headings from bookmarks, each tied to the lines that print its title."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from ..pages.model import Bookmark, GroupKind, Item, LineGroup, Phrase

_MOST_LINES = 4
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
# A bookmark often leaves out "2.1" or "Chapter IV".
_NUMBERING = re.compile(r"(?:[^\W\d]{3,12} )?(?:\d+|[A-Z]|[IVXL]+)(?:\.\d+)*[.:)]?(?: |$)")

_Printed = dict[str, list[list[Phrase]]]


def bookmark_headings(
    bookmarks: list[Bookmark], pages: list[list[Item]]
) -> dict[Phrase, LineGroup]:
    """The heading that each line is part of. Empty if most bookmarks are not printed titles.

    A title that is not printed gets a line without text, put on its page where it points.
    """
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    headings: dict[Phrase, LineGroup] = {}
    unprinted = []
    for page, marks in by_page.items():
        printed = _printed(pages[page], {_key(mark.title) for mark in marks})
        for mark in marks:
            free = [
                lines
                for lines in printed.get(_key(mark.title), ())
                if not any(line in headings for line in lines)
            ]
            if free:
                lines = min(free, key=lambda lines: _unlikeliness(lines, mark))
                headings |= dict.fromkeys(lines, LineGroup(GroupKind.HEADING, lines, mark.level))
            else:
                unprinted.append(mark)
    if 2 * len(unprinted) > len(bookmarks):
        return {}
    for mark in unprinted:
        anchor = Phrase("", 0, 0, 0, 0, 1)
        pages[mark.page].insert(_place(pages[mark.page], mark, headings), anchor)
        headings[anchor] = LineGroup(GroupKind.HEADING, [], mark.level, mark.title)
    return headings


def _key(text: str) -> str:
    return _NOT_A_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKD", text).casefold())


def _printed(items: list[Item], titles: set[str]) -> _Printed:
    """For each title, the sequences of lines that spell it, with or without a number."""
    longest = max(map(len, titles))
    lines = [
        (item, _key(item.text)) if isinstance(item, Phrase) and _may_fit(item, longest) else None
        for item in items
    ]
    printed: _Printed = defaultdict(list)
    for start, first in enumerate(lines):
        if first is not None:
            for title, spelled in _spellings(first[0], lines[start : start + _MOST_LINES]):
                if title in titles:
                    printed[title].append(spelled)
    return printed


def _may_fit(line: Phrase, longest_title: int) -> bool:
    return len(line.text) < 1.5 * longest_title + len("Appendix XVIII. ") + 4


def _spellings(
    first: Phrase, lines: list[tuple[Phrase, str] | None]
) -> Iterator[tuple[str, list[Phrase]]]:
    numbering = _NUMBERING.match(first.text)
    skipped = len(_key(numbering[0])) if numbering else 0
    key = ""
    spelled: list[Phrase] = []
    for line in lines:
        if line is None or not line[1]:
            return
        key += line[1]
        spelled = [*spelled, line[0]]
        yield key, spelled
        if skipped:
            yield key[skipped:], spelled


def _unlikeliness(lines: list[Phrase], mark: Bookmark) -> tuple[bool, int, bool, int, float]:
    last = lines[-1]
    distance = 0 if mark.y is None else abs(lines[0].y - mark.y)
    return lines[0].block != last.block, -round(last.size), not last.bold, -len(lines), distance


def _place(items: list[Item], mark: Bookmark, headings: dict[Phrase, LineGroup]) -> int:
    def is_below(item: Item) -> bool:
        is_anchor = isinstance(item, Phrase) and item in headings and not item.text
        return not is_anchor and (mark.y is None or item.y >= mark.y)

    return next((index for index, item in enumerate(items) if is_below(item)), len(items))
