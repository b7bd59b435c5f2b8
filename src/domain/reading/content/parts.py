"""A document before it is written: paragraphs, code and tables, in order."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...model.document import Document


class Paragraph(NamedTuple):
    """Prose, a heading or a list item."""

    text: str
    """As Markdown."""
    plain: str
    """The text without emphasis or escapes, for a heading or a table cell."""
    level: int = 0
    """A heading's, from 1."""
    marker: str = ""
    """A list item's bullet or number."""
    depth: int = 0
    """How many lists it is in."""
    is_quoted: bool = False
    prominence: float = 0
    """The size of its type in points, if all of it is bold."""
    is_form: bool = False
    """Whether the file marks it as a form's fields."""
    page_breaks: tuple[int, ...] = ()
    """For each page that starts in it, how many of its letters and digits come before."""
    is_link: bool = False
    """Whether all of it is a link to another page."""


class Code(NamedTuple):
    """Lines that keep their spacing."""

    text: str
    language: str = ""
    is_one_line: bool = False
    """Whether it makes one listing with the lines next to it."""


class Cell(NamedTuple):
    """A cell that is not empty. Columns count from 0, and `last` is inclusive."""

    text: str
    first: int
    last: int
    rows: int = 1


class Table(NamedTuple):
    """Rows of cells. The first `header_rows` are marked as the header by the file."""

    rows: Sequence[Sequence[Cell]]
    header_rows: int = 0
    caption: str = ""
    is_exact: bool = False
    """Whether every row has every cell, and the header is known, so that nothing is inferred."""
    has_header: bool = False
    """Whether the first row is set apart from the next, as a header is."""
    page_breaks: tuple[int, ...] = ()
    """For each page that starts in it, how many of its rows with cells come after."""


class PageStart(NamedTuple):
    """The start of a page or a slide."""


class Unprinted(NamedTuple):
    """A heading that is not in the text, such as a bookmark."""

    title: str
    level: int


class Continued(NamedTuple):
    """The rest of the paragraph or table that the page before ended in."""

    part: Paragraph | Table
    joint: str
    """What stands between the two halves."""
    taken_back: int = 0
    """How many characters the first half loses: the hyphen of a broken word."""


class Embedded(NamedTuple):
    """Another document, whose headings rank below `level`."""

    document: Document
    level: int = 0


Part = Paragraph | Code | Table | PageStart | Unprinted | Continued | Embedded


def heading(title: str, level: int) -> Paragraph:
    """A heading of plain text."""
    return Paragraph(title, title, level)


def text_of(parts: Iterable[Part], separator: str = "<br>") -> str:
    """`parts` on one line, as a table cell or a note holds them."""
    lines = (" ".join(line.split()) for line in _lines(parts))
    return separator.join(filter(None, lines))


def is_layout(cells: Iterable[Sequence[Part]]) -> bool:
    """Whether a table with these cells only arranges a page. A row holds no section."""
    return any(
        len(cell) > 1 and any(isinstance(part, Paragraph) and part.level for part in cell)
        for cell in cells
    )


def is_set_apart(rows: Sequence[Sequence[Part]]) -> bool:
    """Whether the parts in the first of a table's `rows` are bold, and the next row's are not."""
    are_bold = [
        bool(row) and all(part.text.startswith("**") for part in row if isinstance(part, Paragraph))
        for row in rows[:2]
    ]
    return are_bold == [True, False]


def _lines(parts: Iterable[Part]) -> Iterable[str]:
    for part in parts:
        if isinstance(part, Paragraph):
            yield from f"{part.marker} {part.plain}".split("\n")
        elif isinstance(part, Code):
            yield from part.text.split("\n")
        elif isinstance(part, Table):
            yield part.caption
            yield from (" / ".join(c.text for c in row).replace("<br>", " ") for row in part.rows)
        elif isinstance(part, Embedded):
            yield from part.document.text.split("\n")
