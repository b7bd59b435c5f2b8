"""What each line of a text is, before anybody asks who speaks."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..lines import numbered_lines
from .emphasis import Unmark, from_text

SOFT_BREAK = "\x1f"
"""Parts rows that share a line of the file."""

_MARKS = re.compile(
    r"""(?P<fence>```[^`]*+$|~~~(?![^~]*+~~))
    | (?P<rule>(?:[-=_*]{3,}|(?:[-*]\ ){2,}[-*]|\|[-:|\ ]*+(?<=\|))$)
    | (?P<heading>\#{1,6}(?=\s)|\#{2,6}(?=[^#]))\s*+
    | (?P<bullet>[-*+•]\s++|>{1,2}\s*+)""",
    re.VERBOSE,
)
_BOLD = re.compile(r"[\W\d]{0,30}?(\*{2,3}|__)(?=\S).{1,200}?\1")


class RowKind(Enum):
    """What a row is by its own marks."""

    TEXT = auto()
    HEADING = auto()
    TABLE = auto()
    RULE = auto()
    CODE = auto()


class TextRow(NamedTuple):
    """A line that holds something, trimmed and with its emphasis taken off."""

    number: int
    gap: int
    """How many blank lines stand directly above."""
    kind: RowKind
    text: str
    margin: str = ""
    """The whitespace that it started with."""
    level: int = 0
    """Of a heading."""
    bullet: int = 0
    """The length of the bullet or the quotation mark that `text` starts with."""
    bold_end: int = 0
    """Where in `text` the bold that opens the line ends."""


def rows(text: str, unmark: Unmark) -> Iterator[TextRow]:
    """The rows of `text`."""
    # A fence that nothing closes, as people leave them in chats, hides no turns.
    last_fence = text.count("\n", 0, max(text.rfind("```"), text.rfind("~~~"), 0)) + 1
    in_code, above = False, 0
    for number, whole in numbered_lines(text):
        for piece in whole.split(SOFT_BREAK) if SOFT_BREAK in whole else (whole,):
            # Files that were joined end to end have a BOM at each seam.
            if not (line := piece.removeprefix("\ufeff").strip()):
                continue
            gap, above = max(number - above - 1, 0), number
            margin = piece[: len(piece) - len(piece.lstrip())] if piece[0] in " \t" else ""
            marks = None if line[0].isalnum() else _MARKS.match(line)
            is_fence = bool(marks and marks["fence"]) and number < last_fence
            if in_code or is_fence:
                in_code = not (in_code and (is_fence or line.endswith(("```", "~~~"))))
                yield TextRow(number, gap, RowKind.CODE, line, margin)
            elif (row := _row(number, gap, line, margin, marks, unmark)).text:
                yield row


def _row(
    number: int, gap: int, line: str, margin: str, marks: re.Match[str] | None, unmark: Unmark
) -> TextRow:
    if marks and marks["rule"]:
        return TextRow(number, gap, RowKind.RULE, line)
    if line[0] == "|" and line.count("|") > 2:
        return TextRow(number, gap, RowKind.TABLE, unmark(line))
    # In plain text, such as a chat, a line of pasted code may start with # too.
    if marks and marks["heading"] and (gap or number == 1 or unmark is not from_text):
        title = unmark(line[marks.end() :]).strip()
        return TextRow(number, gap, RowKind.HEADING, title, level=len(marks["heading"]))
    bold = _BOLD.match(line) if "**" in line or "__" in line else None
    bold_end = len(unmark(bold[0]).strip()) if bold else 0
    bullet = marks.end() if marks and marks["bullet"] else 0
    return TextRow(number, gap, RowKind.TEXT, unmark(line).strip(), margin, 0, bullet, bold_end)
