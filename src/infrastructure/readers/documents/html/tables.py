"""An HTML table, which may be data, the layout of a page, or code beside its line numbers."""

import re
from itertools import pairwise, takewhile

from .....domain.reading.content.bold_headings import LABEL
from .....domain.reading.content.inline import paragraph
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import (
    Cell,
    Code,
    Paragraph,
    Part,
    Table,
    is_layout,
    is_set_apart,
    text_of,
)
from .elements import Attributes

_GUTTER = re.compile(r"gutter|line-?n[ou]|blob-num|ln-numbers")
_NUMBERS = re.compile(r"(?:\d{1,9}(?:\s++|\Z))++")
_MARKER = re.compile(r"[•●○◦▪■·*†‡☐☑☒-]|\(\w{1,4}\)")
_WIDEST = 1000


class OpenTable:
    """A table whose end has not come yet."""

    def __init__(self, attributes: Attributes, ledger: Ledger) -> None:
        self._ledger = ledger
        self._is_layout = attributes.get("role") in ("presentation", "none")
        self._is_borderless = attributes.get("border") == "0"
        self._rows: list[list[Cell]] = []
        self._first_rows: list[list[Part]] = [[], []]
        self._footer_rows: set[int] = set()
        self._data_rows: set[int] = set()
        """The rows with a cell that is no header."""
        self._contents: list[list[Part] | str] = []
        self._column = 0
        self._taken: dict[int, tuple[int, int]] = {}
        """The last column and last row of each cell that reaches down, by its first column."""
        self._is_listing = False
        self.after_gutter = False
        self.holds_table = False
        self.group = "tbody"
        self.caption = ""

    def start_row(self) -> None:
        if self.group == "tfoot":
            self._footer_rows.add(len(self._rows))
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
            if tag != "th" and self.group != "thead":
                self._data_rows.add(row)
        if row < len(self._first_rows):
            self._first_rows[row] += parts
        if parts:
            # Most cells are plain text, and a large table cannot keep more than that of each.
            self._contents.append(text if parts == [Paragraph(text, text)] else parts)

    def close(self) -> list[Part]:
        # A browser shows the footer last, wherever it is written.
        order = sorted(range(len(self._rows)), key=self._footer_rows.__contains__)
        header = list(takewhile(lambda row: row not in self._data_rows, order))
        rows = [self._rows[row] for row in order]
        filled, has_header = [row for row in rows if row], any(rows[: len(header)])
        if self._is_listing:
            lines = (
                p._replace(is_one_line=True) if isinstance(p, Code) else p for p in self._flat()
            )
            return [*paragraph(self.caption), *lines]
        if not self.caption and (line := self._as_one_line(filled)):
            return [line]
        if self._only_arranges(filled, has_header=has_header):
            return [*paragraph(self.caption), *self._flat()]
        is_bold = is_set_apart(self._first_rows)
        return [Table(rows, len(header) if has_header else 0, self.caption, has_header=is_bold)]

    def _only_arranges(self, rows: list[list[Cell]], *, has_header: bool) -> bool:
        """Whether the table is the layout of a page, and its rows are no records."""
        rich = [cell for cell in self._contents if not isinstance(cell, str)]
        holds_data = any(isinstance(part, Table) for cell in rich for part in cell)
        if self._is_layout or is_layout(rich) or (holds_data and len(rows) < 3):
            return True
        records = sum(len(row) > 1 for row in rows)
        is_column = len({row[0].first for row in rows if len(row) == 1}) <= 1
        if has_header or not records:
            return not has_header
        if self.holds_table:
            return records == 1 or 2 * records < len(rows)
        return self._is_borderless and records == 1 and is_column

    def _flat(self) -> list[Part]:
        cells = ([Paragraph(c, c)] if isinstance(c, str) else c for c in self._contents)
        return [part for cell in cells for part in cell]

    def _as_one_line(self, rows: list[list[Cell]]) -> Paragraph | None:
        """Filings set a bullet, or a section's number, beside its text in a table of one row."""
        if len(rows) != 1 or len(rows[0]) != 2:
            return None
        label, text = (cell.text.replace("<br>", "\n") for cell in rows[0])
        if self.holds_table or is_layout(c for c in self._contents if not isinstance(c, str)):
            return None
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
