"""Use case: say which chunks hold a moment, a speaker, a page or some text."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from attrs import frozen

from ...domain.base.errors import ArgumentError
from ...domain.base.text.folding import folded, names_matching
from ...domain.model.cut_kind import CutKind
from ..output.archive import Archive
from ..output.index import ChunkEntry, ChunkIndex
from ..output.names import joined
from ..output.stored import StoredOutput
from ..output.views import views_of
from ..ports import Storage


@frozen(kw_only=True)
class ChunkFilter:
    """What to look for. A chunk must match all that is given."""

    at_ms: int | None = None
    speaker: str | None = None
    page: int | None = None
    text: str | None = None


def find_chunks(storage: Storage, location: str, query: ChunkFilter) -> Iterator[str]:
    """Yield the location of each chunk that matches, in one output or in all of a batch."""
    archive = Archive(location, storage)
    for stored, _ in archive.outputs():
        if objection := _objection(query, stored.index):
            if archive.manifest is None:
                raise ArgumentError(objection)
            continue
        for number in _matches(stored, query):
            yield joined(stored.files.location, stored.location(number))


def _objection(query: ChunkFilter, index: ChunkIndex) -> str | None:
    if query.at_ms is not None and index.duration_ms is None:
        return "these chunks have no times, so --at cannot find any."
    if query.speaker is not None and index.speakers is None:
        return "a document has no speakers. Use --page or --text."
    if query.page is not None and index.is_transcript:
        return "a transcript has no pages. Use --at, --speaker or --text."
    return None


def _matches(stored: StoredOutput, query: ChunkFilter) -> Iterator[int]:
    index = stored.index
    holder = None if query.at_ms is None else _holder_of(query.at_ms, index)
    names = names_matching(query.speaker or "", index.speakers.list if index.speakers else ())
    holding_text = set() if query.text is None else _holding(stored, folded(query.text))
    for number, entry in enumerate(index.chunks):
        if (
            (query.at_ms is None or number == holder)
            and (query.speaker is None or not names.isdisjoint(entry.speaker_counts or ()))
            and (query.page is None or query.page in (entry.page_numbers or ()))
            and (query.text is None or number in holding_text)
        ):
            yield number


def _holder_of(at_ms: int, index: ChunkIndex) -> int | None:
    """The chunk in which the last segment begins that starts at or before `at_ms`."""
    opens = ((number, _opens_ms(entry)) for number, entry in enumerate(index.chunks))
    return max((n for n, start in opens if start is not None and start <= at_ms), default=None)


def _opens_ms(entry: ChunkEntry) -> int | None:
    if entry.opens_ms is not None or entry.segment_offset or entry.timestamp_range is None:
        return entry.opens_ms
    return entry.timestamp_range.start_ms


def _holding(stored: StoredOutput, wanted: str) -> set[int]:
    """Return the chunks that hold a phrase, or a part of one that a cut divides."""
    whole, new_texts, starts = set(), [], [0]
    for number, view in enumerate(views_of(stored)):
        # A stamp and a repeated name may stand in the middle of a phrase, so rows count too.
        as_stored = view.content.text if view.content.segments is None else ""
        speech = " ".join(row.repeated + row.new for row in view.rows)
        if wanted in folded(as_stored) or wanted in folded(speech):
            whole.add(number)
        gap = "" if view.entry.cut == CutKind.INSIDE_WORD else " "
        new_texts.append(folded(" ".join(row.new for row in view.rows)) + gap)
        starts.append(starts[-1] + len(new_texts[-1]))
    divided: set[int] = set()
    for found in re.finditer(re.escape(wanted), "".join(new_texts)) if wanted else ():
        first, last = (bisect_right(starts, at) - 1 for at in (found.start(), found.end() - 1))
        # Overlap may have brought all of the phrase into the later chunk.
        if not (last in whole and stored.index.overlap):
            divided.update(range(first, last + 1))
    return whole | divided
