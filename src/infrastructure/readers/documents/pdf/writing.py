"""Elements into Markdown-like text, with the offset of each heading, block and page."""

import re
from itertools import pairwise

from attrs import evolve

from .....domain.documents.marked_text import FORM_FIELD
from .....domain.documents.model import Block, ContentType, Heading
from .hyphens import Hyphens
from .marks import LEADER, LIST_MARK
from .model import Cell, Element, Paragraph, Role, Run, Table
from .paragraphs import ends_early, runs_on
from .placing import Source

_DEEPEST_MARK = 6
_MONOSPACED_EMS = 0.6
_LABEL_EMS = 12
_CELL_GAP_EMS = 2.5
_DEEPEST_INDENT = 80
_BLANK_LINE_EMS = 1.9
_SAME_TABLE_SHIFT = 0.15
_BACKTICKS = re.compile("`+")


class Writer:
    """Takes pages in order. A paragraph, list or table may go on from the page before."""

    def __init__(self, hyphens: Hyphens) -> None:
        self.headings: list[Heading] = []
        self.page_starts: list[int] = []
        self.sources: list[Source] = []
        self._hyphens = hyphens
        self._pieces: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._last: Element | None = None
        self._table_header = ""
        self._waiting_pages = 0
        self._waiting_headings: list[Paragraph] = []

    def write_page(self, elements: list[Element]) -> None:
        self._waiting_pages += 1
        page = len(self.page_starts) + self._waiting_pages
        for element in elements:
            if isinstance(element, Table):
                self._table(element)
            elif not element.lines:
                self._waiting_headings.append(element)
                self._last = None
                continue
            else:
                self._paragraph(element)
            self._last = element
            self.sources.append(Source(element, page, self._length - len(self._pieces[-1])))

    def finish(self) -> tuple[str, list[Block]]:
        """The text and its blocks."""
        self._write("\n", "")
        blocks: list[Block] = []
        items: list[Block] = []
        for block, after in pairwise([*self._blocks, None]):
            if block is not None and block.kind is ContentType.LIST:
                items.append(block)
                if not (after and after.kind is block.kind and after.start == block.end + 1):
                    blocks.append(evolve(block, start=items[0].start, children=tuple(items)))
                    items = []
            elif block is not None:
                blocks.append(block)
        return "".join(self._pieces), blocks

    def _write(self, separator: str, text: str) -> int:
        """Append `text`, and give its offset."""
        separator = separator if self._length else ""
        start = self._length + len(separator)
        self._pieces += (separator, text)
        self._length = start + len(text)
        self.page_starts += [start] * self._waiting_pages
        self.headings += [Heading(h.level, h.title, start, start) for h in self._waiting_headings]
        self._waiting_pages, self._waiting_headings = 0, []
        return start

    def _block(self, kind: ContentType, separator: str, text: str) -> None:
        self._blocks.append(Block(kind, self._write(separator, text), self._length))

    def _extend_block(self) -> None:
        self._blocks[-1] = evolve(self._blocks[-1], end=self._length)

    def _paragraph(self, paragraph: Paragraph) -> None:
        lines = paragraph.lines
        match paragraph.role:
            case Role.HEADING:
                title = self._joined([line.text for line in lines])
                start = self._write("\n\n", f"{'#' * min(paragraph.level, _DEEPEST_MARK)} {title}")
                self.headings.append(Heading(paragraph.level, title, start, self._length))
            case Role.CODE:
                self._block(ContentType.CODE, "\n\n", _fenced(lines))
            case Role.FIELDS:
                self._block(ContentType.FORM_FIELD, "\n\n", "\n".join(line.text for line in lines))
            case Role.ITEM:
                is_next = isinstance(self._last, Paragraph) and self._last.role is Role.ITEM
                self._block(ContentType.LIST, "\n" if is_next else "\n\n", self._prose(lines))
            case Role.PROSE:
                self._prose_paragraph(lines)

    def _prose_paragraph(self, lines: list[Run]) -> None:
        text, last = self._prose(lines), self._last
        if (
            self._waiting_pages == 1
            and isinstance(last, Paragraph)
            and last.role in (Role.PROSE, Role.ITEM)
            and runs_on(last.lines[-1], lines[0])
        ):
            is_in_block = bool(self._blocks) and self._blocks[-1].end == self._length
            above = self._pieces[-1]
            self._pieces[-1], space = self._hyphens.joint(above, text)
            self._length -= len(above) - len(self._pieces[-1])
            self._write(space, text)
            if is_in_block:
                self._extend_block()
        elif _is_printed_form(text, lines):
            self._block(ContentType.FORM_FIELD, "\n\n", text)
        else:
            self._write("\n\n", text)

    def _prose(self, lines: list[Run]) -> str:
        """Wrapped lines are joined. One that ends early, as in an address, keeps its line end."""
        pieces: list[str] = []
        for index, (line, below) in enumerate(pairwise(lines)):
            nearby = lines[max(index - 1, 0) : index + 3]
            margin = max(other.right for other in nearby if other.left <= line.right)
            is_label = line.right - line.left < _LABEL_EMS * line.size and below.text[0].isupper()
            is_entry = line.text[-1].isdigit() and LEADER.search(line.text)
            is_row = bool(line.parts) and _is_printed_row(line)
            space = (
                "\n" if is_label or is_entry or is_row or ends_early(line, below, margin) else " "
            )
            pieces += self._hyphens.joint(line.text, below.text, space)
        return "".join(pieces) + lines[-1].text

    def _joined(self, lines: list[str]) -> str:
        if len(lines) < 2:
            return "".join(lines)
        joints = (self._hyphens.joint(above, below) for above, below in pairwise(lines))
        return "".join(text + space for text, space in joints) + lines[-1]

    def _table(self, table: Table) -> None:
        rows = ["| " + " | ".join(map(self._cell, row)) + " |" for row in table.rows]
        if self._goes_on(table, rows[0]):
            self._write("\n", "\n".join(rows))
            self._extend_block()
            return
        self._table_header = rows[0]
        rows[0] += f"\n|{' --- |' * len(table.rows[0])}"
        start = self._write("\n\n", "\n".join(rows))
        header = "\n".join(rows[: table.header_rows])
        header_end = start + len(header) if header else None
        self._blocks.append(Block(ContentType.TABLE, start, self._length, header_end))

    def _cell(self, cell: Cell) -> str:
        text = cell[0].text if len(cell) == 1 else self._joined([line.text for line in cell])
        return text.replace("|", "\\|")

    def _goes_on(self, table: Table, first_row: str) -> bool:
        """Whether `table` is the rest of the one that ended the page before, with no header."""
        last = self._last
        is_bold = all(line.bold for cell in table.rows[0] for line in cell)
        has_header = table.header_rows > 1 or (table.header_rows and is_bold)
        return (
            self._waiting_pages == 1
            and isinstance(last, Table)
            and len(table.rows[0]) == len(last.rows[0])
            and first_row != self._table_header
            and not has_header
            and abs(table.left - last.left) < _SAME_TABLE_SHIFT * (last.right - last.left)
        )


def _is_printed_row(line: Run) -> bool:
    """Justified prose has wide gaps too, but none as wide as this."""
    gaps = (after.left - before.right for before, after in pairwise(line.parts))
    is_marked = len(line.parts) == 2 and LIST_MARK.fullmatch(f"{line.parts[0].text} ")
    return not is_marked and any(gap > _CELL_GAP_EMS * line.size for gap in gaps)


def _is_printed_form(text: str, lines: list[Run]) -> bool:
    if "___" not in text and "]" not in text:
        return False
    return 2 * sum(1 for line in lines if FORM_FIELD.search(line.text)) >= len(lines)


def _fenced(lines: list[Run]) -> str:
    margin = min(line.left for line in lines)
    pieces = []
    for above, line in pairwise([lines[0], *lines]):
        indent = min(round((line.left - margin) / (_MONOSPACED_EMS * line.size)), _DEEPEST_INDENT)
        blank = "\n" if line.y - above.y > _BLANK_LINE_EMS * line.size else ""
        pieces.append(f"{blank}{' ' * indent}{line.text}\n")
    code = "".join(pieces)
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in _BACKTICKS.findall(code))])
    return f"{fence}\n{code}{fence}"
