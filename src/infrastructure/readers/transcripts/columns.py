"""Records in the columns of CSV, TSV or a Markdown table."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ....domain.base.errors import InputError
from ....domain.reading.speech.evidence import share
from ....domain.reading.speech.lines import filled_lines, numbered_lines
from ....domain.reading.speech.records.fields import ROLES, Roles, hint
from ....domain.reading.speech.records.table import SAMPLE_SIZE, Records, table_of
from ....domain.reading.speech.records.unread import LINE
from ....domain.reading.speech.records.values import RawRecord, number
from ....domain.reading.speech.times.stamps import is_stamp
from ..delimiters import find_delimiter

_MAX_TITLE_LINES = 10
_MAX_HEADER_CHARS = 2000
_MAX_HEADER_WORDS = 4
# Whisper never quotes. A spreadsheet does, and gives itself away by doubling the quotes inside.
_SPREADSHEET_QUOTED = re.compile(r'"((?:[^"]*+"")++[^"]*+)"')
_WHISPER_ROW = re.compile(r"\d+\t\d+\t[^\t]*")
_TABLE_RULE = re.compile(r"[-:| ]++")


def find_columns(text: str, stated: Roles, *, is_table: bool) -> Records | None:
    """The rows of `text`. Unless it `is_table` by its name, a header or tabs must show it."""
    top = [
        line
        for line in islice(filled_lines(text), _MAX_TITLE_LINES)
        if len(line.text) < _MAX_HEADER_CHARS
    ]
    if not (is_table or any("\t" in line.text or hint("text", line.text) for line in top)):
        return None
    delimiter = find_delimiter(text)
    headers = [
        (line.number, _header(line.text, delimiter))
        for line in top
        if delimiter in line.text.strip("|")
    ]
    found = next((header for header in headers if _names_roles(header[1], stated)), None)
    tabs = {line.text.count("\t") for line in top}
    is_tabbed = len(top) > 2 and len(tabs) == 1 and min(tabs) > 1 and "\t\t" not in top[0].text
    if found is None and (is_table or is_tabbed) and headers:
        found = headers[0]
    if found is None:
        return None
    line, names = found
    above = [title for title in top if title.number < line and title.text.strip(delimiter)]
    if any(number(name) is not None or is_stamp(name) for name in names):
        line, names = line - 1, [str(column) for column in range(1, len(names) + 1)]
        if delimiter == "\t" and _WHISPER_ROW.fullmatch(top[0].text):
            names = ["start", "end", "text"]
    quotes_all = any(row.number == line and row.text.startswith('"') for row in top)

    def records() -> Iterator[RawRecord]:
        return _records(
            _rows(text, line, delimiter, quotes_all=quotes_all), names, delimiter, stated
        )

    try:
        sample = list(islice(records(), SAMPLE_SIZE))
    except InputError:
        return None
    # A table in Markdown may be a small part of a document.
    least_share = 0.95 if delimiter == "|" else 0.5
    if not is_table and share(len(record) > 2 for record in sample) <= least_share:
        return None
    title = [
        row._replace(text=row.text.rstrip(delimiter)) for row in above if row.text[:4] != "sep="
    ]
    table = table_of("", records, sample, stated)
    return table and table._replace(title=title, syntax=[*names, "sep"])


def _header(line: str, delimiter: str) -> list[str]:
    return [cell.strip('" ') for cell in line.strip("|").split(delimiter)]


def _names_roles(names: Sequence[str], stated: Roles) -> bool:
    if wanted := {stated[role] for role in ROLES if role in stated}:
        return wanted <= set(names)
    if any(
        len(name.split()) > _MAX_HEADER_WORDS or is_stamp(name) or name[-1:] in (".", ":")
        for name in names
    ):
        return False
    has_text = any(hint("text", name) for name in names)
    return has_text and any(hint("start", name) or hint("speaker", name) for name in names)


def _rows(
    text: str, header: int, delimiter: str, *, quotes_all: bool
) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each row below the line `header`."""
    lines = islice(numbered_lines(text), header, None)
    if delimiter == "\t":
        for at, line in lines:
            yield at, [_unquoted(cell.strip(), quotes_all) for cell in line.rstrip().split("\t")]
    elif delimiter == "|":
        for at, line in lines:
            if not _TABLE_RULE.fullmatch(line):
                yield at, [cell.strip() for cell in line.strip().strip("|").split("|")]
    else:
        reader = csv.reader(
            (f"{line}\n" for _, line in lines), delimiter=delimiter, skipinitialspace=True
        )
        try:
            for cells in reader:
                yield header + reader.line_num, [" ".join(cell.split()) for cell in cells]
        except csv.Error:
            raise InputError(
                f"has a quotation mark that nothing closes, above line {header + reader.line_num}. "
                "Mend it there, or export it again."
            ) from None


def _records(
    rows: Iterator[tuple[int, list[str]]], names: Sequence[str], delimiter: str, stated: Roles
) -> Iterator[RawRecord]:
    """Cells beyond the header's belong to the speech, and so does a row that is one cell."""
    likeliest = max(
        reversed(names), key=lambda name: (name == stated.get("text"), hint("text", name))
    )
    at, glue = names.index(likeliest), " " if delimiter == "\t" else f"{delimiter} "
    for line, cells in rows:
        if not any(cells) or cells == names:
            continue
        if len(cells) == 1 and number(cells[0]) is None:
            yield {likeliest: cells[0], LINE: line}
            continue
        beyond = at + 1 + max(len(cells) - len(names), 0)
        if beyond > at + 1:
            cells[at:beyond] = [glue.join(filter(None, cells[at:beyond]))]
        yield {**dict(zip(names, cells, strict=False)), LINE: line}


def _unquoted(cell: str, quotes_all: bool) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    if is_quoted and (quotes_all or _SPREADSHEET_QUOTED.fullmatch(cell)):
        return cell[1:-1].replace('""', '"')
    return cell
