"""Turns that have their name and their time on two lines, as when copied from a web page."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from .lines import Line, Lines, ends_sentence
from .speakers import is_name
from .turn_openers import timed_opener

_LINES_TO_JUDGE = 300
_MIN_NAMED_SHARE = 0.8
_MAX_NAME_CHARS = 80


def join_split_headings(lines: Lines) -> Lines:
    """`lines` with each such pair as `Name  0:04`, if nearly every time has a name beside it."""
    head = list(islice(lines(), _LINES_TO_JUDGE))
    times = sum(map(_is_time, head))
    # With fewer lines, what stands beside the times is the speech itself.
    if times < 2 or len(head) < 3 * times - 1:
        return lines
    for name_first in (True, False):
        named = sum(_heading(*pair, name_first) is not None for pair in pairwise(head))
        if named >= _MIN_NAMED_SHARE * times:
            break
    else:
        return lines
    return lambda: _joined(lines(), name_first)


def _joined(lines: Iterable[Line], name_first: bool) -> Iterator[Line]:
    held: Line | None = None
    for line in lines:
        heading = held and _heading(held, line, name_first)
        if released := heading or held:
            yield released
        held = None if heading else line
    if held:
        yield held


def _heading(upper: Line, lower: Line, name_first: bool) -> Line | None:
    name, time = (upper, lower) if name_first else (lower, upper)
    if _is_time(time) and _is_bare_name(name.text):
        return upper._replace(text=f"{name.text}  {time.text}")
    return None


def _is_time(line: Line) -> bool:
    return timed_opener(line.text, with_speech=False) is not None


def _is_bare_name(text: str) -> bool:
    is_bare = len(text) <= _MAX_NAME_CHARS and ":" not in text and not ends_sentence(text)
    return is_bare and is_name(text)
