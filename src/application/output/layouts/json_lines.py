"""The `jsonl` layout: a chunk on each line, ready to embed."""

import json
from collections.abc import Mapping

from ....domain.cutting.transcripts.material import SegmentRun
from ....domain.cutting.transcripts.turns import merge_turns
from ....domain.model.chunk import Chunk
from ..json_text import json_line
from .layout import ChunkContent, Layout, Style


def chunk_line(chunk: Chunk, source: str | None) -> str:
    """Return the line for `chunk`, without its line end."""
    return json_line(chunk.to_dict() | {"source": source})


def _speech(style: Style, run: SegmentRun) -> str:
    return merge_turns(run.segments, style.line_length)


def _links(chunk_index: int, _is_last: bool) -> Mapping[str, object]:
    return {"chunk_index": chunk_index}


def _parse(stored: str) -> ChunkContent:
    record = json.loads(stored)
    context, text = record["context"], record["text"]
    return ChunkContent("".join([context, text]), text, record, context)


LAYOUT = Layout(
    name="jsonl", suffix=None, speech=_speech, envelope=None, parse=_parse, links=_links
)
