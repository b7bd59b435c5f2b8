"""Where a text may be cut.

Each `last_*` function gives the last place of its kind with `low < end <= high` at which a piece
may end, after its last visible character. Each `first_*` function gives the first place with
`low <= start < high` at which one may start. They look only between those bounds.
"""

import re
from collections.abc import Callable

import regex

from .abbreviations import is_abbreviation

TextFinder = Callable[[str, int, int], int | None]

LONGEST_WORD = 256
"""A longer run without spaces is data, or a script that has none, and may be cut anywhere."""

_LONGEST_LINE = 100_000
_LONG_GRAPHEME = 16
_GLANCE = 64
# These end a sentence only before whitespace. The others belong to scripts that need none.
_SPACED_STOPS = ".!?…"
_STOPS = _SPACED_STOPS + "。！？｡।॥؟۔։።။។"
_CLOSERS = "\"'”’»)\\]*_」』）】"
_STOP = f"[{_STOPS}]"
_NEXT_STOP = re.compile(_STOP)
_LAST_STOP = regex.compile(f"(?r){_STOP}")
_AFTER_STOP = re.compile(f"[{_STOPS}{_CLOSERS}]{{0,8}}")
_SENTENCE_TAIL = regex.compile(f"(?r){_STOP}[{_CLOSERS}]{{0,8}}")
# No-break spaces are there to prevent a cut.
_BREAKING_SPACE = r"[^\S\u00a0\u2007\u202f]"
_LAST_SPACE = regex.compile(f"(?r){_BREAKING_SPACE}")
_NEXT_SPACE = re.compile(_BREAKING_SPACE)
_WHITESPACE = re.compile(r"\s*")
# A space parts the thousands of a number in many languages.
_IN_NUMBER = r"[.,:/'’_\-]|[ \u00a0\u202f](?=\d{3}(?!\d))"
_INSIDE_NUMBER = re.compile(
    rf"(?<=\d)(?:{_IN_NUMBER}|[eE][+-]?)?\d|(?<=\d[.,:/'’_\-eE])[+-]?\d|(?<=\d[eE][+-])\d"
    r"|(?<=\d[ \u00a0\u202f])\d{3}(?!\d)"
)
_NEVER_JOINED = re.compile("[\0-\u02ff\u2010-\u2027]{2}")  # Latin letters, quotes and dashes.
_GRAPHEME = regex.compile(r"\X")


def is_grapheme_boundary(text: str, position: int, anchor: int) -> bool:
    """Whether `position` lies between graphemes, given that the earlier `anchor` does."""
    pair = text[position - 1 : position + 1]
    if len(pair) < 2 or pair.isascii() or _NEVER_JOINED.match(pair):
        return pair != "\r\n"
    # The slice keeps the engine from counting flags back to the start of the text.
    near = text[anchor : position + 1]
    return _end_of(_GRAPHEME.match(near, len(near) - 2)) < len(near)


def skip_whitespace(text: str, position: int) -> int:
    """Where the first visible grapheme from `position` starts, or the end of the text."""
    if not text[position : position + 1].isspace():
        return min(position, len(text))
    if "!" <= text[position + 1 : position + 2] <= "~":  # The usual case: one space, then ASCII.
        return position + 1
    start = _end_of(_WHITESPACE.match(text, position))
    # A mark takes the space before it as its base.
    is_plain = text[start : start + 1].isascii()
    return start if is_plain or is_grapheme_boundary(text, start, start - 1) else start - 1


def trim_end(text: str, low: int, position: int) -> int | None:
    """Where the last visible grapheme between `low` and `position` ends."""
    end = position
    while end > low and text[end - 1].isspace():
        near = low if end - low < _GLANCE else end - _GLANCE
        end = near + len(text[near:end].rstrip())
    if end <= low:
        return None
    if text[end - 1].isascii() or not text[end : end + 1].isspace():
        return end
    # A few characters, such as the Arabic number sign, join the space after them.
    return end if is_grapheme_boundary(text, end, end - 1) else end + 1


def last_paragraph(text: str, low: int, high: int) -> int | None:
    """Find the last end before a blank line."""
    newline = text.rfind("\n", low, _past_whitespace(text, high))
    while newline > low and (earlier := text.rfind("\n", low, newline)) >= 0:
        if text[earlier:newline].isspace():
            return _end_before(text, low, high, earlier)
        newline = earlier
    return None


def last_closed_line(text: str, low: int, high: int) -> int | None:
    """Find the last line end that ends a sentence: a paragraph, where those are single lines."""
    while (end := last_line(text, low, high)) is not None:
        if ends_sentence(text, end):
            return end
        high = end - 1
    return None


def last_sentence(text: str, low: int, high: int) -> int | None:
    """Find the last sentence end."""
    for stop in _LAST_STOP.finditer(text, low, high):
        end = _sentence_end(text, stop.start())
        if end is not None and end <= high:
            return end
    return None


def last_line(text: str, low: int, high: int) -> int | None:
    """Find the last line end."""
    return _end_before(text, low, high, text.rfind("\n", low, _past_whitespace(text, high)))


