"""Parts to a document. Its structure comes from the parts, so no text can pass for markup."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import evolve

from .....domain.documents.model import Block, ContentType, Document, Heading
from ..blocks import add_block, as_form_if_one, grain_of, shifted
from .grid import lay_out
from .inline import fence_for
from .parts import Code, Embedded, PageStart, Paragraph, Part, Table

_NOT_IN_TITLE = re.compile(r"\[\^\w+\]|\[([^\[\]]*)\]\([^()\s]*\)")
_DEEPEST_INDENT = 8
_USUAL_PART_LENGTH = 50


def write(parts: Sequence[Part], format: str) -> Document:
    """The Markdown for `parts`, with its structure."""
    writer = _Writer(grain_of(_USUAL_PART_LENGTH * len(parts)))
    for whole, group in groupby(parts, _belongs_to):
        if whole is ContentType.LIST:
            writer.items(part for part in group if isinstance(part, Paragraph))
        elif whole is ContentType.CODE:
            writer.part(Code("\n".join(part.text for part in group if isinstance(part, Code))))
        else:
            for part in group:
                writer.part(part)
    return writer.document(format)


def _belongs_to(part: Part) -> ContentType | None:
    """The kind of block that `part` makes with its neighbours."""
    if isinstance(part, Paragraph) and part.depth and not part.level:
        return ContentType.LIST
    return ContentType.CODE if isinstance(part, Code) and part.is_one_line else None


class _Writer:
    def __init__(self, grain: int) -> None:
        self._grain = grain
        self._text = io.StringIO(newline="")
        self._end = 0
        self._headings: list[Heading] = []
        self._blocks: list[Block] = []
        self._page_starts: list[int] = []
        self._omitted: list[tuple[int, int]] = []

    def document(self, format: str) -> Document:
        text = self._text.getvalue() + "\n" * bool(self._end)
        pages = [min(start, len(text)) for start in self._page_starts]
        return Document(
            text, format, self._headings, self._blocks, pages, extracted=True, omitted=self._omitted
        )

    def part(self, part: Part) -> None:
        if isinstance(part, Paragraph):
            self._heading(part) if part.level else self._paragraph(part)
        elif isinstance(part, Table):
            self._table(part)
        elif isinstance(part, Code):
            self._code(part)
        elif isinstance(part, PageStart):
            self._page_starts.append(self._end and self._end + 2)
        else:
            self._embed(part)

    def items(self, items: Iterable[Paragraph]) -> None:
        children: list[Block] = []
        whole_text = io.StringIO(newline="")
        for item in items:
            indent = "> " * item.is_quoted + "  " * min(item.depth - 1, _DEEPEST_INDENT)
            text = f"{indent}{item.marker or ' '} " + item.text.replace("\n", f"\n{indent}  ")
            start = self._put(text, "\n" if children else "\n\n")
            add_block(children, Block(ContentType.LIST, start, self._end), self._grain)
            whole_text.write(f"\n{text}")
        whole = Block(ContentType.LIST, children[0].start, self._end, children=tuple(children))
        self._blocks.append(as_form_if_one(whole, whole_text.getvalue()[1:]))

    def _put(self, text: str, gap: str = "\n\n") -> int:
        """Append `text`, and say where it starts."""
        if self._end:
            self._end += self._text.write(gap)
        start = self._end
        self._end += self._text.write(text)
        return start

    def _heading(self, part: Paragraph) -> None:
        line = " ".join(f"{part.marker} {part.plain}".split())
        start = self._put(f"{'#' * min(part.level, 6)} {line}".rstrip())
        title = _NOT_IN_TITLE.sub(r"\1", line).strip()
        self._headings.append(Heading(part.level, title, start, self._end))

    def _paragraph(self, part: Paragraph) -> None:
        text = "> " + part.text.replace("\n", "\n> ") if part.is_quoted else part.text
        block = as_form_if_one(Block(ContentType.NARRATIVE, self._put(text), self._end), text)
        if block.kind is ContentType.FORM_FIELD:
            self._blocks.append(block)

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
        titles, header, body = lay_out(table)
        start = self._put("\n".join(titles).replace("<br>", "\n")) if titles else None
        header_start = self._put(f"{_row(header)}\n{_row(['---'] * len(header))}")
        header_end = self._end
        for row in body:
            self._put(_row(row), "\n")
        block = Block(ContentType.TABLE, header_start, self._end, header_end)
        if start is not None:
            block = evolve(block, start=start, header_start=header_start)
        self._blocks.append(block)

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
