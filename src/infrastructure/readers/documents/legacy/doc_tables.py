"""The tables of a Word 97 file that say how its text is set, as [MS-DOC] describes them."""

from bisect import bisect_right
from collections.abc import Iterator
from struct import unpack_from
from xml.etree.ElementTree import Element, SubElement

from ..docx.numbering import SYSTEMS
from .story import TextBox, with_settings

Properties = dict[int, bytes]
"""The operand of each property, by its code."""

_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_TABLE_DEFINITION, _STYLE = 0xD608, 0x4600
_PAGE = 512
_SWITCHES = {0x0835: "b", 0x0836: "i", 0x0837: "strike", 0x083C: "vanish", 0x0800: "del"}
_NUMBERS = {
    0x4A30: "rStyle",
    0x4A43: "sz",
    _STYLE: "pStyle",
    0x460B: "numId",
    0x260A: "ilvl",
    0x2640: "outlineLvl",
}
_SHIFT, _POSITION, _FONT = 0x2A48, 0x4845, 0x4A4F
_SHIFTS = {b"\1": "superscript", b"\2": "subscript"}
_NUMERALS = dict(enumerate(name for name, _ in SYSTEMS)) | {255: "none"}
_TITLE_STYLE = 62


def whole(data: bytes, offset: int = 0, size: int = 4) -> int:
    """An unsigned number."""
    return int.from_bytes(data[offset : offset + size], "little")


def plex(data: bytes, size: int) -> tuple[list[int], list[bytes]]:
    """A list of positions, and the entries of `size` bytes that lie between them."""
    count = max(len(data) - 4, 0) // (4 + size)
    first = 4 * count + 4
    entries = [data[first + size * i : first + size * (i + 1)] for i in range(count)]
    return [whole(data, 4 * index) for index in range(count + 1)], entries


def properties(data: bytes) -> Properties:
    """A list of properties. A code says how long its operand is."""
    found, position = {}, 0
    while position + 2 < len(data):
        code = whole(data, position, 2)
        position, size = position + 2, _SIZES[code >> 13]
        if code == _TABLE_DEFINITION:
            position, size = position + 2, max(whole(data, position, 2) - 1, 0)
        elif not size:
            position, size = position + 1, data[position]
        found[code] = data[position : position + size]
        position += size
    return found


def settings(found: Properties, fonts: list[str]) -> dict[str, str]:
    """`found` by the names that a DOCX has for them."""
    named = {}
    for code, operand in found.items():
        if code in _SWITCHES and operand != b"\x80":  # That one leaves it to the style.
            named[_SWITCHES[code]] = str(whole(operand) & 1)
        elif code in _NUMBERS:
            named[_NUMBERS[code]] = str(whole(operand))
        elif code == _SHIFT:
            named["vertAlign"] = _SHIFTS.get(operand, "baseline")
        elif code == _POSITION:
            named["position"] = str(int.from_bytes(operand, "little", signed=True))
        elif code == _FONT and whole(operand) < len(fonts):
            named["rFonts"] = fonts[whole(operand)]
    return named


def boxes(found: Properties) -> list[TextBox]:
    """The cells of the row that ends with these properties."""
    data = found.get(_TABLE_DEFINITION) or bytes(3)
    left, *edges = unpack_from(f"<{data[0] + 1}h", data, 1)
    merges = (whole(data, 3 + 2 * data[0] + 20 * index, 1) >> 5 & 3 for index in range(data[0]))
    kinds = {1: "continue", 3: "restart"}
    return [TextBox(e - left, kinds.get(merge, "")) for e, merge in zip(edges, merges, strict=True)]


