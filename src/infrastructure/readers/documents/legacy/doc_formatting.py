"""How the text of a Word 97 file is set, from [MS-DOC]'s structures to a DOCX's names."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from struct import unpack_from
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from ..docx.numbering import SYSTEMS
from .doc_bytes import (
    TABLE_DEFINITION,
    Properties,
    read_properties,
    read_ranges,
    read_string,
    read_unsigned,
)
from .text_builder import CellEdge, with_settings

# The codes of properties.
_STYLE, _SHIFT, _POSITION, _FONT = 0x4600, 0x2A48, 0x4845, 0x4A4F
_SWITCHES = {0x0835: "b", 0x0836: "i", 0x0837: "strike", 0x083C: "vanish", 0x0800: "del"}
_NUMBERS = {
    0x4A30: "rStyle",
    0x4A43: "sz",
    _STYLE: "pStyle",
    0x460B: "numId",
    0x260A: "ilvl",
    0x2640: "outlineLvl",
}
# Their values.
_AS_IN_THE_STYLE = b"\x80"
_SHIFTS = {b"\1": "superscript", b"\2": "subscript"}
_MERGES = {1: "continue", 3: "restart"}
_NUMERALS = dict(enumerate(name for name, _ in SYSTEMS)) | {255: "none"}
_TITLE_STYLE = 62
_SETTINGS_OF_STYLE_KIND = {1: ("pPr", "rPr"), 2: ("rPr",)}
# Sizes and offsets, in bytes.
_PAGE_SIZE, _CELL_SIZE, _LIST_SIZE, _LEVEL_SIZE, _LIST_USE_SIZE = 512, 20, 28, 28, 16
_FONT_NAME_AT, _LIST_FLAGS_AT, _NUMERALS_AT, _LEVEL_PROPERTY_SIZES_AT = 40, 26, 4, 24
_LEVELS = 9


def settings(found: Properties, fonts: list[str]) -> dict[str, str]:
    """The properties in `found`, by the names that a DOCX has for them."""
    named = {}
    for code, value in found.items():
        if code in _SWITCHES and value != _AS_IN_THE_STYLE:
            named[_SWITCHES[code]] = str(read_unsigned(value) & 1)
        elif code in _NUMBERS:
            named[_NUMBERS[code]] = str(read_unsigned(value))
        elif code == _SHIFT:
            named["vertAlign"] = _SHIFTS.get(value, "baseline")
        elif code == _POSITION:
            named["position"] = str(int.from_bytes(value, "little", signed=True))
        elif code == _FONT and read_unsigned(value) < len(fonts):
            named["rFonts"] = fonts[read_unsigned(value)]
    return named


def cell_edges(found: Properties) -> list[CellEdge]:
    """The cells of the table row that ends with these properties."""
    data = found.get(TABLE_DEFINITION) or bytes(3)
    count = data[0]
    left, *rights = unpack_from(f"<{count + 1}h", data, 1)
    first_cell = 1 + 2 * (count + 1)
    edges = []
    for index, right in enumerate(rights):
        flags = read_unsigned(data, first_cell + _CELL_SIZE * index, size=1)
        edges.append(CellEdge(right - left, _MERGES.get(flags >> 5 & 0b11, "")))
    return edges


class _FormattedRange(NamedTuple):
    start: int
    end: int
    properties: bytes


class Formatting:
    """The properties of characters, or of paragraphs, by their offset in the file."""

    def __init__(self, stream: bytes, index: bytes, *, of_paragraphs: bool) -> None:
        _, entries = read_ranges(index, entry_size=4)
        numbers = {read_unsigned(entry) & 0x3FFFFF for entry in entries}
        pages = (stream[number * _PAGE_SIZE : (number + 1) * _PAGE_SIZE] for number in numbers)
        self._ranges = sorted(
            each for page in pages if page for each in _ranges_in(page, of_paragraphs)
        )

    def at(self, offset: int) -> tuple[Properties, int | None]:
        """The properties at `offset`, and the offset at which they end, if they do."""
        after = bisect_right(self._ranges, offset, key=attrgetter("start"))
        if after and offset < (around := self._ranges[after - 1]).end:
            return read_properties(around.properties), around.end
        return {}, self._ranges[after].start if after < len(self._ranges) else None


def _ranges_in(page: bytes, of_paragraphs: bool) -> Iterator[_FormattedRange]:
    """The ranges in one page of formatting (an "FKP"): offsets, then pointers to properties."""
    count = page[-1]
    pointers, pointer_size = 4 * (count + 1), 13 if of_paragraphs else 1
    for index in range(count):
        at = 2 * page[pointers + index * pointer_size]
        if not at:
            data = b""
        elif of_paragraphs:
            # The length counts pairs of bytes. If it is 0, the next byte has it. The style leads.
            start, size = (at + 1, 2 * page[at] - 1) if page[at] else (at + 2, 2 * page[at + 1])
            data = _STYLE.to_bytes(2, "little") + page[start : start + size]
        else:
            data = page[at + 1 : at + 1 + page[at]]
        start, end = read_unsigned(page, 4 * index), read_unsigned(page, 4 * (index + 1))
        yield _FormattedRange(start, end, data)


def font_names(data: bytes) -> list[str]:
    """The names in the table of fonts, in its order."""
    names, position = [], 4
    while position < len(data):
        end = position + 1 + data[position]
        entry = data[position + _FONT_NAME_AT : end]
        names.append(entry.decode("utf-16-le", "replace").partition("\0")[0])
        position = end
    return names


def styles(data: bytes, fonts: list[str]) -> Element:
    """The style sheet as a DOCX's `styles` element."""
    header_size, count, name_at = (read_unsigned(data, offset, size=2) for offset in (0, 2, 4))
    root, position = Element("styles"), 2 + header_size
    for index in range(count):
        entry, position = _read_padded(data, position)
        built_in = read_unsigned(entry, 0, size=2) & 0xFFF
        parent, kind = divmod(read_unsigned(entry, 2, size=2), 16)
        name, at = read_string(entry, name_at)
        names = {"name": _built_in_name(built_in) or name, "basedOn": str(parent)}
        style = with_settings(root, "style", names)
        style.set("styleId", str(index))
        at += 2  # The zero that ends the name.
        for tag in _SETTINGS_OF_STYLE_KIND.get(kind, ()):
            stored, at = _read_padded(entry, at)
            # A paragraph's properties follow the style's own number.
            found = read_properties(stored[2:] if tag == "pPr" else stored)
            with_settings(style, tag, settings(found, fonts))
    return root


