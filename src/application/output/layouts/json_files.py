"""The `json` layout: a file per chunk, with a segment on each line."""

import json
from collections.abc import Mapping

from ....domain.chunk import Chunk
from ....domain.transcripts.material import Passage
from ....domain.transcripts.model import Segment, time_range
from ....domain.version import SCHEMA_VERSION
from ..json_text import json_line
from ..names import INDEX, chunk_id
from .layout import ChunkContent, Layout


def _links(chunk_index: int, is_last: bool) -> Mapping[str, object]:
    return {
        "chunk_id": chunk_id(chunk_index),
        "navigation": {
            "previous": f"{chunk_id(chunk_index - 1)}.json" if chunk_index else None,
            "next": None if is_last else f"{chunk_id(chunk_index + 1)}.json",
            "index": f"../{INDEX}",
        },
    }


def _head(chunk_index: int, is_last: bool, place: Mapping[str, object]) -> str:
    """The file up to its content, as an object that is still open."""
    links = _links(chunk_index, is_last)
    head = {"chunk_id": links["chunk_id"], "schema_version": SCHEMA_VERSION, **place}
    return f'{json_line(head)[:-1]},\n "navigation": {json_line(links["navigation"])},\n'


def _record(segment: Segment, raw_text: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "id": str(segment.id),
        "start_ms": segment.start_ms,
        "end_ms": segment.end_ms,
        "speaker": segment.speaker,
        "text": segment.text,
    }
    if raw_text:
        record["raw_text"] = segment.raw_text or segment.text
    if segment.part:
        record["part"] = segment.part
    if segment.overlap:
        record["overlap"] = True
    return record


def _passage(passage: Passage, *, raw_text: bool) -> str:
    place: dict[str, object] = {"segment_range": passage.segment_range}
    if times := time_range(passage.segments):
        place["timestamp_range"] = {"start_ms": times[0], "end_ms": times[1]}
    # One call encodes all records. Quotes in text are escaped, so only a record starts this way.
    records = json_line([_record(segment, raw_text) for segment in passage.segments])
    lines = records[1:-1].replace('}, {"id": ', '},\n{"id": ')
    return f'{_head(passage.chunk_index, passage.is_last, place)} "segments": [\n{lines}\n]}}\n'


def _envelope(chunk: Chunk, is_last: bool) -> str:
    place = {"start": chunk.start, "end": chunk.end, "page_numbers": chunk.page_numbers}
    shown = {"heading_path": chunk.heading_path, "context": chunk.context, "text": chunk.text}
    content = json_line({key: value for key, value in shown.items() if value})
    return f"{_head(chunk.chunk_index, is_last, place)} {content[1:]}\n"


def _parse(stored: str) -> ChunkContent:
    data = json.loads(stored)
    links = {key: data[key] for key in ("chunk_id", "navigation")}
    if "segments" not in data:
        return ChunkContent(stored, "".join([data["text"]]), links)
    segments = [Segment(**record) for record in data["segments"]]
    links["segment_range"] = tuple(data["segment_range"])
    return ChunkContent(stored, " ".join(s.text for s in segments), links, segments)


LAYOUT = Layout(
    name="json", suffix=".json", passage=_passage, envelope=_envelope, parse=_parse, links=_links
)
