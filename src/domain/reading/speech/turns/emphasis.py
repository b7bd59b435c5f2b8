"""Emphasis and escapes taken off a line, so that none of them ends up in a name or in speech."""

import re
from collections.abc import Callable

Unmark = Callable[[str], str]

# Code comes first in each, since text in backticks is not Markdown.
_CODE = r"(?P<code>``[^`]++``|`[^`]++`)"
_ESCAPE = re.compile(rf"{_CODE}|\\(?P<mark>[!-/:-@\[-`{{-~])|\\$|(?P<ampersand>&)amp;")
_BOLD = re.compile(
    rf"{_CODE}|(?<![\\*])"
    r"(?:\*{3}(?P<both>[^\s*][^*]{0,300}+)\*{3}|\*\*(?P<starred>[^\s*].{0,300}?)\*\*)"
)
_LINED = re.compile(rf"{_CODE}|(?<![\w\\])__(?P<lined>\S.{{0,300}}?)__")
# Our writer escapes every star in the text that could open a span, so the rest are its own.
_WRITTEN = re.compile(
    r"(?P<escape>\\.)|(?P<mark>\*{1,3}+)(?=\S)(?P<emphasis>(?:\\.|[^*\\])++)(?<=\S)(?P=mark)"
)


def from_text(line: str) -> str:
    """A line of plain text, into which people still put bold names."""
    return _BOLD.sub(_content, line) if "**" in line else line


def from_markdown(line: str) -> str:
    """A line that someone wrote as Markdown. A lone `*` may be meant, and stays."""
    return _unescaped(from_text(_LINED.sub(_content, line) if "__" in line else line))


def from_converted(line: str) -> str:
    """A line that our writer made of a page or an office file. Links and deletions stay."""
    return _unescaped(_WRITTEN.sub(_content, line) if "*" in line else line)


def _unescaped(line: str) -> str:
    return _ESCAPE.sub(_content, line) if "\\" in line or "&" in line else line


def _content(span: re.Match[str]) -> str:
    return span[span.lastgroup] if span.lastgroup else ""