class Formatting:
    """The properties of runs, or of paragraphs, by their offset in the file."""

    def __init__(self, stream: bytes, index: bytes, *, of_paragraphs: bool) -> None:
        numbers = {whole(entry) & 0x3FFFFF for entry in plex(index, 4)[1]}
        pages = (stream[number * _PAGE : (number + 1) * _PAGE] for number in numbers)
        self._runs = sorted(run for page in pages if page for run in _runs(page, of_paragraphs))

    def at(self, offset: int) -> tuple[Properties, int | None]:
        """The properties there, and where they end."""
        index = bisect_right(self._runs, offset, key=lambda run: run[0])
        if index and offset < self._runs[index - 1][1]:
            return properties(self._runs[index - 1][2]), self._runs[index - 1][1]
        return {}, self._runs[index][0] if index < len(self._runs) else None


def _runs(page: bytes, of_paragraphs: bool) -> Iterator[tuple[int, int, bytes]]:
    count = page[-1]
    for index in range(count):
        at = 2 * page[4 * count + 4 + index * (13 if of_paragraphs else 1)]
        data = page[at + 1 : at + 1 + page[at]] if at else b""
        if at and of_paragraphs:
            start, size = (at + 1, 2 * page[at] - 1) if page[at] else (at + 2, 2 * page[at + 1])
            data = _STYLE.to_bytes(2, "little") + page[start : start + size]
        yield whole(page, 4 * index), whole(page, 4 * index + 4), data


def font_names(data: bytes) -> list[str]:
    """By their index."""
    names, position = [], 4
    while position < len(data):
        entry = data[position + 40 : position + 1 + data[position]]
        names.append(entry.decode("utf-16-le", "replace").partition("\0")[0])
        position += 1 + data[position]
    return names


def styles(data: bytes, fonts: list[str]) -> Element:
    """The style sheet. Built-in styles are known by number, since their names are translated."""
    root, position, base = Element("styles"), 2 + whole(data, 0, 2), whole(data, 4, 2)
    for index in range(whole(data, 2, 2)):
        size = whole(data, position, 2)
        entry, position = data[position + 2 : position + 2 + size], position + 2 + size + size % 2
        built_in, (parent, kind) = whole(entry, 0, 2) & 0xFFF, divmod(whole(entry, 2, 2), 16)
        at = base + 2 + 2 * whole(entry, base, 2)
        name = entry[base + 2 : at].decode("utf-16-le", "replace")
        name = f"heading {built_in}" if 1 <= built_in <= 9 else name
        names = {"name": "title" if built_in == _TITLE_STYLE else name, "basedOn": str(parent)}
        style = with_settings(root, "style", names)
        style.set("styleId", str(index))
        at += 2
        for tag in {1: ("pPr", "rPr"), 2: ("rPr",)}.get(kind, ()):
            size = whole(entry, at, 2)
            found = properties(entry[at + 2 + 2 * (tag == "pPr") : at + 2 + size])
            with_settings(style, tag, settings(found, fonts))
            at += 2 + size + size % 2
    return root


def numbering(table: bytes, offset: int, uses: bytes) -> Element:
    """The lists that are defined from `offset` on, and the numbers under which they are used."""
    root, count = Element("numbering"), whole(table, offset, 2) if uses else 0
    position = offset + 2 + 28 * count
    for entry in range(offset + 2, offset + 2 + 28 * count, 28):
        definition = SubElement(root, "abstractNum", abstractNumId=str(whole(table, entry)))
        for level in range(1 if table[entry + 26] & 1 else 9):
            at = position + 28 + table[position + 24] + table[position + 25]
            end = at + 2 + 2 * whole(table, at, 2)
            text = table[at + 2 : end].decode("utf-16-le", "replace")
            level_settings = {
                "start": str(whole(table, position)),
                "numFmt": _NUMERALS.get(table[position + 4], "decimal"),
                "lvlText": text.translate({n: f"%{n + 1}" for n in range(9)}),
            }
            with_settings(definition, "lvl", level_settings).set("ilvl", str(level))
            position = end
    for index in range(min(whole(uses), len(uses) // 16)):
        use = with_settings(root, "num", {"abstractNumId": str(whole(uses, 4 + 16 * index))})
        use.set("numId", str(index + 1))
    return root
