"""Furniture that is known by its place and type, in a file too short for it to repeat."""

import re

from ..pages.marks import CAPTION, LIST_MARK, WORD
from ..pages.model import LARGER, Page, Run, ink
from ..pages.wrapping import is_finished, reads_on

_EDGE_SHARE = 0.1
_NUMBERED_EDGE_SHARE = 0.17
_SMALLER = 0.96
_FEWEST_BODY_CHARACTERS = 600
_FULL_LINE_CHARACTERS = 35
_LONGEST_HEAD = 130
_APART_EMS = 1.5
_ALONE_EMS = 1.7
_FULL_LINE_SHARE = 0.7

_PAGE_OF = re.compile(
    r"(?i:\b(?:page|seite|p[aá]gina|pag\.|стр\.?) ?\d{1,4}(?: ?(?:/|of|von|de) ?\d+)?)"
)
_FOLIO = re.compile(r"[-–—|\[]? ?(?!(?:19|20)\d\d)(?:\d{1,4}|[ivx]{2,5})(?: ?/ ?\d+)? ?[-–—|\]]?")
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
        | @ | [$€£] | \d{3}\)?[-.\ ]\d{3}[-.\ ]\d{4} | \b\d{5}\b | [#№]\ ?\d""",
    re.VERBOSE,
)
_ACCOUNTS = re.compile(r"(?i)\b(?:invoice|receipt|iban|vat|tel|phone)\b")
_NOTE_MARK = re.compile(r"[*†‡§^¹²³]|\d{1,3}\)? ?[^\W\d]|[a-z] [A-Z]")


def is_furniture(row: list[Run], page: Page, body_size: float) -> bool:
    """Whether a line that stands apart, at the top or foot of its page, is no part of the text."""
    _, top, _, bottom = page.box
    y, text = row[0].y, " ".join(run.text for run in row)
    is_head, depth = y - top < bottom - y, min(y - top, bottom - y) / (bottom - top)
    size = max(row, key=lambda run: len(run.text)).size
    if depth > _NUMBERED_EDGE_SHARE or CAPTION.match(text) or not _has_a_body(page, row):
        return False
    if len(row) == 1 and (_FOLIO.fullmatch(text) or _PAGE_OF.fullmatch(text)):
        return size < 2 * body_size
    is_note = not is_head and _NOTE_MARK.match(text) and not _has_a_folio(row[:2])
    if size >= LARGER * body_size or (is_note and not IMPRINT.match(text.partition(" ")[2])):
        return False
    if IMPRINT.search(text):
        is_set_off = size < _SMALLER * body_size or (depth < _EDGE_SHARE and _is_alone(row, page))
        return is_set_off and not _ACCOUNTS.search(text)
    if _PARTICULARS.search(text) or len(text) > _LONGEST_HEAD:
        return False
    if _has_a_folio(row) or (len(row) > 1 and any(_PAGE_OF.match(run.text) for run in row)):
        return (depth < _EDGE_SHARE or is_head) and _is_alone(row, page) and _is_running_text(page)
    if depth > _EDGE_SHARE or is_finished(row[-1]) or LIST_MARK.match(text) or ": " in text:
        return False
    if not (_is_running_text(page) and _is_alone(row, page)):
        return False
    if text[0].islower() != text.startswith(("www.", "http")):
        return False
    is_smaller = size < _SMALLER * body_size and not (is_head and row[0].bold)
    return (is_smaller and not _opens_a_letter(page)) or (is_head and _opens_within_text(page, row))


def _has_a_folio(row: list[Run]) -> bool:
    """Whether a page number stands by itself at either end of the line."""
    return len(row) > 1 and any(
        _FOLIO.fullmatch(number.text)
        and max(other.left - number.right, number.left - other.right) > _APART_EMS * other.size
        for number, other in ((row[0], row[1]), (row[-1], row[-2]))
    )


def _is_alone(row: list[Run], page: Page) -> bool:
    """Whether a line is no part of a paragraph."""
    reach = _ALONE_EMS * row[0].size
    return all(run in row for run in page.runs if abs(run.y - row[0].y) < reach and run.upright)


def _has_a_body(page: Page, row: list[Run]) -> bool:
    return bool(page.tables) or ink(page.runs) - ink(row) > 3 * ink(row)


def _is_running_text(page: Page) -> bool:
    full = (run for run in page.runs if len(run.text) > _FULL_LINE_CHARACTERS)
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
