"""A table's header, printed again on each page that the table reaches."""

from itertools import pairwise

from ...content.ledger import Ledger
from ..pages.model import Element, PrintedTable, text_of


def remove_repeated_headers(pages: list[list[Element]], ledger: Ledger) -> None:
    """Take the header off each table that goes on from the page before, so that the two are one."""
    header: list[list[str]] = []
    for before, page in pairwise(filter(None, pages)):
        last, first = before[-1], page[0]
        if isinstance(last, PrintedTable) and isinstance(first, PrintedTable):
            header = _texts(last, last.header_rows) or header
            if header and _texts(first, len(header)) == header and first.rows[len(header) :]:
                repeated = {line for row in first.rows[: len(header)] for c in row for line in c}
                ledger.drop("page_furniture", text_of(repeated))
                first.rows, first.header_rows = first.rows[len(header) :], 0


def _texts(table: PrintedTable, rows: int) -> list[list[str]]:
    return [list(map(text_of, row)) for row in table.rows[:rows]]
