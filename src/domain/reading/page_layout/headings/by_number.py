"""Headings that a number announces: `1. DUTIES.`, `Article 4`, `2.3.1`.

Numbers that count up form a series. It is headings only if most of it has titles, and then all of
it is: a clause without a heading would be cited as the one before it.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, define

from ..flow.body import BodyType
from ..pages.marks import DOTTED_LINE, SECTION_NUMBER, WORD, roman_value
from ..pages.model import LARGER, Element, GroupKind, LineGroup
from ..thresholds import Prose

_MOST_TITLE_WORDS = 14
_MOST_TITLE_LINES = 2
_LONGEST_MINOR_WORD = 4
_MOST_OPEN_SERIES = 12
_LONGEST_LIST = 7
_TITLE_END = re.compile(r"(?<=[^\W\d]{2})[.:](?= |$)|(?<=[)\d])[.:](?= |$)")
_PAGE_REFERENCE = re.compile(r"\d{1,4}")


class Scheme(NamedTuple):
    """What the numbers of a series share. `2.3.1` has the parents 2 and 3."""

    word: str
    kind: str
    parents: tuple[str, ...]
    is_bracketed: bool


@define(eq=False)
class Clause:
    """A numbered paragraph, which may be a heading."""

    paragraph: LineGroup
    scheme: Scheme
    number: str
    title_end: int
    """Where the title, or else the number, ends in the paragraph's lines, joined by spaces."""
    is_titled: bool
    is_alone: bool
    """Whether the paragraph is nothing but the number and its title."""
    series: list["Clause"] = Factory(list)


def numbered_headings(
    elements: list[Element], by_type: set[LineGroup], body: BodyType
) -> tuple[dict[LineGroup, Clause], set[LineGroup]]:
    """The clauses that are headings, and the numbered paragraphs that must not be."""
    found = (
        _clause(element, element in by_type, body)
        for element in elements
        if isinstance(element, LineGroup) and element.role in (GroupKind.PROSE, GroupKind.ITEM)
    )
    places = {element: index for index, element in enumerate(elements)}
    headings: dict[LineGroup, Clause] = {}
    refused: set[LineGroup] = set()
    for series in _series([clause for clause in found if clause]):
        if _is_headings(series, by_type, places, elements):
            headings |= {clause.paragraph: clause for clause in series}
        elif series[1:]:
            refused |= {
                c.paragraph for c in series if c.paragraph.lines[0].size < LARGER * body.size
            }
    return headings, refused


def _clause(paragraph: LineGroup, stands_out: bool, body: BodyType) -> Clause | None:
    first = paragraph.lines[0]
    mark = SECTION_NUMBER.match(f"{first.text} ")
    if not mark or not first.upright or DOTTED_LINE.search(first.text):
        return None
    *parents, number = mark["number"].split(".")
    word = (mark["word"] or "").lower()
    is_entry = len(first.parts) > 1 and _PAGE_REFERENCE.fullmatch(first.parts[-1].text)
    is_marked = word or parents or mark["stop"] or (stands_out and number.isdecimal())
    text = " ".join(line.text for line in paragraph.lines[: _MOST_TITLE_LINES + 2])
    if (
        is_entry
        or not is_marked
        or (text[mark.end() : mark.end() + 1].islower() and not stands_out)
    ):
        return None
    kind = "digit" if number[0].isdecimal() else "roman" if number[1:] else "letter"
    scheme = Scheme(word, kind, tuple(parents), mark["stop"] == ")")
    end = len(text) if stands_out else _title_end(paragraph, text, mark, body)
    return Clause(paragraph, scheme, number, end or mark.end() - 1, end > 0, end == len(text))


