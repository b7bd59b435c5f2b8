"""Use case: read stored chunks back as objects."""

from collections.abc import Iterator
from typing import Any

from ...domain.model.chunk import Chunk, ChunkIds, TranscriptChunk, text_hash
from ...domain.model.document import Box, ContentType
from ..output.archive import Archive
from ..output.index import ChunkIndex
from ..output.views import ChunkView, views_of
from ..ports import Storage

_UNKNOWN_LINES = (0, 0)


def load_chunks(storage: Storage, location: str) -> Iterator[Chunk]:
    """Yield the chunks of one output, or of all that a manifest lists, without their envelopes.

    Ids are worked out as they were when written, so output that stores none gets them too.
    """
    for stored, path in Archive(location, storage).outputs():
        ids = ChunkIds(path)
        for number, view in enumerate(views_of(stored)):
            yield _chunk(view, number, ids, stored.index)


def _chunk(view: ChunkView, number: int, ids: ChunkIds, index: ChunkIndex) -> Chunk:
    entry = view.entry
    stated: dict[str, Any] = dict(view.content.stated)
    listed = [each for at, each in enumerate(index.warnings) if at in (entry.warnings or ())]
    fields: dict[str, Any] = {
        "text": view.text,
        "start": stated.get("start", entry.start or 0),
        "end": stated.get("end", entry.end or 0),
        "line_range": entry.line_range or tuple(stated.get("line_range", _UNKNOWN_LINES)),
        "context": view.context,
        "tokens": entry.actual_tokens,
        "chunk_index": number,
        "chunk_hash": text_hash(view.text),
        "heading_path": list(entry.heading_path or ()),
        "page_numbers": list(entry.page_numbers or ()),
        "content_type": entry.content_type
        or stated.get("content_type", ContentType.NARRATIVE.value),
        "id": ids.next(text_hash(view.context + view.text)),
        "path": ids.path,
        "title": index.title,
        "warnings": tuple(stated.get("warnings") or listed),
        "boxes": [Box(**box) for box in stated.get("boxes", entry.boxes or ())] or (),
    }
    if entry.segment_range is None:
        return Chunk(**fields)
    times = entry.timestamp_range
    return TranscriptChunk(
        **fields,
        segments=view.content.segments or (),
        segment_range=entry.segment_range,
        segment_offset=entry.segment_offset or 0,
        start_ms=times.start_ms if times else None,
        end_ms=times.end_ms if times else None,
        speakers=list(entry.speaker_counts or ()),
    )
