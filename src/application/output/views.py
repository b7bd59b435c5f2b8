"""A stored chunk in its parts, the same for every layout: context, overlap, turns and the cut."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...domain.cutting.transcripts.turns import MergedTurn, parse_turns, turns_of
from .index import ChunkEntry
from .layouts import ChunkContent
from .stored import StoredOutput


class Row(NamedTuple):
    """A turn of a transcript, or all the text of a document's chunk."""

    repeated: str
    """The start of the text, as far as the chunk before holds it too."""
    new: str
    speaker: str | None = None
    start_ms: int | None = None
    heading: bool = False


class ChunkView(NamedTuple):
    """A stored chunk in its parts. Its entry has the kind of cut after it."""

    entry: ChunkEntry
    location: str
    content: ChunkContent
    context: str
    text: str
    rows: Sequence[Row]


def views_of(stored: StoredOutput) -> Iterator[ChunkView]:
    """Every chunk, or `OutputError` at one that is not what the index describes."""
    before = None
    for number, entry in enumerate(stored.index.chunks):
        content = stored.sound_content(number)
        context, text = context_and_text(entry, content)
        if stored.index.is_transcript:
            rows = list(_marked(turns_in(entry, content), entry.overlap_words or 0))
        else:
            repeated = max((before.entry.end or 0) - (entry.start or 0), 0) if before else 0
            rows = [Row(text[:repeated], text[repeated:])]
        before = ChunkView(entry, stored.location(number), content, context, text, rows)
        yield before


def context_and_text(entry: ChunkEntry, content: ChunkContent) -> tuple[str, str]:
    """The two parts of what a chunk holds inside its envelope."""
    if content.context is not None or entry.start is None or entry.end is None:
        return content.context or "", content.text
    length = entry.context_length or 0
    if entry.content_type is None:  # Release 0.1.0 recorded neither, and broke no lines.
        length = max(len(content.text) - (entry.end - entry.start), 0)
    return content.text[:length], content.text[length:]


def turns_in(entry: ChunkEntry, content: ChunkContent) -> list[MergedTurn]:
    """The turns in a chunk of a transcript."""
    if content.segments is not None:
        return list(turns_of(content.segments))
    return parse_turns(content.text, entry.speaker_counts or ())


def _marked(turns: Sequence[MergedTurn], repeated_words: int) -> Iterator[Row]:
    for text, speaker, start_ms, heading in turns:
        pieces = text.split(maxsplit=repeated_words)
        rest = pieces[repeated_words:]
        length = len(text[: len(text) - len(rest[0])].rstrip()) if rest else len(text)
        repeated_words -= len(pieces) - len(rest)
        yield Row(text[:length], text[length:], speaker, start_ms, heading)
