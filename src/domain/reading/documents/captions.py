"""A caption or a lead-in stays with its table, in a document of any format."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from attrs import evolve

from ...base.text.boundaries import last_sentence, skip_whitespace, trim_end
from ...model.document import Block, ContentType, Document

_CAPTION = re.compile(
    r"""[*_>( ]{0,4} (?:supplementary\s|appendix\s)?
    (?: tab(?:le(?:au)?|elle|ell?a|ell?|la|lo|ulka)?\.? | cuadro | quadro | taulukko | exhibit
      | schedule | таблица | таблиця | πίνακας | جدول | 表 | 표 )
    (?: \s?[:：] | \s*+[A-Z]{0,2}[-.]?\d | \s++(?-i:[IVX]+|[A-Z])\b )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST = 600
_LONGEST_TITLE = 120
_MOST_PARAGRAPHS = 4
_ANNOUNCES_A_TABLE = re.compile(
    r"""[:：][*_]*\Z | \A[*_]*\(.*\)[*_]*\Z
      | \b(?: (?:following|this)\s+table | tables?\s+below | as\s+follows
            | in\s+(?:thousands|millions|billions) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FINISHED = re.compile(r"[.!?。！？][*_\"'”’]*\Z")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\Z")
_SENTENCE_GOES_ON = re.compile(r"[\d.]*\s+(?:[a-z]+s|above|below|and)\s")


def with_captions(document: Document) -> Document:
    """`document`, in which a table's block takes in the words above it, or a caption below."""
    blocks = list(document.blocks)
    tables = [index for index, block in enumerate(blocks) if block.kind is ContentType.TABLE]
    for index in tables:
        table = blocks[index]
        low = _free_from(document, blocks, index)
        if (start := _lead_in_start(document.text, low, table.start)) is not None:
            header_start = table.start if table.header_start is None else table.header_start
            blocks[index] = evolve(table, start=start, header_start=header_start)
    # A caption between two tables went to the lower one above.
    for index in tables:
        table = blocks[index]
        high = _free_until(document, blocks, index)
        above = document.text[table.start : table.header_start or table.start]
        has_caption = any(_is_caption(line, 0) for line in above.split("\n"))
        if not has_caption and (end := _caption_below(document.text, table.end, high)):
            ends = array("q", [*table.row_ends, end]) if table.row_ends else ()
            blocks[index] = evolve(table, end=end, row_ends=ends)
    return evolve(document, blocks=blocks) if tables else document


def _free_from(document: Document, blocks: list[Block], index: int) -> int:
    above = bisect_right(document.headings, blocks[index].start, key=attrgetter("start"))
    heading_end = document.headings[above - 1].end if above else 0
    return max(heading_end, blocks[index - 1].end if index else 0)


def _free_until(document: Document, blocks: list[Block], index: int) -> int:
    below = bisect_right(document.headings, blocks[index].end - 1, key=attrgetter("start"))
    heading_starts = [heading.start for heading in document.headings[below : below + 1]]
    block_starts = [block.start for block in blocks[index + 1 : index + 2]]
    return min([*heading_starts, *block_starts, len(document.text)])


def _lead_in_start(text: str, low: int, table_start: int) -> int | None:
    """Where the words start that say what a table holds, or `None` if there are none.

    They are a caption, or a sentence that announces the table, with any short titles below it.
    """
    found, has_passed_prose = None, False
    for start, end in islice(_paragraphs_upward(text, low, table_start), _MOST_PARAGRAPHS):
        last_line = skip_whitespace(text, max(start, text.rfind("\n", start, end)))
        for caption in (last_line, start):
            if _is_caption(text, caption):
                return caption
        if has_passed_prose:
            break
        sentence = skip_whitespace(text, last_sentence(text, start, end - 1) or start)
        if _ANNOUNCES_A_TABLE.search(text[sentence:end]):
            found = sentence
        has_passed_prose = end - start > _LONGEST_TITLE or bool(_FINISHED.search(text, start, end))
    return found


def _paragraphs_upward(text: str, low: int, high: int) -> Iterator[tuple[int, int]]:
    """The start and end of each paragraph before `high`, nearest first.

    A long paragraph is the last, and only its closing sentences are given.
    """
    while (end := trim_end(text, low, high)) is not None:
        near = max(low, end - _LONGEST)
        gaps = [gap.end() for gap in _BLANK_LINE.finditer(text, near, end) if gap[0]]
        if not gaps and near > low:
            if sentence_end := last_sentence(text, near, end - 1):
                yield skip_whitespace(text, sentence_end), end
            return
        high = skip_whitespace(text, max(gaps, default=low))
        yield high, end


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
