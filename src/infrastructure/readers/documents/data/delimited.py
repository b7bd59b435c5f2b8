"""CSV and TSV: one table, whose text stays as it is and whose rows are its records."""

import csv
import re
from array import array
from collections import Counter
from itertools import islice

from .....domain.content.headers import SEARCHED_ROWS, first_full_row, is_amount
from .....domain.documents.model import Block, ContentType, Document
from .....domain.text.boundaries import skip_whitespace, trim_end
from ...input_file import InputFile

# On a tie the earlier wins: commas are also found in numbers and in prose.
_DELIMITERS = "\t;,|"
_SAMPLE = 1 << 16


def read(file: InputFile, format: str) -> Document:
    """The file as a table. Its header is the first full record, under any title."""
    text = file.text
    delimiter = max(_DELIMITERS, key=lambda each: _regularity(text[:_SAMPLE], each))
    records = _records(delimiter)
    ends = array("q", filter(None, (trim_end(text, *r.span()) for r in records.finditer(text))))
    if not ends:
        return Document(text, format)
    head = [r for r in islice(records.finditer(text), SEARCHED_ROWS) if r[0].strip()]
    cells = [_cells(record[0], delimiter) for record in head]
    start = text.rfind("\n", 0, skip_whitespace(text, 0)) + 1
    header_start = header_end = None
    if head:
        index = first_full_row([len(row) for row in cells])
        if 2 * sum(map(is_amount, cells[index])) <= len(cells[index]):
            header_end = trim_end(text, *head[index].span())
            header_start = head[index].start() if index else None
    table = Block(ContentType.TABLE, start, ends[-1], header_end, "", (), header_start, ends)
    return Document(text, format, blocks=[table])


def _records(delimiter: str) -> re.Pattern[str]:
    """A quotation mark that is never closed is a character like any other."""
    quoted = rf' *+"(?:[^"]++|"")*+"(?= *+(?:[{delimiter}\r\n]|\Z))'
    field = rf"(?:{quoted})?+[^{delimiter}\n]*+"
    return re.compile(rf"(?=[^\n]){field}(?:[{delimiter}]{field})*+")


def _fields(record: str, delimiter: str) -> list[str]:
    line = " ".join(record[:_SAMPLE].replace("\0", " ").splitlines())
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _cells(record: str, delimiter: str) -> list[str]:
    return [field.strip() for field in _fields(record, delimiter) if field.strip()]


def _regularity(sample: str, delimiter: str) -> int:
    """How many of the first records have the usual number of fields, if that is more than one."""
    records = islice(_records(delimiter).finditer(sample), 2 * SEARCHED_ROWS)
    widths = Counter(len(_fields(record[0], delimiter)) for record in records)
    return max((count for width, count in widths.items() if width > 1), default=0)
