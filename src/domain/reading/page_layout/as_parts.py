"""Groups of printed lines as the parts that the writer takes."""

import re
from itertools import pairwise

from ..content.ledger import Ledger
from ..content.parts import (
    Cell,
    Code,
    Continued,
    PageStart,
    Paragraph,
    Part,
    Table,
    Unprinted,
    heading,
)
from ..documents.marked_text import FORM_FIELD
from .flow.hyphens import Hyphens
from .flow.paragraphs import runs_on
from .pages.marks import DOTTED_LINE, LETTER_BULLET, LIST_MARK, TICKED, UNTICKED, WHOLE_DOTTED_LINE
from .pages.model import Element, GroupKind, LineGroup, Phrase, PrintedTable
from .pages.wrapping import ends_early, ends_mid_phrase, reads_on
from .thresholds import Prose

_MONOSPACED_EMS = 0.6
_LABEL_EMS = 12
_ENTRY_END = 24
_DEEPEST_INDENT = 80
_BLANK_LINE_EMS = 1.9
_SAME_TABLE_SHIFT = 0.15
_ENTRY = re.compile(r"^[^.:]{2,30}: |[.,]\d\d$")
"""A line that opens with a label, or ends in an amount."""


class PartMaker:
    """Takes elements in order. A paragraph, list or table may go on from the page before."""

    def __init__(self, hyphens: Hyphens, continuing: set[Element], ledger: Ledger) -> None:
        self._continuing = continuing
        self._ledger = ledger
        self._hyphens = hyphens
        self._last: Element | None = None
        self._pages_turned = 0

    def page_start(self) -> PageStart:
        """The part that opens the next page."""
        self._pages_turned += 1
        return PageStart()

    def part(self, element: Element) -> Part:
        """The part for the next element."""
        before = self._last if self._pages_turned == 1 else None
        self._last, self._pages_turned = element, 0
        if isinstance(element, PrintedTable):
            return self._table(element, before)
        lines = element.lines
        match element.role:
            case GroupKind.HEADING if not lines:
                return Unprinted(element.title, element.level)
            case GroupKind.HEADING:
                return heading(self._joined(lines), element.level)
            case GroupKind.CODE:
                return Code(_listing(lines))
            case GroupKind.FIELDS:
                text = "\n".join(line.text for line in lines)
                return Paragraph(text, text, is_form=True)
            case GroupKind.COMMENT:
                return Paragraph(lines[0].text, lines[0].text, is_quoted=True)
            case GroupKind.ITEM:
                return _item(self._prose(lines))
            case GroupKind.PROSE:
                return self._paragraph(element, before)

    def _paragraph(self, element: LineGroup, before: Element | None) -> Part:
        lines = element.lines
        text = self._prose(lines)
        paragraph = Paragraph(text, text, is_form=_is_printed_form(text, lines))
        if (
            isinstance(before, LineGroup)
            and before.role in (GroupKind.PROSE, GroupKind.ITEM)
            and (element in self._continuing or runs_on(before.lines[-1], lines[0]))
        ):
            above = before.lines[-1]
            kept, space = self._hyphens.joint(above, lines[0])
            return Continued(paragraph, space, len(above.text) - len(kept))
        return paragraph

    def _prose(self, lines: list[Phrase]) -> str:
        """The text of wrapped lines. One that ends early, as in an address, keeps its line end."""
        pieces: list[str] = []
        for index, (line, below) in enumerate(pairwise(lines)):
            space = "\n" if _keeps_its_end(lines, index) else " "
            pieces += self._hyphens.joint(line, below, space)
        return self._without_dotted_lines("".join(pieces) + lines[-1].text)

    def _joined(self, lines: list[Phrase]) -> str:
        if not lines:
            return ""
        joints = (self._hyphens.joint(above, below) for above, below in pairwise(lines))
        wrapped = "".join(text + space for text, space in joints) if lines[1:] else ""
        return self._without_dotted_lines(wrapped + lines[-1].text)

    def _without_dotted_lines(self, text: str) -> str:
        """`text` without the rows of dots that lead the eye, unless they are all that it has."""
        if not (".." in text or ". ." in text or "…" in text or "·" in text):
            return text
        lines = (" ".join(line.split()) for line in WHOLE_DOTTED_LINE.sub(" ", text).split("\n"))
        kept = "\n".join(filter(None, lines))
        if not (kept and (dots := WHOLE_DOTTED_LINE.findall(text))):
            return text
        self._ledger.count("dot_leaders", " ".join(dots))
        return kept

    def _table(self, printed: PrintedTable, before: Element | None) -> Part:
        texts = [list(map(self._joined, row)) for row in printed.rows]
        rows = [[Cell(text, column, column) for column, text in enumerate(row)] for row in texts]
        table = Table(rows, printed.header_rows, is_exact=True)
        return Continued(table, "\n") if _goes_on(printed, before) else table


