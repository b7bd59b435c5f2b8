"""The rows of an OpenDocument table, which stores a run of equal rows or cells once."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from .....domain.reading.content.parts import Cell
from ...input_file import InputFile
from ..converted.xml import attribute, number
from ..sheets.sheet import Rows

# What a repeated cell would take in the file, if it were written out.
_CELL_BYTES = 100


def rows_of(element: Element) -> Iterator[Element]:
    """The rows of a table, out of any groups."""
    for child in element:
        if child.tag == "table-row":
            yield child
        elif child.tag in ("table-header-rows", "table-rows", "table-row-group"):
            yield from rows_of(child)


def add_row(
    rows: Rows, at: int, row: Element, text_of: Callable[[Element], str], file: InputFile
) -> int:
    """Put `row` into `rows` as number `at`, and give the number of the next."""
    times = max(number(row, "number-rows-repeated", 1), 1)
    cells, column = [], 0
    for cell in row:
        repeats = max(number(cell, "number-columns-repeated", 1), 1)
        if (len(cell) or len(cell.attrib) > 1 or attribute(cell, "formula")) and (
            text := text_of(cell)
        ):
            file.spend((repeats * times - 1) * (len(text) + _CELL_BYTES))
            extra = max(number(cell, "number-columns-spanned", 1), 1) - 1
            height = number(cell, "number-rows-spanned", 1)
            cells += [Cell(text, c, c + extra, height) for c in range(column, column + repeats)]
        column += repeats
    if cells:
        rows.update(dict.fromkeys(range(at, at + times), cells))
    return at + times
