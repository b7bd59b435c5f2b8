"""The blocks in one stretch of Markdown, from the parser's events."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pyromark

from .....domain.documents.model import Block, ContentType, Heading
from .....domain.text.boundaries import trim_end
from ...refusals import AS_TEXT, MOST_LEVELS, too_deep
from ..blocks import add_block

_KINDS = {
    "Table": ContentType.TABLE,
    "CodeBlock": ContentType.CODE,
    "List": ContentType.LIST,
    "Item": ContentType.LIST,
}
_CONTAINERS = ("Item", "BlockQuote")
_OPTIONS = pyromark.Options.ENABLE_TABLES
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_PREFIX = 256
_DEEPEST_BLOCK = 16


class Top(NamedTuple):
    """An element that is in no other."""

    name: str
    start: int
    end: int
    found: list[Block]
    """Itself as a block or, for a quotation, the blocks in it."""
    heading: Heading | None = None


class _Open(NamedTuple):
    kind: ContentType
    start: int
    children: list[Block]


class Window:
    """Parses `lead + text[start:end]`, where `lead` reopens a block that began before `start`."""

    def __init__(self, text: str, start: int, end: int, lead: str, grain: int) -> None:
        self._text = text
        self._grain = grain
        self._source = lead + text[start:end]
        self._data = None
        if not self._source.isascii():
            self._source = _SURROGATE.sub("\ufffd", self._source)
            self._data = self._source.encode()
        self._first = self._taken = start
        self._byte, self._character = 0, start - len(lead)

    def tops(self, resolve: Callable[[Any], tuple[str, str] | None]) -> list[Top]:
        """In order. `resolve` answers for links that are defined outside the window."""
        events: Iterator[Any] = pyromark.events_with_range(
            self._source, options=_OPTIONS, merge_text=True, broken_link_callback=resolve
        )
        tops = []
        for event, span in events:
            tag: Any = {event: None} if isinstance(event, str) else event["Start"]
            name, start = _name(tag), self._start(span["start"])
            heading, found = None, []
            if name == "Heading":
                title, end = _title(events), self._end(start, span["end"])
                heading = Heading(int(tag[name]["level"][1]), title, start, end)
            elif name != "Rule":
                found = self._blocks(name, start, events)
            tops.append(Top(name, start, self._end(start, span["end"]), found, heading))
        return tops

    def _blocks(self, name: str, start: int, events: Iterator[Any]) -> list[Block]:
        """Consume the events of the element that has just started."""
        opened = [_Open(ContentType.NARRATIVE, start, [])]
        if name in _KINDS:
            opened.append(_Open(_KINDS[name], start, []))
        depth, levels = 1, 0
        for event, span in events:
            if "Start" in event:
                depth += 1
                name = _name(event["Start"])
                levels += name in _CONTAINERS
                if levels > MOST_LEVELS:
                    raise too_deep(AS_TEXT)
                if name in _KINDS:
                    opened.append(_Open(_KINDS[name], self._start(span["start"]), []))
            elif "End" in event:
                name = _name(event["End"])
                levels -= name in _CONTAINERS
                if name in _KINDS:
                    self._close(opened, span["end"])
                if not (depth := depth - 1):
                    break
        return opened[0].children

    def _close(self, opened: list[_Open], byte: int) -> None:
        kind, start, children = opened.pop()
        text, end = self._text, self._end(start, byte)
        if end <= start or len(opened) > _DEEPEST_BLOCK:
            return
        header_end = None
        if kind is ContentType.TABLE:
            delimiter_end = text.find("\n", text.find("\n", start, end) + 1, end)
            header_end = end if delimiter_end < 0 else trim_end(text, start, delimiter_end)
        inner = tuple(children) if end - start > self._grain else ()
        grain = self._grain if kind is ContentType.LIST else 0
        add_block(opened[-1].children, Block(kind, start, end, header_end, children=inner), grain)

    def _offset(self, byte: int) -> int:
        """The parser's byte offset in characters, counted only from the last one."""
        if self._data is None:
            return max(self._character + byte, self._first)
        if byte >= self._byte:
            self._character += len(self._data[self._byte : byte].decode())
        else:
            self._character -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return max(self._character, self._first)

    def _start(self, byte: int) -> int:
        """Where a block starts, with the indentation or quotation marks in front of it."""
        position = self._offset(byte)
        low = max(self._taken, position - _LONGEST_PREFIX)
        newline = self._text.rfind("\n", low, position)
        return newline + 1 if newline >= 0 else low if low == self._taken else position

    def _end(self, start: int, byte: int) -> int:
        self._taken = trim_end(self._text, start, self._offset(byte)) or start
        return self._taken


def _name(tag: str | dict[str, object]) -> str:
    return tag if isinstance(tag, str) else next(iter(tag))


def _title(events: Iterator[Any]) -> str:
    """The plain text of the heading that has just started. It consumes the heading's events."""
    parts = []
    for event, _ in events:
        if isinstance(event, str):
            parts.append(" ")
        elif "End" in event and _name(event["End"]) == "Heading":
            break
        else:
            parts.append(event.get("Text") or event.get("Code") or "")
    return " ".join("".join(parts).split())
