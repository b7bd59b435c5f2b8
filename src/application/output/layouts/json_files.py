"""The `json` layout: a file per chunk, with a segment on each line."""

import json
from collections.abc import Mapping

from ....domain.base.version import SCHEMA_VERSION
from ....domain.cutting.transcripts.material import SegmentRun
from ....domain.cutting.transcripts.turns import merge_turns
from ....domain.model.chunk import Chunk
from ....domain.model.transcript import Segment, time_range
from ..json_text import json_line
from ..names import INDEX, chunk_id
from .layout import ChunkContent, Layout, Style
from .markdown_files import titles_shown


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
    if segment.heading:
        record["heading"] = True
    return record


def _speech(style: Style, run: SegmentRun) -> str:
    place: dict[str, object] = {"segment_range": run.segment_range}
    if times := time_range(run.segments):
        place["timestamp_range"] = {"start_ms": times[0], "end_ms": times[1]}
    # One call encodes all records. Quotes in text are escaped, so only a record starts this way.
    records = json_line([_record(segment, style.raw_text) for segment in run.segments])
    lines = records[1:-1].replace('}, {"id": ', '},\n{"id": ')
    return f'{_head(run.chunk_index, run.is_last, place)} "segments": [\n{lines}\n]}}\n'


def _envelope(_style: Style, chunk: Chunk, is_last: bool) -> str:
    place = {"start": chunk.start, "end": chunk.end, "page_numbers": chunk.page_numbers}
    shown = {"heading_path": chunk.heading_path, "context": chunk.context, "text": chunk.text}
    content = json_line({key: value for key, value in shown.items() if value})
    return f"{_head(chunk.chunk_index, is_last, place)} {content[1:]}\n"


def _parse(stored: str) -> ChunkContent:
    record = json.loads(stored)
    if "segments" not in record:
        texts = "".join([record["text"]]), "".join([record.get("context", "")])
        record["titles"] = titles_shown(record.pop("heading_path", ()))
        return ChunkContent(stored, texts[0], record, texts[1])
    segments = [Segment(**fields) for fields in record.pop("segments")]
    record |= record.get("timestamp_range", {})
    return ChunkContent(stored, merge_turns(segments), record, "", segments)


def _opens(head: str, chunk_index: int) -> bool:
    first, _, second = head.partition("\n")
    opening = json_line({"chunk_id": chunk_id(chunk_index), "schema_version": SCHEMA_VERSION})
    return first.startswith(opening[:-1]) and second.startswith(' "navigation": {"previous": ')


LAYOUT = Layout(
    name="json",
    suffix=".json",
    speech=_speech,
    envelope=_envelope,
    parse=_parse,
    links=_links,
    opens=_opens,
    keeps_line_length=False,  # A JSON string cannot be broken.
)
