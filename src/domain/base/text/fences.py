"""Fenced code in Markdown, found line by line for text that is not parsed as a whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LIST_MARK = re.compile(r"(?:[-*+]|\d{1,9}[.)]) ")
_FENCE_LINE = re.compile(
    rf"^((?:[ \t>]|{_LIST_MARK.pattern})*+)(`{{3,}}+(?![^\n]*`)|~{{3,}}+)([^\n]*)", re.MULTILINE
)


class Fence(NamedTuple):
    """A fenced block."""

    start: int
    end: int
    missing_closer: str = ""
    """The line that would close the block, if the text ends inside it."""


def fences(text: str) -> Iterator[Fence]:
    """The fenced blocks of `text`, in order."""
    opener = None
    for line in _FENCE_LINE.finditer(text):
        if opener is None:
            opener = line
        elif _closes(line, opener):
            yield Fence(opener.start(), line.end(2))
            opener = None
    if opener:
        yield Fence(opener.start(), len(text.rstrip()), _margin(opener) + opener[2])


def close_fence(text: str) -> str:
    """`text`, with a closing line if it ends inside a fenced block."""
    closer = "".join(fence.missing_closer for fence in fences(text))
    return f"{text}\n{closer}" if closer else text


def _closes(line: re.Match[str], opener: re.Match[str]) -> bool:
    is_bare = line[2].startswith(opener[2]) and not line[3].strip()
    return is_bare and "".join(line[1].split()) == "".join(_margin(opener).split())


def _margin(opener: re.Match[str]) -> str:
    """What stands in front of a block's later lines: its quotation marks, and no list mark."""
    return _LIST_MARK.sub(lambda mark: " " * len(mark[0]), opener[1])
