"""The structure of Markdown: its headings, tables, lists and code."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark

from ....domain.budget import utf8
from ....domain.documents.marked_text import FORM_FIELD
from ....domain.documents.model import Block, ContentType, Document, Heading
from ....domain.text.boundaries import trim_end
from ..input_file import InputFile

_KINDS = {
    "Table": ContentType.TABLE,
    "CodeBlock": ContentType.CODE,
    "List": ContentType.LIST,
    "Item": ContentType.LIST,
}
_PREAMBLE = re.compile(
    r"\ufeff?(?:---\r?\n[\w\"'][^\n]*:(?:[^\n]*\n){1,500}?(?:---|\.\.\.)\r?$)?", re.M
)
_SURROGATE = re.compile("[\ud800-\udfff]")
# The parser knows no line end but LF and CRLF inside a fence.
_LONE_CARRIAGE_RETURN = re.compile("\r(?!\n)")
_LONGEST_PREFIX = 256
_BOX = re.compile(r"\[[ xX]\]")


def read(file: InputFile) -> Document:
    """The file as Markdown."""
    return read_markdown(file.text)


def read_markdown(text: str) -> Document:
    """`text` with its structure. Offsets refer to `text` exactly as it is given."""
    # A BOM would hide the first heading, and front matter would pass for one.
    preamble = _PREAMBLE.match(text)
    origin = preamble.end() if preamble else 0
    body = _LONE_CARRIAGE_RETURN.sub("\n", text[origin:]) if "\r" in text else text[origin:]
    try:
        data = body.encode()
    except UnicodeEncodeError:
        body = _SURROGATE.sub("\ufffd", body)
        data = utf8(body)
    events = iter(
        pyromark.events_with_range(body, options=pyromark.Options.ENABLE_TABLES, merge_text=True)
    )
    reader = _Reader(text, _Offsets(data, origin))
    reader.read(events)
    return Document(text, "markdown", reader.headings, reader.blocks)


class _Offsets:
    """Turns the parser's byte offsets into characters, counting only from the last one."""

    def __init__(self, data: bytes, origin: int) -> None:
        self._data = data
        self._byte = 0
        self._character = origin

    def __call__(self, byte: int) -> int:
        if byte >= self._byte:
            self._character += len(self._data[self._byte : byte].decode())
        else:
            self._character -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._character


class _Open(NamedTuple):
    """A block whose end has not come yet."""

    kind: ContentType
    start: int
    children: list[Block]


class _Reader:
    def __init__(self, text: str, offset: _Offsets) -> None:
        self._text = text
        self._offset = offset
        self._open: list[_Open] = []
        self._taken = 0
        self._has_forms = _may_be_form(text)
        self.headings: list[Heading] = []
        self.blocks: list[Block] = []

    def read(self, events: Iterator[Any]) -> None:
        depth = 0
        for event, span in events:
            if "Text" in event or isinstance(event, str):
                continue
            if "Start" in event:
                name = _name(event["Start"])
                # A heading inside a list or a quotation belongs to that, and opens no section.
                if name == "Heading" and not depth:
                    self._heading(int(event["Start"][name]["level"][1]), span, _title(events))
                    continue
                if name in _KINDS:
                    self._open.append(_Open(_KINDS[name], self._start(span["start"]), []))
                elif self._has_forms and name == "Paragraph" and not depth:
                    self._paragraph(span)
                depth += 1
            elif "End" in event:
                depth -= 1
                if _name(event["End"]) in _KINDS:
                    self._close(self._open.pop(), span["end"])

    def _start(self, byte: int) -> int:
        """Where a block starts, with the indentation or quotation marks in front of it."""
        position = self._offset(byte)
        low = max(self._taken, position - _LONGEST_PREFIX)
        newline = self._text.rfind("\n", low, position)
        return newline + 1 if newline >= 0 else low if low == self._taken else position

    def _end(self, start: int, byte: int) -> int:
        self._taken = trim_end(self._text, start, self._offset(byte)) or start
        return self._taken

    def _heading(self, level: int, span: dict[str, int], title: str) -> None:
        start = self._start(span["start"])
        self.headings.append(Heading(level, title, start, self._end(start, span["end"])))

    def _paragraph(self, span: dict[str, int]) -> None:
        start = self._offset(span["start"])
        end = self._end(start, span["end"])
        if _is_form(self._text[start:end]):
            self.blocks.append(Block(ContentType.FORM_FIELD, start, end))

    def _close(self, opened: _Open, byte: int) -> None:
        kind, start, children = opened
        end = self._end(start, byte)
        header_end = None
        if kind is ContentType.TABLE:
            delimiter_end = self._text.find("\n", self._text.find("\n", start, end) + 1, end)
            header_end = end if delimiter_end < 0 else trim_end(self._text, start, delimiter_end)
        elif kind is ContentType.LIST and not self._open and _is_form(self._text[start:end]):
            kind = ContentType.FORM_FIELD
            children = [Block(kind, c.start, c.end, children=c.children) for c in children]
        if end > start:
            siblings = self._open[-1].children if self._open else self.blocks
            siblings.append(Block(kind, start, end, header_end, children=tuple(children)))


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


def _may_be_form(text: str) -> bool:
    return ("_" in text and "___" in text) or ("[" in text and _BOX.search(text) is not None)


def _is_form(text: str) -> bool:
    if not _may_be_form(text):
        return False
    lines = text.split("\n")
    return 2 * sum(1 for line in lines if FORM_FIELD.search(line)) >= len(lines)
