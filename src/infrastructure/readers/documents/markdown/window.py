"""The blocks in one stretch of Markdown, from the parser's events."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pyromark

from .....domain.base.text.boundaries import trim_end
from .....domain.base.text.surrogates import well_formed
from .....domain.model.document import Block, ContentType
from .....domain.reading.documents.blocks import add_block
from ...refusals import AS_TEXT, MOST_LEVELS, too_deep

_KINDS = {
    "Table": ContentType.TABLE,
    "CodeBlock": ContentType.CODE,
    "List": ContentType.LIST,
    "Item": ContentType.LIST,
}
_CONTAINERS = ("Item", "BlockQuote")
_OPTIONS = pyromark.Options.ENABLE_TABLES
_END_OF_PARAGRAPH, _END_OF_CODE = {"End": "Paragraph"}, {"End": "CodeBlock"}
_PLAIN_HEADING = re.compile(r"#++ ([^\\`*_\[<&#\n\0\ud800-\udfff]*+)")
_LONGEST_PREFIX = 256
_DEEPEST_BLOCK = 16


class Top(NamedTuple):
    """An element that is in no other."""

    name: str
    start: int
    end: int
    found: list[Block]
    """Itself as a block or, for a quotation, the blocks in it."""
    level: int = 0
    """A heading's."""


class _OpenToken(NamedTuple):
    kind: ContentType
    start: int
    children: list[Block]


class Window:
    """Parses `lead + text[start:end]`, where `lead` reopens a block that began before `start`."""

    def __init__(self, text: str, start: int, end: int, lead: str, grain: int) -> None:
        self._text = text
        self._grain = grain
        self._source = lead + text[start:end]
        try:
            self._data = None if self._source.isascii() else self._source.encode()
        except UnicodeEncodeError:
            self._source = well_formed(self._source)
            self._data = self._source.encode()
        self._first = self._taken = start
        self._byte, self._character = 0, start - len(lead)

    def tops(self, *, all_paragraphs: bool) -> list[Top]:
        """The outermost blocks. Paragraphs between the first and last only if asked for."""
        events: Iterator[Any] = pyromark.events_with_range(
            self._source, options=_OPTIONS, merge_text=True
        )
        tops: list[Top] = []
        skipped = None
        for event, span in events:
            name = event if isinstance(event, str) else _name(event["Start"])
            if name == "Paragraph" and tops and not all_paragraphs:
                skipped = span
                _skip_to(_END_OF_PARAGRAPH, events)
                continue
            skipped, start = None, self._start(span["start"])
            if name == "CodeBlock":  # The commonest block, and one that holds no others.
                end = self._end(start, span["end"])
                _skip_to(_END_OF_CODE, events)
                blocks = [Block(_KINDS[name], start, end)] if end > start else []
                tops.append(Top(name, start, end, blocks))
                continue
            found = [] if name == "Rule" else self._blocks(name, start, events)
            level = int(event["Start"][name]["level"][1]) if name == "Heading" else 0
            tops.append(Top(name, start, self._end(start, span["end"]), found, level))
        if skipped:
            start = self._start(skipped["start"])
            tops.append(Top("Paragraph", start, self._end(start, skipped["end"]), []))
        return tops

    def _blocks(self, name: str, start: int, events: Iterator[Any]) -> list[Block]:
        """Consume the events of the element that has just started."""
        opened = [_OpenToken(ContentType.NARRATIVE, start, [])]
        if name in _KINDS:
            opened.append(_OpenToken(_KINDS[name], start, []))
        depth, levels = 1, 0
        for event, span in events:
            if "Start" in event:
                depth += 1
                name = _name(event["Start"])
                levels += 1 if name in _CONTAINERS else 0
                if levels > MOST_LEVELS:
                    raise too_deep(AS_TEXT)
                if name in _KINDS:
                    opened.append(_OpenToken(_KINDS[name], self._start(span["start"]), []))
            elif "End" in event:
                name = _name(event["End"])
                levels -= 1 if name in _CONTAINERS else 0
                if name in _KINDS:
                    self._close(opened, span["end"])
                if not (depth := depth - 1):
                    break
        return opened[0].children

    def _close(self, opened: list[_OpenToken], byte: int) -> None:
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


def _skip_to(end: dict[str, str], events: Iterator[Any]) -> None:
    for event, _ in events:
        if event == end:
            return


def _name(tag: str | dict[str, object]) -> str:
    return tag if isinstance(tag, str) else next(iter(tag))


def title_of(heading: str, resolve: Callable[[Any], tuple[str, str] | None]) -> str:
    """The plain text of a heading. `resolve` answers for links that are defined elsewhere."""
    if plain := _PLAIN_HEADING.fullmatch(heading):
        return " ".join(plain[1].split())
    source = well_formed(heading)
    events: Iterator[Any] = pyromark.events(source, broken_link_callback=resolve)
    texts = (" " if isinstance(e, str) else e.get("Text") or e.get("Code") or "" for e in events)
    return " ".join("".join(texts).split())
