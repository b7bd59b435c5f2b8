"""The chunks' text as the page's script gets it."""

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

# Past the punctuation and symbols, Unicode's own forms and lower case say all that `plain` does.
_FOLDED_BY_RULE = range(0x80, 0x3000)


def new_text(view: ChunkView) -> str:
    """What no earlier chunk holds, a line for each row. A link's offset counts from its start."""
    return "\n".join(row.new for row in view.rows)


def repeated_share(views: Sequence[ChunkView]) -> float:
    """How much of all chunks' text is overlap, by characters."""
    rows = [row for view in views for row in view.rows]
    repeated = sum(len(row.repeated) for row in rows)
    return repeated and repeated / (repeated + sum(len(row.new) for row in rows))


def chunk_records(
    index: ChunkIndex, views: Sequence[ChunkView], *, is_code: bool
) -> Iterator[dict[str, object]]:
    """Each chunk. `joined` says that no space stands between its text and the next chunk's."""
    for view, following in zip(views, [*views[1:], None], strict=True):
        flips = repeat(()) if is_code else direction_changes(view)
        yield {
            "location": view.location,
            "place": wording.place_of(view.entry, index),
            "context": view.context,
            "rows": list(map(_row_record, view.rows, flips)),
            "cut": wording.cut_after(view.entry) if following else "end",
            "joined": following is not None and _is_joined(view, following),
        }


@cache
def plain_letters() -> dict[str, str]:
    """Where `plain` goes beyond taking letters apart and lowering them, for the page's search."""
    letters = (chr(point) for point in _FOLDED_BY_RULE)
    simple = (c for c in letters if c == c.lower() == unicodedata.normalize("NFKD", c))
    return {letter: form for letter in simple if (form := plain(letter)).lower() != letter}


def _is_joined(view: ChunkView, following: ChunkView) -> bool:
    end, start = view.entry.end, following.entry.start
    if end is None or start is None:
        return view.entry.cut == CutKind.INSIDE_WORD
    return start <= end


def _row_record(row: Row, flips: Sequence[int]) -> tuple[str, str, str, str, int, Sequence[int]]:
    stamp = "" if row.start_ms is None else format_clock(row.start_ms)
    return stamp, row.speaker or "", row.repeated, row.new, int(row.heading), flips
