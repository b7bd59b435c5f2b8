"""Markdown taken off a line, so that none of it ends up in speech."""

import re
from collections.abc import Callable

from .clock import CLOCK

Unmark = Callable[[str], str]

# Code comes first in each, since text in backticks is not Markdown.
_CODE = r"(?P<code>``[^`]++``|`[^`]++`)"
_ESCAPE = re.compile(rf"{_CODE}|\\(?P<mark>[!-/:-@\[-`{{-~])|\\$|(?P<ampersand>&)amp;")
_BOLD = (
    rf"{_CODE}|(?<![\\*])"
    rf"(?:\*{{3}}(?P<both>[^\s*][^*]{{0,300}}+)\*{{3}}|\*\*(?P<starred>[^\s*].{{0,300}}?)\*\*)"
)
_BOLD_IN_TEXT = re.compile(_BOLD)
_BOLD_IN_MARKDOWN = re.compile(rf"{_BOLD}|(?<![\w\\])__(?P<lined>\S.{{0,300}}?)__")
_LINKED_CLOCK = re.compile(
    rf"\[[\[(]?(?P<clock>{CLOCK}|\d{{1,3}}(?:\.\d\d){{1,2}})[\])]?\] ?"
    r"\((?=[^()\s]*?(?:[:#/?]|\.\w))(?!\d+:\d)(?:[^()\s]++|\([^()\s]*+\))*+\)"
)
# The converter escapes every mark in the text that could open a span, so the rest are its own.
_CONVERTED_SPAN = re.compile(
    r"""(?P<escape>\\.)
    | (?P<mark>\*{1,3}+)(?=\S)(?P<emphasis>(?:\\.|[^*\\])++)(?<=\S)(?P=mark)
    | ~~(?P<struck>(?:\\.|[^~\\])++)~~
    | !\[[^\[\]]*+\]\([^()]*+\)
    | \[(?P<link>(?:\\[^\[]|[^\[\]\\])*+)\]\([^()]*+\)""",
    re.VERBOSE,
)
_MAX_NESTED_SPANS = 3


def from_text(line: str) -> str:
    """A line of plain text, into which people still put bold names and linked times."""
    return _BOLD_IN_TEXT.sub(_content, _unlinked(line)) if "**" in line else _unlinked(line)


def from_markdown(line: str) -> str:
    """A line that someone wrote as Markdown. A lone `*` may be meant, and stays."""
    if "**" in line or "__" in line:
        line = _BOLD_IN_MARKDOWN.sub(_content, line)
    return _unescaped(_unlinked(line))


def from_converted_docx(line: str) -> str:
    """A line of the Markdown that a DOCX was converted to, as Word shows it."""
    for _ in range(_MAX_NESTED_SPANS):
        line = _CONVERTED_SPAN.sub(_content, line)
    return _unescaped(line)


def _unlinked(line: str) -> str:
    """Notes link a time to the recording, and some write it as 1.14.00."""
    return _LINKED_CLOCK.sub(_bracketed, line) if "(" in line and "]" in line else line


def _bracketed(link: re.Match[str]) -> str:
    clock = link["clock"]
    return f"[{clock if ':' in clock else clock.replace('.', ':')}]"


def _unescaped(line: str) -> str:
    return _ESCAPE.sub(_content, line) if "\\" in line or "&" in line else line


def _content(span: re.Match[str]) -> str:
    return span[span.lastgroup] if span.lastgroup else ""
