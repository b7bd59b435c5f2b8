"""Which character parts the fields of CSV or TSV, for documents and for speech in columns.

`csv.Sniffer` gives up on a title above the header, and takes quadratic time on unclosed quotes.
"""

import csv
import re
from collections import Counter
from itertools import islice

from ...domain.reading.content.headers import SEARCHED_ROWS

# On a tie the earlier wins: commas are also found in numbers and in prose.
_DELIMITERS = "\t;,|"
_SAMPLE = 1 << 16


def find_delimiter(text: str) -> str:
    """Return the delimiter under which most of the first records have equally many fields."""
    sample = text[:_SAMPLE]
    return max(_DELIMITERS, key=lambda delimiter: _regularity(sample, delimiter))


def record_pattern(delimiter: str) -> re.Pattern[str]:
    """A pattern for one record. A quotation mark that is never closed is a plain character."""
    quoted = rf' *+"(?:[^"]++|"")*+"(?= *+(?:[{delimiter}\r\n]|\Z))'
    field = rf"(?:{quoted})?+[^{delimiter}\n]*+"
    return re.compile(rf"(?=[^\n]){field}(?:[{delimiter}]{field})*+")


def split_fields(record: str, delimiter: str) -> list[str]:
    """The fields of `record`, without their quotation marks."""
    line = " ".join(record[:_SAMPLE].replace("\0", " ").splitlines())
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _regularity(sample: str, delimiter: str) -> int:
    """How many of the first records have the usual number of fields, if that is more than one."""
    if delimiter not in sample:
        return 0
    records = islice(record_pattern(delimiter).finditer(sample), 2 * SEARCHED_ROWS)
    widths = Counter(len(split_fields(record[0], delimiter)) for record in records)
    return max((count for width, count in widths.items() if width > 1), default=0)
