"""Parts to a document. Its structure comes from the parts, so no text can pass for markup."""

import re
from array import array
from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from ...model.document import Block, ContentType, Document, Heading
from ..documents.blocks import add_block, as_form_if_one, grain_of, shifted
from .grid import lay_out
from .inline import fence_for
from .parts import Code, Continued, Embedded, PageStart, Paragraph, Part, Table, Unprinted

_NOT_IN_TITLE = re.compile(r"\[\^\w+\]|\[([^\[\]]*)\]\([^()\s]*\)")
_DEEPEST_INDENT = 8
_USUAL_PART_LENGTH = 50


def write(parts: Sequence[Part], format: str) -> Document:
    """The Markdown for `parts`, with its structure."""
    writer = Writer(len(parts))
    for is_listing, group in groupby(parts, lambda p: isinstance(p, Code) and p.is_one_line):
        if is_listing:
            writer.add(Code("\n".join(part.text for part in group if isinstance(part, Code))))
        else:
            for part in group:
                writer.add(part)
    return writer.document(format)


class Writer:
    """Takes about `count` parts, in order."""

    def __init__(self, count: int) -> None:
        self._grain = grain_of(_USUAL_PART_LENGTH * count)
        self._pieces: list[str] = []
        self._end = 0
        self._headings: list[Heading] = []
        self._blocks: list[Block] = []
        self._items: list[Block] = []
        """The items of the list that is being written."""
        self._page_starts: list[int] = []
        self._omitted: list[tuple[int, int]] = []
        self._waiting: list[PageStart | Unprinted] = []
        """Pages and unprinted headings that start where the next text does."""

    def add(self, part: Part) -> int:
        """Write `part`, and give an offset at or just before its start."""
        start = self._end
        if isinstance(part, PageStart | Unprinted):
            self._waiting.append(part)
        elif isinstance(part, Continued):
            self._continue(part)
        elif isinstance(part, Paragraph) and part.depth and not part.level:
            self._item(part)
        else:
            self._end_list()
            if isinstance(part, Paragraph):
                self._heading(part) if part.level else self._paragraph(part)
            elif isinstance(part, Table):
                self._table(part)
            elif isinstance(part, Code):
                self._code(part)
            else:
                self._embed(part)
        if isinstance(part, Paragraph) and part.page_breaks:
            self._break_pages(part, start)
        return start

    def document(self, format: str) -> Document:
        """All that was written."""
        self._end_list()
        self._put("", "\n")
        return Document(
            "".join(self._pieces),
            format,
            self._headings,
            self._blocks,
            self._page_starts,
            extracted=True,
            omitted=self._omitted,
        )

    def _put(self, text: str, gap: str = "\n\n") -> int:
        """Append `text`, and say where it starts."""
        gap = gap if self._end else ""
        start = self._end + len(gap)
        self._pieces += gap, text
        self._end = start + len(text)
        for part in self._waiting:
            if isinstance(part, Unprinted):
                self._headings.append(Heading(part.level, part.title, start, start))
            else:
                self._page_starts.append(start)
        self._waiting.clear()
        return start

    def _text_from(self, start: int) -> str:
        """What was written from `start` on, which is then the last piece."""
        taken, at = [], self._end
        while at > start:
            taken.append(self._pieces.pop())
            at -= len(taken[-1])
        text = "".join(reversed(taken))
        self._pieces += text[: start - at], text[start - at :]
        return self._pieces[-1]

    def _break_pages(self, part: Paragraph, start: int) -> None:
        letters = [at for at, sign in enumerate(self._text_from(start), start) if sign.isalnum()]
        in_marker = sum(map(str.isalnum, part.marker))
        for before in part.page_breaks:
            self._break_page(letters, in_marker + before)

    def _break_page(self, starts: Sequence[int], index: int) -> None:
        """Start a page at one of `starts`, or else with whatever follows."""
        if index < len(starts):
            self._page_starts.append(starts[index])
        else:
            self._waiting.append(PageStart())

    def _continue(self, continued: Continued) -> None:
        blocks, part = self._items or self._blocks, continued.part
        is_in_block = bool(blocks) and blocks[-1].end == self._end
        self._text_from(self._end - continued.taken_back)
        self._end -= len(self._pieces.pop())
        if isinstance(part, Table):
            self._put("\n".join(_row([cell.text for cell in row]) for row in part.rows), "\n")
        else:
            self._put(part.text, continued.joint)
        if is_in_block:
            blocks[-1] = evolve(blocks[-1], end=self._end)

    def _item(self, item: Paragraph) -> None:
        quote = "> " if item.is_quoted else ""
        indent = quote + "  " * min(item.depth - 1, _DEEPEST_INDENT)
        text = f"{indent}{item.marker or ' '} " + item.text.replace("\n", f"\n{indent}  ")
        start = self._put(text, "\n" if self._items else "\n\n")
        add_block(self._items, Block(ContentType.LIST, start, self._end), self._grain)

    def _end_list(self) -> None:
        if items := tuple(self._items):
            whole = Block(ContentType.LIST, items[0].start, self._end, children=items)
            self._blocks.append(as_form_if_one(whole, self._text_from(whole.start)))
            self._items = []

    def _heading(self, part: Paragraph) -> None:
        line = " ".join(f"{part.marker} {part.plain}".split())
        start = self._put(f"{'#' * min(part.level, 6)} {line}".rstrip())
        title = _NOT_IN_TITLE.sub(r"\1", line).strip()
        self._headings.append(Heading(part.level, title, start, self._end))

    def _paragraph(self, part: Paragraph) -> None:
        text = "> " + part.text.replace("\n", "\n> ") if part.is_quoted else part.text
        block = as_form_if_one(Block(ContentType.NARRATIVE, self._put(text), self._end), text)
        if part.is_form or block.kind is ContentType.FORM_FIELD:
            self._blocks.append(evolve(block, kind=ContentType.FORM_FIELD))

    def _code(self, part: Code) -> None:
        if code := part.text.rstrip().lstrip("\n"):
            fence = fence_for(code, 3)
            start = self._put(f"{fence}{part.language}\n{code}\n{fence}")
            self._blocks.append(Block(ContentType.CODE, start, self._end))

    def _table(self, table: Table) -> None:
        if not any(table.rows):
            if table.caption:
                self._put(table.caption)
            return
        if table.is_exact:
            self._exact_table(table)
            return
        titles, header, body = lay_out(table)
        start = self._put("\n".join(titles).replace("<br>", "\n")) if titles else None
        header_start = self._put(f"{_row(header)}\n{_row(['---'] * len(header))}")
        header_end = self._end
        starts = array("q", (self._put(_row(row), "\n") for row in body))
        for after in table.page_breaks:
            self._break_page(
                [header_start] if after > len(starts) else starts, max(len(starts) - after, 0)
            )
        block = Block(
            ContentType.TABLE, header_start, self._end, header_end if any(header) else None
        )
        if start is not None:
            block = evolve(block, start=start, header_start=header_start if any(header) else None)
        self._blocks.append(block)

    def _exact_table(self, table: Table) -> None:
        rows = [_row([cell.text for cell in row]) for row in table.rows]
        if not table.header_rows:
            rows.insert(0, _row([""] * len(table.rows[0])))
        rows[0] += "\n" + _row(["---"] * len(table.rows[0]))
        start, header = self._put("\n".join(rows)), "\n".join(rows[: table.header_rows])
        header_end = start + len(header) if header else None
        self._blocks.append(Block(ContentType.TABLE, start, self._end, header_end))

    def _embed(self, part: Embedded) -> None:
        inner = part.document
        if not (text := inner.text.rstrip()):
            return
        by = self._put(text)
        self._headings += [
            Heading(h.level + part.level, h.title, h.start + by, min(h.end + by, self._end))
            for h in inner.headings
            if h.start < len(text)
        ]
        blocks = inner.blocks
        if inner.is_code:
            blocks = [Block(ContentType.CODE, 0, len(text), children=blocks)]
        self._blocks += [shifted(block, by) for block in blocks]
        self._omitted += [(start + by, end + by) for start, end in inner.omitted]


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join([cell.replace("|", "\\|") for cell in cells]) + " |"
