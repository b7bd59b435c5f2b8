"""Markdown taken off a line, so that none of it ends up in speech."""

import re
from collections.abc import Callable, Iterable, Iterator

from .clock import CLOCK
from .lines import Line

_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|\\$")
_BOLD = re.compile(r"(?<![\w\\*])(\*\*|__)(?=\S)(.{1,200}?)\1")
_LINKED_CLOCK = re.compile(rf"(\[{CLOCK}\])\([^()\s]*+\)")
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


def without_bold(text: str) -> str:
    return _BOLD.sub(r"\2", text) if "**" in text or "__" in text else text


def from_markdown(lines: Iterable[Line]) -> Iterator[Line]:
    """Lines that someone wrote as Markdown. A lone `*` may be meant, and stays."""
    return _unescaped(lines, lambda text: _LINKED_CLOCK.sub(r"\1", without_bold(text)))


def from_converted_docx(lines: Iterable[Line]) -> Iterator[Line]:
    """Lines of the Markdown that a DOCX was converted to, as Word shows them."""
    return _unescaped(lines, _without_spans)


def _unescaped(lines: Iterable[Line], unmark: Callable[[str], str]) -> Iterator[Line]:
    for line in lines:
        if text := _ESCAPE.sub(r"\1", unmark(line.text)).replace("&amp;", "&").strip():
            yield Line(line.number, line.gap, text)


def _without_spans(text: str) -> str:
    for _ in range(_MAX_NESTED_SPANS):
        text = _CONVERTED_SPAN.sub(
            lambda span: span[span.lastgroup] if span.lastgroup else "", text
        )
    return text
