"""What each line of a text is, before anybody asks who speaks."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from .lines import filled_lines
from .markdown import Unmark, from_text

_FENCE = re.compile(r"```[^`]*$|~~~")
_RULE = re.compile(r"[-=_*]{3,}|(?:[-*] ){2,}[-*]|\|[-:| ]*+(?<=\|)")
_HEADING = re.compile(r"(#{1,6}(?=\s)|#{2,6}(?=[^#]))\s*+")
_BULLET = re.compile(r"[-*+•]\s++|>{1,2}\s*+")
_BOLD = re.compile(r"[\W\d]{0,30}?(\*{2,3}|__)(?=\S).{1,200}?\1")


class Kind(Enum):
    TEXT = auto()
    HEADING = auto()
    TABLE = auto()
    RULE = auto()
    CODE = auto()


class Row(NamedTuple):
    """A line that holds something, with its Markdown taken off."""

    number: int
    gap: int
    """How many blank lines stand directly above."""
    kind: Kind
    text: str
    level: int = 0
    """Of a heading."""
    indent: int = 0
    """The length of the bullet or the quotation mark that `text` starts with."""
    bold_end: int = 0
    """Where in `text` the bold that opens the line ends."""


def rows(text: str, unmark: Unmark) -> Iterator[Row]:
    # A fence that nothing closes, as people leave them in chats, hides no turns.
    last_fence = text.count("\n", 0, max(text.rfind("```"), text.rfind("~~~"), 0)) + 1
    in_code = False
    for number, gap, line in filled_lines(text):
        is_fence = bool(_FENCE.match(line)) and number < last_fence
        if in_code or is_fence:
            in_code = not (in_code and (is_fence or line.endswith(("```", "~~~"))))
            yield Row(number, gap, Kind.CODE, line)
        elif _RULE.fullmatch(line):
            yield Row(number, gap, Kind.RULE, line)
        elif (row := _row(number, gap, line, unmark)).text:
            yield row


def _row(number: int, gap: int, line: str, unmark: Unmark) -> Row:
    if line[0] == "|" and line.count("|") > 2:
        return Row(number, gap, Kind.TABLE, unmark(line))
    # In plain text, such as a chat, a line of pasted code may start with # too.
    heading = _HEADING.match(line) if gap or number == 1 or unmark is not from_text else None
    if heading:
        return Row(
            number, gap, Kind.HEADING, unmark(line[heading.end() :]).strip(), len(heading[1])
        )
    bullet, bold = _BULLET.match(line), _BOLD.match(line)
    bold_end = len(unmark(bold[0]).strip()) if bold else 0
    return Row(
        number, gap, Kind.TEXT, unmark(line).strip(), 0, bullet.end() if bullet else 0, bold_end
    )
