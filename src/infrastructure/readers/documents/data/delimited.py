"""CSV and TSV: one table, whose text stays as it is and whose rows are its records."""

from array import array
from itertools import islice

from .....domain.base.text.boundaries import skip_whitespace, trim_end
from .....domain.model.document import Block, ContentType, Document
from .....domain.reading.content.headers import (
    SEARCHED_ROWS,
    first_full_row,
    is_amount,
    opens_with_data,
    rows_above_header,
)
from .....domain.reading.content.parts import Cell
from ...delimiters import find_delimiter, record_pattern, split_fields
from ...input_file import InputFile


def read(file: InputFile, format: str) -> Document:
    """The file as a table. Its header is the first full record, under any title."""
    text = file.text
    delimiter = find_delimiter(text)
    records = record_pattern(delimiter)
    ends = array("q", filter(None, (trim_end(text, *r.span()) for r in records.finditer(text))))
    if not ends:
        return Document(text, format)
    rows = {r: _cells(r[0], delimiter) for r in islice(records.finditer(text), SEARCHED_ROWS)}
    head = [record for record, cells in rows.items() if cells]
    start = text.rfind("\n", 0, skip_whitespace(text, 0)) + 1
    header_start = header_end = None
    if head and (index := _header([rows[record] for record in head])) is not None:
        header_end = trim_end(text, *head[index].span())
        header_start = head[index].start() if head[index].start() > start else None
    table = Block(ContentType.TABLE, start, ends[-1], header_end, "", (), header_start, ends)
    return Document(text, format, blocks=[table])


def _cells(record: str, delimiter: str) -> list[Cell]:
    fields = (field.strip() for field in split_fields(record, delimiter))
    return [Cell(text, column, column) for column, text in enumerate(fields) if text]


def _header(rows: list[list[Cell]]) -> int | None:
    index = first_full_row([len(row) for row in rows])
    index += rows_above_header(rows[index:])
    is_data = 2 * sum(is_amount(cell.text) for cell in rows[index]) > len(rows[index])
    return None if is_data or opens_with_data(rows[index:]) else index
