"""Furniture that is known by its place and type, in a file too short for it to repeat."""

import re
from typing import NamedTuple

from ..pages.marks import CAPTION, LIST_MARK, WORD, is_figure
from ..pages.model import LARGER, Page, Run, ink
from ..pages.wrapping import is_finished, reads_on
from ..thresholds import Text

# Depths, as shares of the page's height: beyond most text, the usual margin, and a book's margin.
_RIM, _EDGE, _DEEPEST = 0.068, 0.1, 0.17
_LARGEST_FOLIO = 2.0
_LARGEST_HEAD = 1.3
_SMALLER = 0.96
_FEWEST_BODY_CHARACTERS = 600
_LONGEST_HEAD = 130
_APART_EMS = 1.5
_LONGEST_NOTE_EMS = 4.0
_FAR_APART_EMS = 3.0
_FARTHEST_SUM_EMS = 4.0
_FULL_LINE_SHARE = 0.7

_PAGE_OF = re.compile(
    r"(?i:\b(?:page|seite|p[aá]gina|pag\.|стр\.?) ?\d{1,4}(?: ?(?:/|of|von|de) ?\d+)?)"
)
_FOLIO = re.compile(
    r"""[-–—|\[]?\ ?
    (?: (?:[A-Z]{1,2}-|\d\d?\ ?-\ ?)? [1-9]\d{0,2} | (?!19|20)[1-9]\d{3} | [ivx]{2,5} )
    (?:\ ?/\ ?\d{1,3})? \ ?[-–—|\]]?""",
    re.VERBOSE,
)
_LONG_NUMBER = re.compile(r"\d{4}")
IMPRINT = re.compile(
    r"""(?i: \bdoi\b | \bIS[SB]N\b | \barXiv: | \bvol(?:\.|ume)\ ?\d
           | \bdownloaded\ (?:from|by|on) | © | \bcopyright\b | all\ rights\ reserved
           | \.(?:indd|qxd|qxp)\b | \bprinted\ (?:in|on|by)
           | journal\ homepage | available\ (?:online\ )?at | lists\ available )
        | \((?:19|20)\d\d\),?\ \d+ | \b(?:19|20)\d\d[;,]\ ?\d+(?:\(\d+\))?[:,]\ ?\w?\d""",
    re.VERBOSE,
)
# What a letterhead, an invoice or a form says about itself and its sender.
_PARTICULARS = re.compile(
    r"""(?i: \b(?:tel|phone|fax|e-?mail|iban|bic|vat|invoice|rechnung|facture|factura|receipt|order
                |account|ref|reference|ticket|case|policy|claim|customer|total|date|source|notes?
                |street|road|avenue|lane|suite|box|ltd|llc|inc|gmbh|plc|confidential)\b
           | stra(?:ss|ß)e )
        | @ | [$€£] | \d{3}\)?[-.\ ]\d{3}[-.\ ]\d{4} | \b\d{5}\b | \b\d{7,}\b | [#№]\ ?\d""",
    re.VERBOSE,
)
_ACCOUNTS = re.compile(r"(?i)\b(?:invoice|receipt|iban|vat|tel|phone)\b")
_NOTE_MARK = re.compile(r"[*†‡§^¹²³]|\[?\d{1,3}[.)\]]? ?[^\W\d]|[a-z] [A-Z]")


class _EdgeLine(NamedTuple):
    runs: list[Run]
    text: str
    is_head: bool
    """Whether it is at the top of the page, and not at the foot."""
    depth: float
    size: float
    """As a multiple of the body's."""

    @property
    def is_small(self) -> bool:
        return self.size < _SMALLER


def is_furniture(row: list[Run], page: Page, body_size: float) -> bool:
    """Whether a line that stands apart, at the top or foot of its page, is no part of the text."""
    _, top, _, bottom = page.box
    y, longest = row[0].y, max(row, key=lambda run: len(run.text))
    line = _EdgeLine(
        row,
        " ".join(run.text for run in row),
        y - top < bottom - y,
        min(y - top, bottom - y) / (bottom - top),
        longest.size / body_size,
    )
    if line.depth > _DEEPEST or CAPTION.match(line.text) or not _has_a_body(page, row):
        return False
    if len(row) == 1 and (_FOLIO.fullmatch(line.text) or _PAGE_OF.fullmatch(line.text)):
        if _ends_a_column(row[0], page):
            return False
        # A long number on a page without prose is more likely that of an invoice.
        is_plain = line.depth < _EDGE and not _LONG_NUMBER.search(line.text)
        return line.size < _LARGEST_FOLIO and (is_plain or _is_running_text(page))
    if _is_footnote(line, page) or line.size >= (_LARGEST_HEAD if line.depth < _RIM else LARGER):
        return False
    if IMPRINT.search(line.text):
        is_set_off = line.is_small or (line.depth < _EDGE and _is_alone(row, page))
        return is_set_off and not _ACCOUNTS.search(line.text)
    if _PARTICULARS.search(line.text) or len(line.text) > _LONGEST_HEAD:
        return False
    return _is_numbered_head(line, page) or _is_plain_head(line, page)


