"""Prepares the chunks' text for the page's script."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat

from ...application.output.index import ChunkIndex
from ...application.output.views import ChunkView, Row
from ...domain.base.text.folding import plain
from ...domain.model.clock import format_clock
from ...domain.model.cut_kind import CutKind
from . import wording
from .directions import direction_changes

# Above this range, `plain` only decomposes and lowers letters, which the script can do itself.
_SPECIAL_LETTERS = range(0x80, 0x3000)


def new_text(view: ChunkView) -> str:
    """Return a chunk's text without overlap, a line for each row. Links count offsets in this."""
    return "\n".join(row.new for row in view.rows)


def repeated_share(views: Sequence[ChunkView]) -> float:
    """Return the fraction of all chunks' characters that is overlap."""
    rows = [row for view in views for row in view.rows]
    repeated = sum(len(row.repeated) for row in rows)
    total = repeated + sum(len(row.new) for row in rows)
    return repeated / total if total else 0.0


def chunk_records(
    index: ChunkIndex, views: Sequence[ChunkView], *, is_code: bool
) -> Iterator[dict[str, object]]:
    """Yield each chunk's data. `joined` means that no space separates it from the next chunk."""
    for view, following in zip(views, [*views[1:], None], strict=True):
        direction_offsets = repeat(()) if is_code else direction_changes(view)
        yield {
            "location": view.location,
            "place": wording.place_of(view.entry, index),
            "context": view.context,
            "rows": list(map(_row_record, view.rows, direction_offsets)),
            "cut": wording.cut_after(view.entry) if following else "end",
            "joined": following is not None and _is_joined(view, following),
        }


@cache
def plain_letters() -> dict[str, str]:
    """Map letters to their search form, where Unicode decomposition does not give it (ß to ss)."""
    letters = (chr(point) for point in _SPECIAL_LETTERS)
    simple = (c for c in letters if c == c.lower() == unicodedata.normalize("NFKD", c))
    return {letter: form for letter in simple if (form := plain(letter)).lower() != letter}


def _is_joined(view: ChunkView, following: ChunkView) -> bool:
    end, start = view.entry.end, following.entry.start
    if end is None or start is None:
        return view.entry.cut == CutKind.INSIDE_WORD
    return start <= end


def _row_record(
    row: Row, direction_offsets: Sequence[int]
) -> tuple[str, str, str, str, bool, Sequence[int]]:
    stamp = "" if row.start_ms is None else format_clock(row.start_ms)
    return stamp, row.speaker or "", row.repeated, row.new, row.heading, direction_offsets
