"""Whisper's tab-separated output: `start`, `end` and `text`, and perhaps `speaker`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ....domain.errors import InputError
from ....domain.transcripts.model import Transcript
from .clock import CLOCK, clock_ms
from .draft import Draft
from .lines import filled_lines, numbered_lines

_MAX_TITLE_LINES = 10
_WHISPER_COLUMNS = ("start", "end", "text")
_WHISPER_ROW = re.compile(r"\d+\t\d+\t[^\t]*")
_CLOCK = re.compile(CLOCK)
_INTEGER = re.compile(r"\d{1,12}")
_DECIMAL = re.compile(r"\d{1,9}[.,]\d+")
_WHOLE_DECIMAL = re.compile(r"\d{1,9}[.,]0+")
_LONGEST_ROW_SECONDS = 200
# Whisper never quotes. A spreadsheet does, and gives itself away by doubling the quotes inside.
_SPREADSHEET_QUOTED = re.compile(r'"((?:[^"]*+"")++[^"]*+)"')


class _Header(NamedTuple):
    line: int
    columns: Sequence[str]
    quotes_all: bool = False


def looks_like_tsv(head: str) -> bool:
    return _find_header(head) is not None


def read_tsv(text: str) -> Transcript:
    """The rows of `text`. One that cannot be read is kept whole, without times."""
    header = _find_header(text) or _implied_header(text)
    draft = Draft()
    top = islice(filled_lines(text), _MAX_TITLE_LINES)
    draft.add_title([line for line in top if line.number < header.line])
    in_seconds = _counts_seconds(row for _, _, row in _rows(text, header))
    for number, whole, row in _rows(text, header):
        start_ms = _time_ms(row.get("start", ""), in_seconds=in_seconds)
        end_ms = _time_ms(row.get("end", ""), in_seconds=in_seconds)
        if any(
            row.get(column) and ms is None for column, ms in (("start", start_ms), ("end", end_ms))
        ):
            draft.notice("kept a row whole, as its times cannot be read", number)
            draft.add(whole.replace("\t", " "), start_ms, line=number)
        else:
            draft.add(row.get("text", ""), start_ms, end_ms, row.get("speaker"), line=number)
    return draft.finish("tsv")


def _counts_seconds(rows: Iterable[Mapping[str, str]]) -> bool:
    """Whole numbers are milliseconds and decimals are seconds. `2500.0` may be either."""
    for row in rows:
        cells = [row.get("start", ""), row.get("end", "")]
        if any(map(_DECIMAL.fullmatch, cells)):
            if not all(map(_WHOLE_DECIMAL.fullmatch, cells)):
                return True
            start, end = (float(cell.replace(",", ".")) for cell in cells)
            if end > start:
                return end - start <= _LONGEST_ROW_SECONDS
    return False


def _find_header(text: str) -> _Header | None:
    for number, line in islice(_untrimmed_lines(text), _MAX_TITLE_LINES):
        columns = [cell.strip('" ').lower() for cell in line.rstrip().split("\t")]
        if set(_WHISPER_COLUMNS) <= set(columns):
            return _Header(number, columns, quotes_all=line.startswith('"'))
    return None


def _implied_header(text: str) -> _Header:
    first = next(filled_lines(text), None)
    if first is None or not _WHISPER_ROW.fullmatch(first.text):
        raise InputError(
            "has no header with the tab-separated columns start, end and text. "
            "To chunk it as a document, use --format text."
        )
    return _Header(0, _WHISPER_COLUMNS)


def _rows(text: str, header: _Header) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each row's line number, line and cells. Tabs beyond the header's belong to the text."""
    columns = header.columns
    at = columns.index("text")
    for number, line in _untrimmed_lines(text):
        if number <= header.line:
            continue
        cells = [_unquoted(cell.strip(), header) for cell in line.rstrip().split("\t")]
        beyond = at + 1 + max(len(cells) - len(columns), 0)
        cells[at:beyond] = [" ".join(cells[at:beyond])]
        if [cell.lower() for cell in cells] != columns:
            yield number, line, dict(zip(columns, cells, strict=False))


def _untrimmed_lines(text: str) -> Iterator[tuple[int, str]]:
    """A leading tab is an empty cell, so these lines are not trimmed."""
    return ((number, line) for number, line in numbered_lines(text) if line.strip())


def _unquoted(cell: str, header: _Header) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    if is_quoted and (header.quotes_all or _SPREADSHEET_QUOTED.fullmatch(cell)):
        return cell[1:-1].replace('""', '"')
    return cell


def _time_ms(cell: str, *, in_seconds: bool) -> int | None:
    if _CLOCK.fullmatch(cell):
        return clock_ms(cell)
    if _INTEGER.fullmatch(cell) or _DECIMAL.fullmatch(cell):
        return round(float(cell.replace(",", ".")) * (1000 if in_seconds else 1))
    return None
