"""Tables that are written as HTML, as converters of PDFs write them."""

import re
from array import array

from .....domain.model.document import Block, ContentType

_TAG = re.compile(r"<(/?)(table|thead|tr|td|th)(?=[\s>])[^<>]*+>", re.IGNORECASE)
_TALL_CELL = re.compile(r"""rowspan=["']?([2-4])\b""", re.IGNORECASE)


class HtmlTables:
    """Finds the tables of one text, from its start to its end."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._is_exhausted = False

    def starting_in(self, start: int, end: int) -> Block | None:
        """The first table that opens between `start` and `end`, if it is ever closed."""
        tags = () if self._is_exhausted else _TAG.finditer(self._text, start, end)
        opener = next((tag for tag in tags if tag[2].lower() == "table" and not tag[1]), None)
        return self._table(opener.start()) if opener else None

    def _table(self, start: int) -> Block | None:
        depth, header_rows = 0, 1
        row_ends, has_data = array("q"), False
        head_end = None
        for tag in _TAG.finditer(self._text, start):
            name = tag[1] + tag[2].lower()
            depth += {"table": 1, "/table": -1}.get(name, 0)
            if depth == 0:
                row_ends = row_ends[:-1] + array("q", [tag.end()])
                last = min(header_rows, len(row_ends)) - 1
                header_end = head_end if head_end in row_ends[:8] else row_ends[last]
                return Block(ContentType.TABLE, start, tag.end(), header_end, row_ends=row_ends)
            if depth > 1:
                continue
            if name == "/tr":
                row_ends.append(tag.end())
                header_rows = header_rows if has_data else max(header_rows, len(row_ends))
            elif name == "/thead" and row_ends:
                head_end = row_ends[-1] = tag.end()
            elif name in ("td", "th"):
                has_data |= name == "td"
                if not row_ends and (tall := _TALL_CELL.search(tag[0])):
                    header_rows = max(header_rows, int(tall[1]))
        self._is_exhausted = True
        return None