def _ends_a_column(number: Run, page: Page) -> bool:
    """Whether a number stands in line with a figure just above it, as a sum does."""
    return any(
        0 < number.y - run.y < _FARTHEST_SUM_EMS * number.size
        and min(abs(run.left - number.left), abs(run.right - number.right)) < 1
        and is_figure(run.text)
        for run in page.runs
    )


def _is_footnote(line: _EdgeLine, page: Page) -> bool:
    """Whether it opens with a note's mark, or is a later line of a note that does."""
    if line.is_head:
        return False
    first = line.runs[0]
    if _NOTE_MARK.match(line.text) and not IMPRINT.match(line.text.partition(" ")[2]):
        return is_finished(line.runs[-1]) or not _has_a_folio(line.runs[:2])
    above = (run for run in page.runs if 0 < first.y - run.y < _LONGEST_NOTE_EMS * first.size)
    return not _is_alone(line.runs, page) and any(
        _NOTE_MARK.match(f"{run.text} See") for run in above
    )


def _is_numbered_head(line: _EdgeLine, page: Page) -> bool:
    """Whether it is a running head or foot with the page's number."""
    runs = line.runs
    if not (_has_a_folio(runs) or (runs[1:] and any(_PAGE_OF.match(run.text) for run in runs))):
        return False
    if line.depth < _RIM and not line.is_head:
        return True
    is_plain = line.depth < _RIM and not _LONG_NUMBER.search(line.text)
    is_outside = line.depth < _EDGE or (line.is_head and line.is_small)
    return is_outside and _is_alone(runs, page) and (is_plain or _is_running_text(page))


def _is_plain_head(line: _EdgeLine, page: Page) -> bool:
    """Whether it is a phrase by itself that is too small, or too far out, to be a title."""
    runs, text = line.runs, line.text
    is_phrase = not (is_finished(runs[-1]) or LIST_MARK.match(text) or ": " in text)
    opens_small = text[0].islower() and not text.startswith(("www.", "http"))
    if line.depth > _EDGE or opens_small or not (is_phrase and _is_alone(runs, page)):
        return False
    is_far_out = line.depth < _RIM and line.size < LARGER
    if not line.is_head:
        is_set_off = line.is_small or (is_far_out and _is_alone(runs, page, _FAR_APART_EMS))
        return is_set_off and ((is_far_out and line.is_small) or _is_running_text(page))
    is_modest = (line.is_small or is_far_out) and not runs[0].bold and not _opens_a_letter(page)
    return _is_running_text(page) and (is_modest or _opens_within_text(page, runs))


def _has_a_folio(row: list[Run]) -> bool:
    """Whether a page number stands by itself at either end of the line."""
    return len(row) > 1 and any(
        _FOLIO.fullmatch(number.text)
        and max(other.left - number.right, number.left - other.right) > _APART_EMS * other.size
        for number, other in ((row[0], row[1]), (row[-1], row[-2]))
    )


def _is_alone(row: list[Run], page: Page, ems: float = Text.APART_EMS) -> bool:
    """Whether a line is no part of a paragraph."""
    reach = ems * row[0].size
    return all(run in row for run in page.runs if abs(run.y - row[0].y) < reach and run.upright)


def _has_a_body(page: Page, row: list[Run]) -> bool:
    return bool(page.tables) or ink(page.runs) - ink(row) > 3 * ink(row)


def _is_running_text(page: Page) -> bool:
    full = (run for run in page.runs if len(run.text) > Text.PROSE_LINE_CHARACTERS)
    return ink(full) > _FEWEST_BODY_CHARACTERS


def _opens_a_letter(page: Page) -> bool:
    return any(re.match(r"Dear |Sehr geehrte|Madame,|Monsieur,|To:", run.text) for run in page.runs)


def _opens_within_text(page: Page, row: list[Run]) -> bool:
    """Whether the text under a line starts in mid-sentence, so that the line is not its title."""
    below = [run for run in page.runs if run.y > row[0].y + 1 and WORD.search(run.text)]
    first = min(below, key=lambda run: (round(run.y), run.left), default=None)
    return (
        first is not None
        and first.text[0].islower()
        and not any(
            reads_on(run, first) and len(run.text) > _FULL_LINE_SHARE * len(first.text)
            for run in row
        )
    )
