"""Numbers and places as the page words them."""

from ...application.output.index import ChunkEntry, ChunkIndex
from ...domain.model.clock import format_clock
from ...domain.model.cut_kind import CutKind
from ...domain.model.structure import PATH_SEPARATOR

CUT_WORDS: dict[str, str] = {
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
"""Worded to follow "cut", the best first."""


def cut_after(entry: ChunkEntry) -> str:
    """The cut between a chunk and the next."""
    return f"cut {CUT_WORDS.get(entry.cut or '', '(kind not recorded)')}"


def percent(share: float) -> str:
    """A whole percentage, which never rounds something down to nothing."""
    return "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def span(ends: tuple[int, int]) -> str:
    """`3` or `3–5`."""
    return "–".join(map(str, dict.fromkeys(ends)))


def place_of(entry: ChunkEntry, index: ChunkIndex) -> list[str]:
    """Where in its source a chunk lies."""
    place = []
    if times := entry.timestamp_range:
        place.append(f"{format_clock(times.start_ms)}–{format_clock(times.end_ms)}")
    if entry.segment_range:
        place.append(_named_span("segment", entry.segment_range))
    if index.total_pages and entry.page_numbers:
        place.append(_named_span("page", (entry.page_numbers[0], entry.page_numbers[-1])))
    if entry.heading_path:
        place.append(PATH_SEPARATOR.join(entry.heading_path))
    return place


def _named_span(noun: str, ends: tuple[int, int]) -> str:
    return f"{noun}{'' if ends[0] == ends[1] else 's'} {span(ends)}"
