"""The paragraphs and tables of a Word file, with notes and comments beside their places."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .....domain.reading.content.bold_headings import with_bold_headings
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import (
    Cell,
    Code,
    PageStart,
    Paragraph,
    Part,
    Table,
    is_layout,
    is_set_apart,
    text_of,
)
from ..converted import notes
from ..converted.attachments import attached
from ..converted.charts import linked_drawing
from ..converted.package import Link, Package, linked_part
from ..converted.xml import all_text, attribute, number
from .numbering import Numbering
from .pages import page_breaks
from .runs import REMOVED, Runs
from .styles import WordStyles, is_on


class WordFile(NamedTuple):
    """The trees of a Word file."""

    body: Element
    styles: Element
    numbering: Element
    notes: dict[tuple[str, str], Element]
    """Footnotes, endnotes and comments, by kind and id."""
    margins: list[tuple[str, Element]]
    """Each `header` and `footer`."""
    links: Mapping[Element, dict[str, Link]] = {}
    """The relationships of the body and of each note and margin, in a DOCX."""
    package: Package | None = None
    unused_margins: Collection[Element] = ()
    """The headers and footers that no page shows."""


def read_body(file: WordFile, ledger: Ledger) -> list[Part]:
    """All that a reader of the file sees."""
    return _BodyReader(file, ledger).read()


class _BodyReader:
    def __init__(self, file: WordFile, ledger: Ledger) -> None:
        self._file = file
        self.ledger = ledger
        self.links = file.links.get(file.body, {})
        self.styles = WordStyles(file.styles)
        self.page_breaks = page_breaks(file.body)
        self._numbering = Numbering(file.numbering)
        self._notes = dict(file.notes)
        self._marks: dict[tuple[str, str], str] = {}
        self._counts = {"footnote": 0, "endnote": 0}
        self._beside: list[Part] = []
        self._objects = 0

    def read(self) -> list[Part]:
        parts: list[Part] = []
        for element in _unwrapped(self._file.body, self.ledger):
            self._add(element, parts)
            parts += self._beside
            self._beside = []
        margins = []
        for kind, root in self._file.margins:
            if root in self._file.unused_margins:
                self.ledger.drop("hidden_text", text_of(self._in_part(root), " "))
            else:
                margins.append((kind, self._in_part(root)))
        for kind, name in list(self._notes):
            if kind == "comment":
                self.note(kind, name)
        for note in self._notes.values():
            self.ledger.drop("unused_notes", all_text(note))
        first_page = [PageStart()] if self.page_breaks else []
        body = with_bold_headings(parts)
        return [*first_page, *notes.margins(margins, self.ledger), *body, *self._beside]

    def blocks(self, container: Element) -> list[Part]:
        parts: list[Part] = []
        for element in _unwrapped(container, self.ledger):
            self._add(element, parts)
        return parts

    def note(self, kind: str, name: str) -> str:
        """The mark for a note, whose text will follow the paragraph or table that refers to it."""
        if (kind, name) in self._notes:
            note = self._notes.pop((kind, name))
            parts = self._in_part(note)
            if kind == "comment":
                self._beside += notes.comment(attribute(note, "author"), text_of(parts, " "))
            else:
                self._counts[kind] += 1
                prefix = "e" if kind == "endnote" else ""
                mark = f"[^{prefix}{self._counts[kind]}]"
                self._marks[kind, name] = mark
                self._beside += notes.footnote(mark, parts)
        return self._marks.get((kind, name), "")

    def linked(self, element: Element) -> list[Part]:
        """The content of the part that `element` stands for."""
        if (package := self._file.package) is None:
            return []
        if element.tag in ("chart", "relIds"):
            return linked_drawing(package, self.links, element)
        if (name := linked_part(self.links, element)) is None:
            return []
        self._objects += 1
        file = package.file.inner(name, package.read(name))
        label = f"embedded object {self._objects}"
        if element.tag == "altChunk":
            return attached(file, label, self.ledger, level=0)
        return attached(file, label, self.ledger)

    def _in_part(self, container: Element) -> list[Part]:
        outer, self.links = self.links, self._file.links.get(container, {})
        parts = self.blocks(container)
        self.links = outer
        return parts

    def _add(self, element: Element, parts: list[Part]) -> None:
        if element.tag == "p":
            self._add_paragraph(element, parts)
        elif element.tag == "tbl":
            parts += self._table(element)
        elif element.tag == "altChunk":
            parts += self.linked(element)

    def _add_paragraph(self, element: Element, parts: list[Part]) -> None:
        role = self.styles.role(element.find("pPr"))
        runs = Runs(self, role.look)
        runs.read(element)
        found = None if role.is_code else runs.line.take()
        within = tuple(filter(None, runs.page_breaks)) if found else ()
        parts += [PageStart()] * (len(runs.page_breaks) - len(within))
        if role.is_code:
            parts.append(Code(runs.line.take_verbatim(), is_one_line=True))
        elif found:
            found = found._replace(page_breaks=within)
            counted = self._numbering.next_marker(role.list_id, role.list_level).strip()
            marker = attribute(element.find("pPr/marker"), "val", counted)  # RTF has it ready.
            if role.level:
                parts.append(found._replace(level=role.level, marker=marker.strip("-")))
            else:
                depth = role.list_level + 1 if marker else 0
                parts.append(found._replace(marker=marker, depth=depth, is_quoted=role.is_quoted))
        elif role.list_id and not runs.is_removed and element.find("pPr/sectPr") is None:
            self._numbering.next_marker(role.list_id, role.list_level)
        parts += runs.floating
        if element in self.page_breaks:
            parts.append(PageStart())

    def _cell(self, cell: Element, *, is_covered: bool) -> list[Part]:
        """Word does not show what is in a cell that the one above it covers."""
        parts = self.blocks(cell)
        if not is_covered:
            return parts
        self.ledger.drop("hidden_text", text_of(parts, " "))
        return [part for part in parts if isinstance(part, PageStart)]

    def _table(self, table: Element) -> list[Part]:
        rows: list[list[Cell]] = []
        contents: list[list[Part]] = []
        by_row: list[list[Part]] = []
        header_rows = 0
        origins: dict[int, tuple[list[Cell], int]] = {}
        for row in _unwrapped(table, self.ledger):
            if row.tag != "tr":
                continue
            if header_rows == len(rows) and is_on(row.find("trPr/tblHeader")):
                header_rows += 1
            rows.append([])
            by_row.append([])
            column = number(row.find("trPr/gridBefore"), "val", 0)
            for cell in (cell for cell in _unwrapped(row, self.ledger) if cell.tag == "tc"):
                merge = cell.find("tcPr/vMerge")
                is_covered = (
                    merge is not None and attribute(merge, "val") != "restart" and column in origins
                )
                contents.append(self._cell(cell, is_covered=is_covered))
                by_row[-1] += contents[-1]
                text = text_of(contents[-1])
                width = max(number(cell.find("tcPr/gridSpan"), "val", 1), 1)
                if text:
                    origins[column] = rows[-1], len(rows[-1])
                    rows[-1].append(Cell(text, column, column + width - 1))
                elif not is_covered:
                    origins.pop(column, None)
                else:
                    above, index = origins[column]
                    above[index] = above[index]._replace(rows=above[index].rows + 1)
                column += width
        if len(contents) == 1 or is_layout(contents):
            return [part for cell in contents for part in cell]
        has_header = is_set_apart(by_row) or _is_first_row_shaded(table)
        breaks = tuple(_breaks_in_table(rows, by_row)) if self.page_breaks else ()
        if not any(rows):
            return [PageStart()] * len(breaks)
        return [Table(rows, header_rows, has_header=has_header, page_breaks=breaks)]


def _is_first_row_shaded(table: Element) -> bool:
    fills = [
        {attribute(cell.find("tcPr/shd"), "fill", "auto") for cell in row.iterfind("tc")}
        for row in table.findall("tr")[:3]
    ]
    own = fills[0] - {"auto", "FFFFFF"} if fills else set()
    return bool(own) and all(map(own.isdisjoint, fills[1:]))


def _breaks_in_table(rows: list[list[Cell]], by_row: list[list[Part]]) -> Iterator[int]:
    """For each page that starts in a table, how many rows follow. A broken row is on its first."""
    left = sum(map(bool, rows))
    for row, parts in zip(rows, by_row, strict=True):
        after = left - 1 if row else left
        for part in parts:
            if isinstance(part, PageStart):
                yield left
            elif isinstance(part, Paragraph | Table):
                yield from [after] * len(part.page_breaks)
                left = after
        left = after


def _unwrapped(container: Element, ledger: Ledger) -> Iterator[Element]:
    """The children of `container`, out of any content controls and tracked changes."""
    for child in container:
        if child.tag in ("p", "tbl", "tr", "tc", "altChunk"):
            yield child
        elif child.tag in REMOVED:
            ledger.drop("tracked_deletions", all_text(child))
        elif not child.tag.endswith("Pr"):
            yield from _unwrapped(child, ledger)
