"""The paragraphs of one text in a PowerPoint 97 file, with their bullets and superscripts."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from struct import error, unpack_from
from typing import NamedTuple

from .....domain.reading.content.inline import LOWERED, RAISED, Line
from .....domain.reading.content.parts import Paragraph
from ..converted.symbols import from_symbol_font

# After a run's mask come the fields that it announces: the bits for each, and its size.
_BULLET, _TABS, _SIZE, _POSITION = 0xF, 0x100000, 0x20000, 0x80000
_PARAGRAPH_FIELDS = (
    *((_BULLET, 2), (0x80, 2), (0x10, 2), (0x40, 2), (0x20, 4), (0x800, 2), (0x1000, 2)),
    *((0x2000, 2), (0x4000, 2), (0x100, 2), (0x400, 2), (0x8000, 2), (_TABS, 2), (0x10000, 2)),
    *((0xE0000, 2), (0x200000, 2)),
)
_CHARACTER_FIELDS = (
    *((0xFFFF, 2), (0x10000, 2), (0x200000, 2), (0x400000, 2), (0x800000, 2), (_SIZE, 2)),
    *((0x40000, 4), (_POSITION, 2)),
)
_LEVEL, _MASK = -1, -2


class StoredText(NamedTuple):
    """A text as the file stores it."""

    kind: int
    text: str = ""
    style: bytes = b""
    is_field: bool = False
    """Whether it only stands for a slide's number, date or footer."""


class _FieldsByOffset:
    """The fields of each run of a text, by the offset at which the run starts."""

    def __init__(self) -> None:
        self._starts = [0]
        self._fields: list[dict[int, int]] = []

    def at(self, offset: int) -> dict[int, int]:
        index = bisect_right(self._starts, offset) - 1
        return self._fields[index] if index < len(self._fields) else {}

    def read(self, text: StoredText, position: int, *, of_paragraphs: bool) -> int:
        while self._starts[-1] <= len(text.text):
            count, *level, mask = unpack_from(
                "<IHI" if of_paragraphs else "<II", text.style, position
            )
            position += 8 + 2 * len(level)
            fields = {_LEVEL: sum(level), _MASK: mask}
            for bits, size in _PARAGRAPH_FIELDS if of_paragraphs else _CHARACTER_FIELDS:
                if mask & bits:
                    (fields[bits],) = unpack_from("<h", text.style, position)
                    position += size + (4 * max(fields[bits], 0) if bits == _TABS else 0)
            self._starts.append(self._starts[-1] + count)
            self._fields.append(fields)
        return position


def paragraphs(text: StoredText, *, is_list: bool) -> Iterator[Paragraph]:
    """`is_list` holds for a paragraph that does not say whether it has a bullet."""
    blocks, runs = _styles(text)
    start = 0
    for content in text.text.split("\r"):
        line, fields = Line(), blocks.at(start)
        offsets = range(start, start + len(content))
        for shift, group in groupby(offsets, lambda at: runs.at(at).get(_POSITION, 0)):
            run = "".join(_shown(text.text[at]) for at in group)
            line.add(run, RAISED if shift > 0 else LOWERED if shift else 0)
        start += len(content) + 1
        has_bullet = fields[_BULLET] & 1 if fields.get(_MASK, 0) & 1 else is_list
        if found := line.take():
            depth = fields.get(_LEVEL, 0) + 1
            yield found._replace(marker="-", depth=depth) if has_bullet else found


def first_size(text: StoredText) -> int:
    """The size of the type that `text` starts in, in points. 0 if it does not say."""
    return _styles(text)[1].at(0).get(_SIZE, 0)


def _styles(text: StoredText) -> tuple[_FieldsByOffset, _FieldsByOffset]:
    """The styles of the paragraphs of `text`, and those of its characters."""
    blocks, runs = _FieldsByOffset(), _FieldsByOffset()
    with suppress(error):  # A text need not have styles for all of its length.
        runs.read(text, blocks.read(text, 0, of_paragraphs=True), of_paragraphs=False)
    return blocks, runs


def _shown(character: str) -> str:
    if "\uf000" <= character <= "\uf0ff":
        return from_symbol_font(character, "Symbol")
    return "\n" if character == "\v" else character
