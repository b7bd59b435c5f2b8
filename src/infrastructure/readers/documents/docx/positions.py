"""Superscripts and subscripts that are made by moving a run off its line."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .....domain.reading.content.inline import HIDDEN, LOWERED, RAISED, Look
from .styles import Elevation, WordStyles

_BREAKS = ("br", "cr", "tab", "ptab")
# Parts of the neighbour's size. Less than this only lines up two fonts.
_LEAST_MOVE, _LEAST_MOVE_IF_SMALLER = 1 / 5, 1 / 13
# Characters. More than this is a phrase that was moved for the layout.
_LONGEST, _LONGEST_IF_SMALLER = 8, 40


class _RunsAtOneHeight(NamedTuple):
    """Neighbouring runs at one height."""

    runs: list[Element]
    rise: float
    size: float
    length: int


def shifts(paragraph: Element, styles: WordStyles, look: Look) -> dict[Element, int]:
    """`RAISED` or `LOWERED` for each run that stands clearly off the text beside it."""
    if not styles.has_positions and next(paragraph.iter("position"), None) is None:
        return {}
    found: dict[Element, int] = {}
    for line in _lines(paragraph, styles, look):
        stretches = list(_stretches(line))
        for index, stretch in enumerate(stretches):
            beside = stretches[max(index - 1, 0) : index] + stretches[index + 1 : index + 2]
            if any(_stands_off(stretch, other) for other in beside):
                found |= dict.fromkeys(stretch.runs, RAISED if stretch.rise > 0 else LOWERED)
    return found


def _stands_off(stretch: _RunsAtOneHeight, other: _RunsAtOneHeight) -> bool:
    if not stretch.rise or stretch.size > other.size:
        return False
    is_smaller = stretch.size < other.size
    apart = stretch.rise - other.rise if stretch.rise > 0 else other.rise - stretch.rise
    least = other.size * (_LEAST_MOVE_IF_SMALLER if is_smaller else _LEAST_MOVE)
    longest = _LONGEST_IF_SMALLER if is_smaller else _LONGEST
    return min(abs(stretch.rise), apart) >= least and stretch.length <= longest


def _stretches(line: list[tuple[Element, Elevation, int]]) -> Iterator[_RunsAtOneHeight]:
    for rise, group in groupby(line, lambda entry: entry[1].rise):
        runs, places, lengths = zip(*group, strict=True)
        if any(lengths):
            yield _RunsAtOneHeight(
                list(runs), rise, max(place.size for place in places), sum(lengths)
            )


def _lines(
    paragraph: Element, styles: WordStyles, look: Look
) -> Iterator[list[tuple[Element, Elevation, int]]]:
    """The shown runs between breaks, each with its place and how many characters it prints."""
    inherited = styles.paragraph_place(paragraph.find("pPr"))
    line: list[tuple[Element, Elevation, int]] = []
    for run in _runs(paragraph):
        properties = run.find("rPr")
        if styles.look(properties, look).style & HIDDEN:
            continue
        place = styles.place(properties, inherited)
        for child in run:
            if child.tag in _BREAKS:
                yield line
                line = []
            elif child.tag == "t":
                line.append((run, place, len((child.text or "").strip())))
            elif child.tag in ("sym", "noBreakHyphen"):
                line.append((run, place, 1))
    yield line


def _runs(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag == "r":
            yield child
        elif child.tag not in ("del", "moveFrom", "oMath"):
            yield from _runs(child)