def _title_end(paragraph: LineGroup, text: str, mark: re.Match[str], body: BodyType) -> int:
    """The offset at which the title after a number ends. 0 if there is none."""
    lines = paragraph.lines
    if mark.end() > len(text):
        return len(text) if mark["word"] and not mark["stop"] else 0
    gaps_in_number = 1 if mark["word"] else 0
    if lines[0].wide_gaps > gaps_in_number:
        return 0
    bold = 0 if body.bold else lines[0].bold_until
    if lines[0].bold and lines[1:] and lines[1].bold_until:
        bold += 1 + lines[1].bold_until
    stop = _TITLE_END.search(text, mark.end())
    is_short = len(lines) <= _MOST_TITLE_LINES and text[-1] not in ",;"
    end = stop.end() if stop else len(text) if is_short else len(lines[0].text)
    if bold > mark.end() and not text[bold + 1 : bold + 2].islower():
        end = bold
    elif not (stop or is_short or text[end + 1 : end + 2].isupper()):
        return 0
    title = text[mark.end() : end]
    words = title.split()
    if not WORD.search(title) or len(words) > _MOST_TITLE_WORDS:
        return 0
    if end == bold or title.isupper():
        return end
    if not (mark["word"] or "." in mark["number"]):
        return 0
    is_title_case = all(not w[0].islower() or len(w) <= _LONGEST_MINOR_WORD for w in words)
    is_phrase = end == len(text) and len(lines) == 1 and text[-1] not in ".:,;"
    return end if (is_title_case and not words[-1].islower()) or is_phrase else 0


def _series(clauses: list[Clause]) -> list[list[Clause]]:
    every: list[list[Clause]] = []
    recent: list[list[Clause]] = []
    for clause in clauses:
        fitting = [series for series in reversed(recent) if _is_next(series[-1], clause)]
        if fitting:
            clause.series = min(fitting, key=lambda series: _unlikeness(series[-1], clause))
            recent = recent[: next(n for n, s in enumerate(recent) if s is clause.series) + 1]
        else:
            every.append(clause.series)
            recent = [*recent[-_MOST_OPEN_SERIES:], clause.series]
        clause.series.append(clause)
    return every


def _is_next(before: Clause, clause: Clause) -> bool:
    if before.scheme._replace(kind="") != clause.scheme._replace(kind=""):
        return False
    one, other = before.number, clause.number
    if one.isdecimal() and other.isdecimal():
        # One number may be lost in a paragraph, or struck out.
        longest_step = 2 if before.is_titled and clause.is_titled else 1
        return 0 < int(other) - int(one) <= longest_step
    if set(one + other) <= set("IVXL") and roman_value(other) == roman_value(one) + 1:
        return True
    return len(one) == len(other) and one[:-1] == other[:-1] and ord(other[-1]) == ord(one[-1]) + 1


def _unlikeness(before: Clause, clause: Clause) -> tuple[bool, int]:
    one, other = before.paragraph.lines[0], clause.paragraph.lines[0]
    return before.is_titled != clause.is_titled, round(abs(one.left - other.left) / other.size)


def _is_headings(
    series: list[Clause],
    by_type: set[LineGroup],
    places: dict[Element, int],
    elements: list[Element],
) -> bool:
    titled = [clause for clause in series if clause.is_titled]
    if 2 * len(titled) <= len(series):
        return False
    if any(clause.paragraph in by_type for clause in titled):
        return True
    # Labels in a figure, and entries of the contents, are followed by no running text.
    nearby = (
        e
        for c in titled
        for at in [places[c.paragraph]]
        for e in elements[at + 1 if c.is_alone else at : at + 3]
    )
    if not any(_is_running_text(element) for element in nearby):
        return False
    scheme = series[0].scheme
    if not series[1:]:
        return bool(scheme.word or scheme.parents) and series[0].is_alone
    # Items of a list follow one another with nothing between them.
    is_list = all(places[b.paragraph] == places[a.paragraph] + 1 for a, b in pairwise(series))
    if not is_list or all(clause.is_alone for clause in series):
        return not is_list
    is_capitals = all(c.paragraph.lines[0].text[: c.title_end].isupper() for c in titled)
    return bool(scheme.word or scheme.parents or is_capitals or len(series) > _LONGEST_LIST)


def _is_running_text(element: Element) -> bool:
    return (
        isinstance(element, LineGroup) and len(element.lines[0].text) >= Prose.FULL_LINE_CHARACTERS
    )
