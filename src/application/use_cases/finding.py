"""Use case: say which chunks hold a moment, a speaker, a page or some text."""

import re
import unicodedata
from pathlib import Path

from attrs import frozen

from ...domain.errors import ArgumentError
from ...domain.index import ChunkEntry, ChunkIndex
from ..output.layouts.turns import STAMP
from ..output.stored import StoredOutput
from ..ports import FileReader


@frozen(kw_only=True)
class Query:
    """What to look for. A chunk must match all that is given."""

    at_ms: int | None = None
    speaker: str | None = None
    page: int | None = None
    text: str | None = None


def find_chunks(folder: Path, query: Query, *, files: FileReader) -> list[str]:
    """The locations of the chunks that match, relative to `folder`."""
    stored = StoredOutput(folder, files)
    index = stored.index
    matches = dict(enumerate(index.chunks))
    if query.at_ms is not None:
        holder = _holder_of(query.at_ms, index)
        matches = {number: entry for number, entry in matches.items() if number == holder}
    if query.speaker is not None:
        names = _speakers_named(query.speaker, index)
        matches = {n: e for n, e in matches.items() if not names.isdisjoint(e.speaker_counts or ())}
    if query.page is not None:
        if index.is_transcript:
            raise ArgumentError("a transcript has no pages. Use --at, --speaker or --text.")
        matches = {n: e for n, e in matches.items() if query.page in (e.page_numbers or ())}
    if query.text is not None:
        matches = {n: e for n, e in matches.items() if _mentions(stored, n, _folded(query.text))}
    return [stored.location(number) for number in matches]


def _holder_of(at_ms: int, index: ChunkIndex) -> int | None:
    """The chunk in which the last segment begins that starts at or before `at_ms`."""
    if index.duration_ms is None:
        raise ArgumentError("these chunks have no times, so --at cannot find any.")
    opens = ((number, _opens_ms(entry)) for number, entry in enumerate(index.chunks))
    return max((n for n, start in opens if start is not None and start <= at_ms), default=None)


def _opens_ms(entry: ChunkEntry) -> int | None:
    if entry.opens_ms is not None or entry.segment_offset or entry.timestamp_range is None:
        return entry.opens_ms
    return entry.timestamp_range.start_ms


def _speakers_named(wanted: str, index: ChunkIndex) -> set[str]:
    """The speakers of that name; failing that, those who have it as part of theirs."""
    if index.speakers is None:
        raise ArgumentError("a document has no speakers. Use --page or --text.")
    wanted = _folded(wanted)
    part = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    names = index.speakers.list
    return {n for n in names if _folded(n) == wanted} or {
        n for n in names if part.search(_folded(n))
    }


def _mentions(stored: StoredOutput, chunk_index: int, wanted: str) -> bool:
    content = stored.sound_content(chunk_index)
    if wanted in _folded(content.text):
        return True
    if content.segments is not None or not stored.index.is_transcript:
        return False
    # A stamp and a repeated name may stand in the middle of a phrase.
    names = stored.index.chunks[chunk_index].speaker_counts or ()
    labels = "|".join(re.escape(f"{' '.join(name.split())}: ") for name in names)
    speech = re.sub(f"(?m)^(?:{labels})", "", STAMP.sub("", content.text))
    return wanted in _folded(speech)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