def _read_padded(data: bytes, offset: int) -> tuple[bytes, int]:
    """The bytes that follow their length at `offset`, and the next even offset after them."""
    start, size = offset + 2, read_unsigned(data, offset, size=2)
    return data[start : start + size], start + size + size % 2


def _built_in_name(number: int) -> str | None:
    """The English name of a heading's or the title's style. The file has it translated."""
    if 1 <= number <= _LEVELS:
        return f"heading {number}"
    return "title" if number == _TITLE_STYLE else None


def numbering(table: bytes, offset: int, uses: bytes) -> Element:
    """The lists that are defined from `offset` on, and their uses, as a DOCX's `numbering`."""
    root = Element("numbering")
    count = read_unsigned(table, offset, size=2) if uses else 0
    first_list = offset + 2
    position = first_list + _LIST_SIZE * count  # The levels of all lists follow the lists.
    for entry in range(first_list, position, _LIST_SIZE):
        definition = SubElement(root, "abstractNum", abstractNumId=str(read_unsigned(table, entry)))
        has_one_level = table[entry + _LIST_FLAGS_AT] & 1
        for level in range(1 if has_one_level else _LEVELS):
            level_settings, position = _read_level(table, position)
            with_settings(definition, "lvl", level_settings).set("ilvl", str(level))
    for index in range(min(read_unsigned(uses), len(uses) // _LIST_USE_SIZE)):
        used = read_unsigned(uses, 4 + _LIST_USE_SIZE * index)
        with_settings(root, "num", {"abstractNumId": str(used)}).set("numId", str(index + 1))
    return root


def _read_level(table: bytes, offset: int) -> tuple[dict[str, str], int]:
    """The settings of the list level at `offset`, and the offset after it."""
    sizes_at = offset + _LEVEL_PROPERTY_SIZES_AT
    text, end = read_string(table, offset + _LEVEL_SIZE + table[sizes_at] + table[sizes_at + 1])
    level_settings = {
        "start": str(read_unsigned(table, offset)),
        "numFmt": _NUMERALS.get(table[offset + _NUMERALS_AT], "decimal"),
        "lvlText": text.translate({n: f"%{n + 1}" for n in range(_LEVELS)}),
    }
    return level_settings, end
