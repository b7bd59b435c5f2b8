"""A chunk's text as the report shows it."""

from collections.abc import Sequence

from ...application.output.views import ChunkView, Row
from ...domain.packing.cut_kind import CutKind

CUT_WORDS = {
    CutKind.HEADING: "at a heading",
    CutKind.SPEAKER: "between speakers",
    CutKind.BLOCK: "at a block’s edge",
    CutKind.PARAGRAPH: "after a paragraph",
    CutKind.ROW: "after a table row",
    CutKind.SENTENCE: "after a sentence",
    CutKind.LINE: "at a line’s end",
    CutKind.SEGMENT: "between segments",
    CutKind.WORD: "between words",
    CutKind.INSIDE_WORD: "inside a word",
}
"""Worded to follow "cut"."""


def cut_words(view: ChunkView) -> str | None:
    """Where the chunk was cut from the next, if its index says."""
    return next((words for kind, words in CUT_WORDS.items() if kind == view.entry.cut), None)


def new_rows(view: ChunkView) -> list[Row]:
    """The rows that hold more than overlap."""
    return [row for row in view.rows if row.new]


def repeated_share(views: Sequence[ChunkView]) -> float:
    """How much of all chunks' text is overlap, by characters."""
    rows = [row for view in views for row in view.rows]
    repeated = sum(len(row.repeated) for row in rows)
    return repeated and repeated / (repeated + sum(len(row.new) for row in rows))
