"""The `jsonl` layout: a chunk on each line, ready to embed."""

import json
from collections.abc import Mapping

from attrs import fields

from ....domain.chunk import Chunk, TranscriptChunk
from ....domain.transcripts.material import Passage
from ..json_text import json_line
from .layout import ChunkContent, Layout
from .turns import merge_turns

_FIELDS = tuple(field.name for field in fields(Chunk))
_TRANSCRIPT_FIELDS = (*_FIELDS, "start_ms", "end_ms", "speakers")


def chunk_line(chunk: Chunk, source: str | None) -> str:
    """The line for `chunk`, without its line end."""
    names = _TRANSCRIPT_FIELDS if isinstance(chunk, TranscriptChunk) else _FIELDS
    return json_line({"source": source, **{name: getattr(chunk, name) for name in names}})


def _passage(passage: Passage, *, raw_text: bool) -> str:
    return merge_turns(passage.segments)


def _links(chunk_index: int, _is_last: bool) -> Mapping[str, object]:
    return {"chunk_index": chunk_index}


def _parse(stored: str) -> ChunkContent:
    data = json.loads(stored)
    measured = "".join([data["context"], data["text"]])
    return ChunkContent(measured, data["text"], {"chunk_index": data["chunk_index"]})


LAYOUT = Layout(
    name="jsonl", suffix=None, passage=_passage, envelope=None, parse=_parse, links=_links
)
