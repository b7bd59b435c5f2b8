"""The keys and items of YAML, by indentation. Templates, which no parser takes, read alike."""

import re

from .....domain.model.document import Document
from ...input_file import InputFile
from .nest import Nest

_LINE = re.compile(r"^( *+)(\S[^\n]*+)", re.MULTILINE)
_DASH = re.compile(r"-(?:[ \t]++|\r?$)")
_KEY = re.compile(
    r"""(?:"((?:[^"\\]|\\.)*+)"|'([^']*+)'"""
    r"""|([^\s"'\[{#|>](?:[^:#]|:(?=\S)|(?<! )#)*+))\s*+:(?:\s++|$)"""
)
_NEW_DOCUMENT = re.compile(r"---(?:\s|$)")
_PROPERTIES_ONLY = re.compile(r"(?:[&!]\S*+\s*+)*+(?:#.*)?")


def read(file: InputFile) -> Document:
    """The file as YAML. A comment belongs to the entry under it."""
    text = file.text
    reader = _YamlReader(Nest(text), has_documents="\n---" in text)
    for line in _LINE.finditer(text):
        reader.take(line)
    return reader.nest.document("yaml")


class _YamlReader:
    def __init__(self, nest: Nest, *, has_documents: bool) -> None:
        self.nest = nest
        self._outer = int(has_documents)
        self._open: list[tuple[int, int]] = []
        """The rank and index of each open entry. An item ranks inside a key of its own column."""
        self._comment: int | None = None
        self._value_column: int | None = None
        """Lines that are indented past this go on with a value, whatever they look like."""
        if has_documents:
            nest.open(0)

    def take(self, line: re.Match[str]) -> None:
        column, content = len(line[1]), line[2]
        if self._value_column is not None and column > self._value_column:
            self._comment = None
            return
        start = line.start() if self._comment is None else self._comment
        self._comment = start if content[0] == "#" else None
        if self._outer and not column and _NEW_DOCUMENT.match(content):
            self.nest.close_to(0, start)
            self.nest.open(start)
            self._open, self._value_column = [], None
        elif content[0] != "#":
            self._entries(line, start)

    def _entries(self, line: re.Match[str], start: int) -> None:
        content, position = line[2], 0
        while True:
            column = len(line[1]) + position
            dash = _DASH.match(content, position)
            found = dash or _KEY.match(content, position)
            if found is None:
                return
            # A list's items lie deeper than a key in the same column.
            index = self._close_for(2 * column + 1 if dash else 2 * column, start)
            self.nest.open(start, f"[{index}]" if dash else found[found.lastindex or 0].strip())
            position = found.end()
            has_value = not _PROPERTIES_ONLY.fullmatch(content, position)
            self._value_column = column if has_value else None
            if not dash:
                return
            start = line.start(2) + position

    def _close_for(self, rank: int, start: int) -> int:
        """End the entries that one of `rank` is not in, and give its index among its siblings."""
        index = 0
        while self._open and self._open[-1][0] >= rank:
            closed, earlier = self._open.pop()
            index = earlier + 1 if closed == rank else 0
        self.nest.close_to(len(self._open) + self._outer, start)
        self._open.append((rank, index))
        return index
