"""A caption stays with its table, in a document of any format."""

import re
from array import array
from bisect import bisect_right
from operator import attrgetter

from attrs import evolve

from ...base.text.boundaries import skip_whitespace, trim_end
from ...model.document import Block, ContentType, Document

_CAPTION = re.compile(
    r"""[*_>( ]{0,4} (?:supplementary\s|appendix\s)?
    (?: tab(?:le(?:au)?|elle|ell?a|ell?|la|lo|ulka)?\.? | cuadro | quadro | taulukko | exhibit
      | schedule | таблица | таблиця | πίνακας | جدول | 表 | 표 )
    (?: \s?[:：] | \s*+[A-Z]{0,2}[-.]?\d | \s++(?-i:[IVX]+|[A-Z])\b )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST = 600
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\Z")
_SENTENCE_GOES_ON = re.compile(r"[\d.]*\s+(?:[a-z]+s|above|below|and)\s")


def with_captions(document: Document) -> Document:
    """`document`, in which a table's block takes in the caption above it, or else below it."""
    blocks = list(document.blocks)
    tables = [index for index, block in enumerate(blocks) if block.kind is ContentType.TABLE]
    for index in tables:
        table = blocks[index]
        low = _free_from(document, blocks, index)
        if (start := _caption_above(document.text, low, table.start)) is not None:
            header_start = table.start if table.header_start is None else table.header_start
            blocks[index] = evolve(table, start=start, header_start=header_start)
    # A caption between two tables went to the lower one above.
    for index in tables:
        table = blocks[index]
        high = _free_until(document, blocks, index)
        if table.header_start is None and (end := _caption_below(document.text, table.end, high)):
            ends = array("q", [*table.row_ends, end]) if table.row_ends else ()
            blocks[index] = evolve(table, end=end, row_ends=ends)
    return evolve(document, blocks=blocks) if tables else document


def _free_from(document: Document, blocks: list[Block], index: int) -> int:
    above = bisect_right(document.headings, blocks[index].start, key=attrgetter("start"))
    return max(document.headings[above - 1].end if above else 0, index and blocks[index - 1].end)


def _free_until(document: Document, blocks: list[Block], index: int) -> int:
    below = bisect_right(document.headings, blocks[index].end - 1, key=attrgetter("start"))
    later = [*document.headings[below : below + 1], *blocks[index + 1 : index + 2]]
    return min((part.start for part in later), default=len(document.text))  # type: ignore[attr-defined]


def _caption_above(text: str, low: int, table_start: int) -> int | None:
    """A caption may have a paragraph under it: a title after its number, or a unit."""
    end = trim_end(text, low, table_start)
    if end is None:
        return None
    near = max(low, end - _LONGEST)
    starts = [gap.end() for gap in _BLANK_LINE.finditer(text, near, end) if gap[0]]
    paragraphs = [*[near] * (near == low), *starts][-2:]
    for start in reversed([*paragraphs, max(text.rfind("\n", near, end), *paragraphs, -1)]):
        if start >= 0 and _is_caption(text, skip_whitespace(text, start)):
            return skip_whitespace(text, start)
    return None


def _caption_below(text: str, table_end: int, high: int) -> int | None:
    start = skip_whitespace(text, table_end)
    if start >= high or not _is_caption(text, start):
        return None
    gap = _BLANK_LINE.search(text, start, min(high, start + _LONGEST))
    assert gap is not None
    return trim_end(text, start, gap.start()) if gap.start() < start + _LONGEST else None


def _is_caption(text: str, start: int) -> bool:
    """`Table 2 shows that` opens a sentence instead."""
    label = _CAPTION.match(text, start)
    return label is not None and not _SENTENCE_GOES_ON.match(text, label.end())
