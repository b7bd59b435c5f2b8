"""Where the cut between two chunks fell, as far as the chunks show it."""

import re
from enum import StrEnum

from ...domain.text.boundaries import ends_sentence
from .excerpt import Excerpt

_TABLE_ROW = re.compile(r"\s*\|.*\|")


class CutKind(StrEnum):
    """Worded to follow "cut", the best first."""

    HEADING = "at a heading"
    SPEAKER = "between speakers"
    TABLE = "after a table row"
    SENTENCE = "after a sentence"
    LINE = "at a line’s end"
    BETWEEN_SEGMENTS = "between segments"
    BETWEEN_WORDS = "between words"
    INSIDE_SEGMENT = "inside a segment"
    INSIDE_WORD = "inside a word"


def cut_between(before: Excerpt, after: Excerpt) -> CutKind:
    """The kind of cut that ends `before`."""
    return (_in_speech if after.entry.segment_range else _in_document)(before, after)


def _in_speech(before: Excerpt, after: Excerpt) -> CutKind:
    last, first = before.rows[-1], (after.new_rows or after.rows)[0]
    if last.speaker != first.speaker:
        return CutKind.SPEAKER
    if ends_sentence(last.new, len(last.new)):
        return CutKind.SENTENCE
    return CutKind.INSIDE_SEGMENT if after.entry.segment_offset else CutKind.BETWEEN_SEGMENTS


def _in_document(before: Excerpt, after: Excerpt) -> CutKind:
    ending, following = before.rows[0].new, after.gap + after.rows[0].new
    opening = following.lstrip()
    space = following[: len(following) - len(opening)]
    first_line, path = opening.partition("\n")[0], after.entry.heading_path or ()
    if path != before.entry.heading_path and any(title and title in first_line for title in path):
        return CutKind.HEADING
    if _TABLE_ROW.fullmatch(ending.rpartition("\n")[2]):
        return CutKind.TABLE
    if ends_sentence(ending, len(ending)):
        return CutKind.SENTENCE
    if "\n" in space:
        return CutKind.LINE
    return CutKind.BETWEEN_WORDS if space else CutKind.INSIDE_WORD