def _item(text: str) -> Paragraph:
    """A list item, parted into its mark and its text."""
    mark = LIST_MARK.match(text) or LETTER_BULLET.match(text)
    marker = mark[0].rstrip() if mark and mark.end() < len(text) else ""
    text = text[len(marker) :].lstrip()
    return Paragraph(text, text, marker=marker, depth=1 if marker else 0)


def _goes_on(table: PrintedTable, before: Element | None) -> bool:
    """Whether `table` is the rest of the one that ended the page before, with no header."""
    is_bold = all(line.bold for cell in table.rows[0] for line in cell)
    has_header = table.header_rows > 1 or (table.header_rows and is_bold)
    return (
        isinstance(before, PrintedTable)
        and len(table.rows[0]) == len(before.rows[0])
        and not has_header
        and abs(table.left - before.left) < _SAME_TABLE_SHIFT * (before.right - before.left)
    )


def _keeps_its_end(lines: list[Phrase], index: int) -> bool:
    """Whether a paragraph's line was ended on purpose: a label, an entry, a row or a short line."""
    line, below = lines[index], lines[index + 1]
    if below.text.startswith((TICKED, UNTICKED)):
        return True
    if below.text[0].isupper() and _ENTRY.search(line.text) and _ENTRY.search(below.text):
        return True
    is_label = line.right - line.left < _LABEL_EMS * line.size and below.text[0].isupper()
    if is_label and not (
        (line.text[-1] != "," and ends_mid_phrase(line))
        or (index and reads_on(lines[index - 1], line, 3))
    ):
        return True
    if DOTTED_LINE.search(line.text[-_ENTRY_END:]) or (line.parts and _is_printed_row(line, below)):
        return True
    nearby = lines[max(index - 1, 0) : index + 3]
    margin = max([other.right for other in nearby if other.left <= line.right])
    return margin - line.right > line.size and ends_early(line, below, margin)


def _is_printed_row(line: Phrase, below: Phrase) -> bool:
    """Whether a line has a gap as between cells."""
    gaps = (after.left - before.right for before, after in pairwise(line.parts))
    is_marked = len(line.parts) == 2 and LIST_MARK.fullmatch(f"{line.parts[0].text} ")
    is_hanging = abs(below.left - line.parts[-1].left) < 1 and len(line.parts) == 2
    return not (is_marked or is_hanging) and any(
        gap > Prose.CELL_GAP_EMS * line.size for gap in gaps
    )


def _is_printed_form(text: str, lines: list[Phrase]) -> bool:
    if "___" not in text and "]" not in text:
        return False
    return 2 * sum(1 for line in lines if FORM_FIELD.search(line.text)) >= len(lines)


def _listing(lines: list[Phrase]) -> str:
    """Lines of code, with their indents and blank lines."""
    margin = min(line.left for line in lines)
    pieces = []
    for above, line in pairwise([lines[0], *lines]):
        indent = min(round((line.left - margin) / (_MONOSPACED_EMS * line.size)), _DEEPEST_INDENT)
        blank = "\n" if line.y - above.y > _BLANK_LINE_EMS * line.size else ""
        pieces.append(f"{blank}{' ' * indent}{line.text}")
    return "\n".join(pieces)