def last_word(text: str, low: int, high: int) -> int | None:
    """Find the last word end."""
    found = _LAST_SPACE.search(text, low, high + 1)
    return _end_before(text, low, high, found.start()) if found else None


def last_nearby_word(text: str, low: int, high: int, *, longest: int = LONGEST_WORD) -> int | None:
    """Find the last word end, unless the run after it is longer than the `longest` word."""
    return last_word(text, max(low, high - longest), high)


def last_grapheme(text: str, low: int, high: int, *, anchor: int) -> int | None:
    """Find the last grapheme end. `anchor` is a grapheme boundary at or before `low`."""
    for end in range(high, max(low, high - _LONG_GRAPHEME), -1):
        if is_grapheme_boundary(text, end, anchor):
            return end
    # Inside so long a grapheme, one pass forward costs less than stepping further back.
    ends = (anchor + found.end() for found in _GRAPHEME.finditer(text[anchor : high + 1]))
    return max((end for end in ends if low < end <= high), default=None)


def last_visible_grapheme(text: str, low: int, high: int, *, anchor: int) -> int | None:
    """Find the last grapheme end that leaves no whitespace at the end of the piece."""
    end = last_grapheme(text, low, high, anchor=anchor)
    return None if end is None else trim_end(text, low, end)


def last_character(text: str, low: int, high: int) -> int | None:
    """Find the last end of any kind, for a grapheme that alone is over budget."""
    return high if high > low else None


def outside_number(text: str, end: int) -> int:
    """Return `end`, or where the number starts that a cut there would turn into another."""
    if not _INSIDE_NUMBER.match(text, end):
        return end
    while end and _INSIDE_NUMBER.match(text, end):
        end -= 1
    return len(text[:end].rstrip("+-−$€£¥").rstrip(" "))


def first_sentence(text: str, low: int, high: int) -> int | None:
    """Find the first sentence start."""
    for stop in _NEXT_STOP.finditer(text, max(low - 4, 0), high):
        end = _sentence_end(text, stop.start())
        if end is not None and low <= (start := skip_whitespace(text, end)) < high:
            return start
    return None


def first_line(text: str, low: int, high: int) -> int | None:
    """Find the first line start, indentation included."""
    newline = text.find("\n", max(low - 1, 0), high)
    if newline < 0 or (visible := skip_whitespace(text, newline)) >= high:
        return None
    return text.rfind("\n", newline, visible) + 1


def first_word(text: str, low: int, high: int) -> int | None:
    """Find the first word start."""
    space = _NEXT_SPACE.search(text, max(low - 1, 0), high)
    start = skip_whitespace(text, space.start()) if space else high
    return start if low <= start < high else None


def first_grapheme(text: str, low: int, high: int, *, anchor: int) -> int | None:
    """Find the first grapheme start. `anchor` is a grapheme boundary before `low`."""
    return next((p for p in range(low, high) if is_grapheme_boundary(text, p, anchor)), None)


def line_end(text: str, start: int, stop: int) -> int | None:
    """Where the line at `start` ends, unless it is too long to be a row or a line of code."""
    end = text.find("\n", start, min(start + _LONGEST_LINE, stop))
    if end < 0 and stop - start > _LONGEST_LINE:
        return None
    return trim_end(text, start, stop if end < 0 else end)


def word_end(text: str, start: int, stop: int) -> int:
    """Where the word at `start` ends; or its first grapheme, if it is too long to be a word."""
    space = _NEXT_SPACE.search(text, start + 1, min(start + LONGEST_WORD, stop))
    if space is None and stop - start > LONGEST_WORD:
        return grapheme_end(text, start, stop)
    return trim_end(text, start, space.start() if space else stop) or stop


def grapheme_end(text: str, start: int, stop: int) -> int:
    """Where the grapheme at `start` ends. No script has a real one as long as the longest word."""
    return start + _end_of(_GRAPHEME.match(text[start : min(start + LONGEST_WORD, stop)]))


def ends_sentence(text: str, end: int) -> bool:
    """Whether the text before `end` closes a sentence."""
    tail = _SENTENCE_TAIL.match(text, 0, end)
    return tail is not None and _sentence_end(text, tail.start()) is not None


def _sentence_end(text: str, stop: int) -> int | None:
    """Where the sentence ends that the stop character at `stop` closes, if it closes one."""
    end = _end_of(_AFTER_STOP.match(text, stop))
    if text[stop] in _SPACED_STOPS and end < len(text) and not _NEXT_SPACE.match(text, end):
        return None
    if is_abbreviation(text, stop):
        return None
    return end if is_grapheme_boundary(text, end, stop) else None


def _past_whitespace(text: str, position: int) -> int:
    if not text[position : position + 1].isspace():
        return position
    return _end_of(_WHITESPACE.match(text, position, position + LONGEST_WORD))


def _end_before(text: str, low: int, high: int, gap: int) -> int | None:
    end = trim_end(text, low, gap)
    return end if end is not None and end <= high else None


def _end_of(match: re.Match[str] | regex.Match[str] | None) -> int:
    """The end of a match that cannot fail."""
    assert match is not None
    return match.end()
