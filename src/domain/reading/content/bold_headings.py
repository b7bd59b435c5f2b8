"""Headings for a file that marks none, as many filings and letters do not."""

import re
from collections import Counter
from typing import NamedTuple

from .parts import PageStart, Paragraph, Part

LABEL = re.compile(
    r"(?:(?:(part|title|book)|item|art(?:icle|ikel|ículo|icolo)|chapter|chapitre|kapitel|section)\s+"
    r"|§\s*)(?:\d+[a-z]?|[ivxl]+)\b",
    re.IGNORECASE,
)
_LONGEST = 120
_LONGEST_LABELLED = 200
_DEEPEST = 6
_WORD = re.compile(r"[^\W\d_]{2}")
_BOLD = re.compile(r"\*\*.+?\*\*")
_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,3})*(?=[.)]? )")
_TIME = re.compile(r"\d:\d\d")
_SENTENCE_END = re.compile(r"[.!?:;。][\W\d]{0,8}$")
_SHORTEST_PROSE = 80
_FEWEST_UNNUMBERED = 3
_FEWEST_NOTICE_WORDS = 5
_DAY_OR_AMOUNT = re.compile(r"(?!(?:19|20)\d\d\b)[$€£]?\d")


class _Rank(NamedTuple):
    """Greater for a higher heading."""

    label: int
    """2 for a part, 1 for a chapter or an item, and else 0."""
    size: int = 0
    shortness_of_number: int = 0
    is_capitals: bool = False


def with_prominent_headings(parts: list[Part]) -> list[Part]:
    """The parts of a web page, in which short bold lines are headings if nothing else is."""
    if any(isinstance(part, Paragraph) and part.level for part in parts):
        return parts
    titles = {
        index: part
        for index, part in enumerate(parts)
        if isinstance(part, Paragraph) and part.prominence and not part.depth and _is_title(part)
    }
    return _with_headings(parts, titles, 0)


def with_bold_headings(parts: list[Part]) -> list[Part]:
    """The parts of a word processor's file, with bold lines as headings if it styles only a title.

    Bold is also emphasis, so a line must introduce content, and have a number or others like it.
    Where most repeat or hold a time, they name speakers, and none is a heading.
    """
    levels = [part.level for part in parts if isinstance(part, Paragraph) and part.level]
    titles = {} if levels[1:] else _bold_introductions(parts)
    texts = Counter(title.plain for title in titles.values())
    if 2 * sum(n for text, n in texts.items() if n > 1 or _TIME.search(text)) > len(titles):
        return parts
    if len(titles) < _FEWEST_UNNUMBERED:
        titles = {
            n: title for n, title in titles.items() if _number(title) or LABEL.match(title.plain)
        }
    return _with_headings(parts, titles, max(levels, default=0))


def is_notice(text: str) -> bool:
    """Whether a bold line is a sentence with a day or an amount, as a deadline is."""
    words = text.split()
    if len(words) < _FEWEST_NOTICE_WORDS or _NUMBER.match(text) or LABEL.match(text):
        return False
    figures = sum(bool(_DAY_OR_AMOUNT.match(word)) for word in words[2:])
    return figures > 0 and 2 * (figures + sum(word.islower() for word in words)) > len(words)


def _bold_introductions(parts: list[Part]) -> dict[int, Paragraph]:
    """The bold titles above prose, a list, a table or another such title, by their index."""
    titles: dict[int, Paragraph] = {}
    has_content = False
    for index, part in reversed(list(enumerate(parts))):
        if not isinstance(part, Paragraph):
            has_content = has_content or not isinstance(part, PageStart)
        elif _is_all_bold(part) and _is_title(part) and not is_notice(part.plain):
            if has_content:
                titles[index] = part
        else:
            is_prose = len(part.plain) > _SHORTEST_PROSE or _SENTENCE_END.search(part.plain)
            has_content = not part.level and bool(is_prose or part.depth)
    return dict(reversed(titles.items()))


def _is_all_bold(part: Paragraph) -> bool:
    """Whether a paragraph is one bold line, and no heading or item of a list with bullets."""
    is_line = "\n" not in part.text and not part.level and (not part.depth or part.marker[1:])
    return (
        bool(is_line) and part.text.startswith("**") and not _WORD.search(_BOLD.sub("", part.text))
    )


def _is_title(part: Paragraph) -> bool:
    text = part.plain
    if part.is_quoted:
        return False
    if LABEL.match(text):
        return len(text) <= _LONGEST_LABELLED
    is_sentence = text[-1] in ".,;:!" and not text.isupper()
    return len(text) <= _LONGEST and not is_sentence and text[0] != "(" and bool(_WORD.search(text))


def _with_headings(parts: list[Part], titles: dict[int, Paragraph], below: int) -> list[Part]:
    """`parts`, with each of `titles` as a heading under the level `below`."""
    parts = list(parts)
    above: list[_Rank] = []
    for index, title in titles.items():
        rank = _rank(title)
        # The lines of one title, such as a company, a statement and a date, stay together.
        is_numbered = rank.label or _number(title)
        is_subtitle = index - 1 in titles and not is_numbered and len(above) < _DEEPEST
        while above and above[-1] <= rank and not is_subtitle:
            above.pop()
        above.append(min(rank, above[-1]) if is_subtitle else rank)
        parts[index] = title._replace(level=below + len(above), depth=0)
    return parts


def _number(title: Paragraph) -> str:
    found = _NUMBER.match(f"{title.marker} {title.plain}".lstrip())
    return found[0] if found else ""


def _rank(title: Paragraph) -> _Rank:
    if label := LABEL.match(title.plain):
        return _Rank(2 if label[1] else 1)
    return _Rank(0, round(title.prominence), -_number(title).count("."), title.plain.isupper())
