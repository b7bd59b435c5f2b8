"""Formats numbers, cuts and places for the page."""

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
"""The words that follow "cut" for each kind, from the best kind to the worst."""


def cut_after(entry: ChunkEntry) -> str:
    """Describe the cut between a chunk and the next."""
    return f"cut {CUT_WORDS[entry.cut]}" if entry.cut in CUT_WORDS else "cut"


def percent(share: float) -> str:
    """Format a whole percentage, with `<1%` for a small share that is not zero."""
    return "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def span(ends: tuple[int, int]) -> str:
    """Format a range as `3` or `3–5`."""
    return "–".join(map(str, dict.fromkeys(ends)))


def place_of(entry: ChunkEntry, index: ChunkIndex) -> list[str]:
    """List the times, segments, pages and headings that a chunk covers."""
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


def time_range(index: ChunkIndex) -> str | None:
    """Format a transcript's first and last time, if it has times."""
    ranges = [entry.timestamp_range for entry in index.chunks if entry.timestamp_range]
    if not ranges:
        return None
    start, end = min(times.start_ms for times in ranges), max(times.end_ms for times in ranges)
    return f"{format_clock(start)}–{format_clock(end)}"


def _named_span(noun: str, ends: tuple[int, int]) -> str:
    return f"{noun}{'' if ends[0] == ends[1] else 's'} {span(ends)}"
