"""An HTML table, which may be data, the layout of a page, or code beside its line numbers."""

import re
from itertools import pairwise

from .....domain.content.inline import paragraph
from .....domain.content.ledger import Ledger
from .....domain.content.parts import Cell, Code, Paragraph, Part, Table, is_layout, text_of
from .elements import Attributes
from .headings import LABEL

_GUTTER = re.compile(r"gutter|line-?n[ou]|blob-num|ln-numbers")
_NUMBERS = re.compile(r"(?:\d{1,9}(?:\s++|\Z))++")
_MARKER = re.compile(r"[•●○◦▪■·*†‡-]|\(\w{1,4}\)")
_WIDEST = 1000


class OpenTable:
    """A table whose end has not come yet."""

    def __init__(self, attributes: Attributes, ledger: Ledger) -> None:
        self._ledger = ledger
        self._is_layout = attributes.get("role") in ("presentation", "none")
        self._rows: list[list[Cell]] = []
        self._contents: list[list[Part] | str] = []
        self._header_rows = 0
        self._is_header = False
        self._column = 0
        self._taken: dict[int, tuple[int, int]] = {}
        """By first column, the last column and last row of a cell that reaches down."""
        self._is_listing = False
        self.after_gutter = False
        self.in_head = False
        self.caption = ""

    def start_row(self) -> None:
        self._header_rows += self._is_header
        self._is_header = self._header_rows == len(self._rows)
        self._rows.append([])
        self._column = 0
        self.after_gutter = False

    def add_cell(self, tag: str, attributes: Attributes, parts: list[Part]) -> None:
        if not self._rows:
            self.start_row()
        text = text_of(parts)
        self.after_gutter = not self._rows[-1] and _is_gutter(attributes, parts)
        if self.after_gutter:
            self._is_listing = True
            self._ledger.drop("line_numbers", text_of(parts, " "))
            return
        row = len(self._rows) - 1
        while (above := self._taken.get(self._column)) and above[1] >= row:
            self._column = above[0] + 1
        first, height = self._column, _span(attributes, "rowspan")
        self._column += _span(attributes, "colspan")
        if height > 1 and first < _WIDEST:
            self._taken[first] = self._column - 1, row + height - 1
        if text:
            self._rows[-1].append(Cell(text, first, self._column - 1, height))
            self._is_header &= tag == "th" or self.in_head
        if parts:
            # Most cells are plain text, and a large table cannot keep more than that of each.
            self._contents.append(text if parts == [Paragraph(text, text)] else parts)

    def close(self) -> list[Part]:
        rich = [cell for cell in self._contents if not isinstance(cell, str)]
        filled = [row for row in self._rows if row]
        is_column = all(len(row) == 1 for row in filled) and not self._header_rows
        holds_tables = any(isinstance(part, Table) for cell in rich for part in cell)
        if self._is_listing:
            lines = (
                p._replace(is_one_line=True) if isinstance(p, Code) else p for p in self._flat()
            )
            return [*paragraph(self.caption), *lines]
        if self._is_layout or is_column or is_layout(rich) or (holds_tables and len(filled) < 3):
            return [*paragraph(self.caption), *self._flat()]
        if not self.caption and (line := self._as_one_line(filled)):
            return [line]
        return [Table(self._rows, self._header_rows, self.caption)]

    def _flat(self) -> list[Part]:
        cells = ([Paragraph(c, c)] if isinstance(c, str) else c for c in self._contents)
        return [part for cell in cells for part in cell]

    def _as_one_line(self, rows: list[list[Cell]]) -> Paragraph | None:
        """Filings set a bullet, or a section's number, beside its text in a table of one row."""
        if len(rows) != 1 or len(rows[0]) != 2:
            return None
        label, text = (cell.text.replace("<br>", "\n") for cell in rows[0])
        if _MARKER.fullmatch(label):
            return Paragraph(text, text, marker=label, depth=1)
        first = self._flat()[0]
        if LABEL.match(label) and isinstance(first, Paragraph):
            return first._replace(text=f"{label} {text}", plain=f"{label} {text}")
        return None


def _span(attributes: Attributes, name: str) -> int:
    value = attributes.get(name, "").strip() if attributes else ""
    return max(int(value), 1) if value.isdecimal() and len(value) < 6 else 1


def _is_gutter(attributes: Attributes, parts: list[Part]) -> bool:
    is_named = bool(attributes) and _GUTTER.search(attributes.get("class", "")) is not None
    if not (is_named or (parts and isinstance(parts[0], Code))):
        return False
    text = text_of(parts, " ")
    if not _NUMBERS.fullmatch(text):
        return not text and "data-line-number" in attributes
    numbers = [int(number) for number in text.split()]
    return (is_named or len(numbers) > 1) and all(b == a + 1 for a, b in pairwise(numbers))
