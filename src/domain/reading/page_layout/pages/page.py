"""A page as it is seen, from its words and its drawn lines."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from ..tables import find_grids, rules_across, take_ruled_tables
from ..tags import Tags, take_tagged_tables
from .geometry import Frame, Rect
from .initials import with_initials
from .model import Page, Run, rows_of, text_of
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
    runs = words.runs(box, grids)
    unseen: dict[str, Callable[[list[Run]], set[Run]]] = {
        "outside_page": partial(_outside, box),
        "drawn_twice": _copies,
        "watermarks": _watermarks,
    }
    dropped = {}
    for kind, find in unseen.items():
        if found := find(runs):
            dropped[kind] = text_of(found)
            runs = [run for run in runs if run not in found]
    runs = with_initials(runs)
    garbled = is_garbled(runs)
    runs, tagged = take_tagged_tables(runs, tags) if tags else (runs, [])
    runs, ruled, panels = take_ruled_tables(runs, grids)
    page = Page(frame, box, shown, runs, tagged + ruled, rules, dropped, is_garbled=garbled)
    page.panels, page.heading_levels = panels, tags.heading_levels if tags else {}
    page.has_false_tags = bool(tags and tags.tables and not (tagged or tags.heading_levels))
    return page


def _outside(box: Rect, runs: list[Run]) -> set[Run]:
    left, top, right, bottom = box
    return {
        run
        for run in runs
        if not (left < run.right and run.left < right and top < run.y < bottom + run.size)
        and not any(box.holds(word.left, word.bottom) for _, word in run.words())
    }


def _copies(runs: list[Run]) -> set[Run]:
    if len({run.text for run in runs}) == len(runs):
        return set()
    return {
        run
        for row in rows_of(runs)
        for before, run in pairwise(row)
        if run.text == before.text
        and max(run.left - before.left, abs(run.y - before.y)) < _SAME_PLACE_EMS * run.size
    }


def _watermarks(runs: list[Run]) -> set[Run]:
    """Large text that runs diagonally, or that lines of much smaller text are printed over."""
    large = [run for run in runs if run.size >= _SMALLEST_SLANTED_STAMP]
    return {run for run in large if run.slanted or _is_overprinted(run, runs)}


def _is_overprinted(stamp: Run, runs: list[Run]) -> bool:
    if stamp.size < _SMALLEST_LEVEL_STAMP or len(stamp.text) < _FEWEST_STAMP_LETTERS:
        return False
    letters = Rect(stamp.left + stamp.size, stamp.y - stamp.size / 2, stamp.right, stamp.y)
    return stamp.upright and any(
        3 * run.size < stamp.size
        and letters.top < run.middle < letters.bottom
        and min(run.right, letters.right) - max(run.left, letters.left) > stamp.size
        for run in runs
    )
