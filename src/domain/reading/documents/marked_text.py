"""Structure for text that a caller extracted, from its marks and the caller's own offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter

from ...base.text.boundaries import is_grapheme_boundary, skip_whitespace
from ...base.text.fences import fences
from ...model.document import Block, ContentType, Document, Heading

FORM_FIELD = re.compile(r"(?:\[ \]|(?<!\w)\[[xX]\])(?![(\[])|_{3}(?![^\W_])")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s")
_PIPE_ROW = r"[ \t]*+\|[^\n]*\|"
_PIPE_ROWS = re.compile(
    rf"^{_PIPE_ROW}(?:[^\S\n]*+\n{_PIPE_ROW}(?=[^\S\n]*+$))*+(?=[^\S\n]*+$)", re.M
)
_WRITTEN_HEADING = re.compile(r"(?:^|\A\ufeff) {0,3}(#{1,6})[ \t]+(\S[^\n]*)", re.MULTILINE)
_HEADING_MARK = re.compile(r"#{1,6}[ \t]+")
_DECORATION = 12


def document_from_marks(
    text: str, headings: Iterable[tuple[int, str, int]], page_starts: Iterable[int]
) -> Document:
    """The document for `text`. Offsets are sorted, and clamped to the text."""

    def clamped(offset: int) -> int:
        return int(min(max(offset, 0), len(text)))

    # Extractors end a page with a form feed, in place of a line end or after one.
    lines = text.replace("\f", "\n")
    code = [Block(ContentType.CODE, f.start, f.end) for f in fences(lines) if not f.missing_closer]
    tables = [
        Block(ContentType.TABLE, *rows.span())
        for rows in _PIPE_ROWS.finditer(text.replace("\n\f", " \n").replace("\f", "\n"))
        if _holder(code, rows.start()) is None
    ]
    written = [
        Heading(len(line[1]), line[2].rstrip(), line.start(), line.start(2) + len(line[2].rstrip()))
        for line in _WRITTEN_HEADING.finditer(lines)
        if _holder(code, line.start()) is None
    ]
    blocks = sorted(code + tables, key=attrgetter("start"))
    given = [
        _place(text, Heading(level, str(title or ""), clamped(offset), 0), written, blocks)
        for level, title, offset in sorted(headings, key=lambda heading: heading[2])
    ]
    taken = {heading.start for heading in given}
    merged = sorted(given + [h for h in written if h.start not in taken], key=attrgetter("start"))
    return Document(text, "text", merged, blocks, sorted(map(clamped, page_starts)))


def classify_lines(text: str) -> ContentType:
    """The kind of line that makes up at least half of `text`, headings aside."""
    lines = [line for line in text.splitlines() if line.strip() and not _HEADING_MARK.match(line)]
    for kind, matches in (
        (ContentType.TABLE, _PIPE_ROWS.match),
        (ContentType.FORM_FIELD, FORM_FIELD.search),
        (ContentType.LIST, _LIST_ITEM.match),
    ):
        if lines and 2 * sum(1 for line in lines if matches(line)) >= len(lines):
            return kind
    return ContentType.NARRATIVE


def _place(text: str, given: Heading, written: list[Heading], blocks: list[Block]) -> Heading:
    """`given`, spanning its own text if that stands at its offset, and otherwise nothing."""
    start = skip_whitespace(text, given.start)
    if marked := _holder(written, start):
        return Heading(given.level, given.title, marked.start, marked.end)
    if block := _holder(blocks, start):
        return Heading(given.level, given.title, block.start, block.start)
    while 0 < start < len(text) and not is_grapheme_boundary(text, start, max(start - 16, 0)):
        start -= 1
    title = given.title.strip()
    end = start + len(title) if text.startswith(title, start) else start
    # The line may add a number or a colon to the title, or be in capitals.
    line = text[start : start + len(title) + _DECORATION + 1].partition("\n")[0]
    if title and title.casefold() in line.casefold() and len(line) <= len(title) + _DECORATION:
        end = start + len(line.rstrip())
    return Heading(given.level, given.title, start, end if _ends_word(text, end) else start)


def _ends_word(text: str, position: int) -> bool:
    return not text[position : position + 1].strip()


def _holder(spans: Sequence[Block | Heading], position: int) -> Block | Heading | None:
    index = bisect_right(spans, position, key=attrgetter("start"))
    return spans[index - 1] if index and position < spans[index - 1].end else None
