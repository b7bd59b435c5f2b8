"""Builds a DOCX's elements from a flat stream of runs and marks, as DOC and RTF have it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

Settings = Mapping[str, str]
"""Properties by their names in a DOCX: `{"b": "1", "vertAlign": "superscript"}`."""

_RUBY = re.compile(r"\s*EQ\b.*\\o(?:\\a\w)?\(\\s\\up ?\d+\((.*?)\)[,;](.*)\)\s*", re.DOTALL)
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s.*?\\f\s*"([^"]*)"', re.DOTALL)
_LONGEST_INSTRUCTION = 1000
# Cells that are meant to line up may differ by some twentieths of a point.
_COLUMN_STEP = 60


class CellEdge(NamedTuple):
    """A cell's right edge, and `restart` or `continue` if it is merged downward."""

    right: int
    merge: str = ""


def with_settings(parent: Element, tag: str, settings: Settings) -> Element:
    """Add the element `tag`, which holds `settings`, to `parent`."""
    holder = SubElement(parent, tag)
    numbering = None
    for name, value in settings.items():
        if name in ("numId", "ilvl"):
            numbering = SubElement(holder, "numPr") if numbering is None else numbering
            SubElement(numbering, name, val=value)
        else:
            SubElement(holder, name, {"ascii" if name == "rFonts" else "val": value})
    return holder


@lru_cache(maxsize=1024)
def _shared(tag: str, settings: tuple[tuple[str, str], ...]) -> Element:
    """Most runs are set alike, and one element serves them all."""
    return with_settings(Element(""), tag, dict(settings))


class TextBuilder:
    """Builds the body, or one note, header or text box."""

    def __init__(self, tag: str) -> None:
        self.root = Element(tag)
        self._paragraph = Element("p")
        self._cell = Element("tc")
        self._row: list[Element] = []
        self.size = 0
        """The number of runs so far."""

    def run(self, settings: Settings, tag: str = "t", **attributes: str) -> Element:
        """Add a run with one element in it, and give that element."""
        parent = (
            SubElement(self._paragraph, "del") if settings.get("del") == "1" else self._paragraph
        )
        run = SubElement(parent, "r")
        self.size += 1
        if settings:
            run.append(_shared("rPr", tuple(settings.items())))
        return SubElement(run, tag, attributes)

    def text(self, text: str, settings: Settings) -> None:
        if text:
            self.run(settings).text = text

    def field(self, instruction: str, *, has_result: bool) -> None:
        """Add what a field shows, if the file does not store that."""
        instruction = "" if has_result else instruction[:_LONGEST_INSTRUCTION]
        if ruby := _RUBY.fullmatch(instruction):
            element = self.run({}, "ruby")
            for tag, text in zip(("rt", "rubyBase"), ruby.groups(), strict=True):
                SubElement(SubElement(element, tag), "t").text = text
        elif symbol := _SYMBOL.match(instruction):
            self.run({}, "sym", font=symbol[2], char=f"{int(symbol[1]):X}")

    def check_box(self, *, is_checked: bool) -> None:
        SubElement(self.run({}, "checkBox"), "checked", val=str(int(is_checked)))

    def end_paragraph(self, settings: Settings, *, in_table: bool) -> None:
        self._paragraph.append(_shared("pPr", tuple(settings.items())))
        if not in_table:
            self._end_open_row()
        (self._cell if in_table else self.root).append(self._paragraph)
        self._paragraph = Element("p")

    def end_cell(self, settings: Settings) -> None:
        self.end_paragraph(settings, in_table=True)
        self._row.append(self._cell)
        self._cell = Element("tc")

    def end_row(self, edges: Sequence[CellEdge], *, is_header: bool) -> None:
        is_open = len(self.root) > 0 and self.root[-1].tag == "tbl"
        row = SubElement(self.root[-1] if is_open else SubElement(self.root, "tbl"), "tr")
        with_settings(row, "trPr", {"tblHeader": str(int(is_header))})
        left = 0
        for index, cell in enumerate(self._row):
            edge = edges[index] if index < len(edges) else CellEdge(0)
            right = max(round(edge.right / _COLUMN_STEP), left + 1)
            merge = {"vMerge": edge.merge} if edge.merge else {}
            with_settings(cell, "tcPr", {"gridSpan": str(right - left), **merge})
            row.append(cell)
            left = right
        self._row = []

    def close(self) -> Element:
        """The root, with whatever was left open."""
        self.end_paragraph({}, in_table=False)
        return self.root

    def _end_open_row(self) -> None:
        if self._row:
            self.end_row([], is_header=False)
        self.root.extend(self._cell)
        self._cell = Element("tc")
