"""`index.json`, written and read."""

from collections.abc import Iterator
from functools import cache

import attrs

from .index import ChunkIndex
from .json_text import json_tables
from .layouts import LAYOUTS
from .names import INDEX
from .records import damaged, parse_record

_LEADING = ("schema_version", "generator", "source", "title", "total_segments", "total_chunks")


def index_text(index: ChunkIndex) -> Iterator[str]:
    """Yield the text of `index.json` in pieces. Fields that do not apply are left out."""
    head = _plain(index)
    del head["chunks"]
    head["target_tokens"] = index.target_tokens
    if index.is_transcript:
        head["duration_ms"] = index.duration_ms
    ordered = {key: head[key] for key in _LEADING if key in head} | head
    return json_tables(ordered, {"chunks": map(_plain, index.chunks)})


def parse_index(data: bytes) -> ChunkIndex:
    """The index in `data`, or `OutputError`."""
    index = parse_record(data, INDEX, ChunkIndex)
    if index.layout not in LAYOUTS:
        raise damaged(INDEX)
    return index


def _plain(record: object) -> dict[str, object]:
    kind: type = type(record)
    return {
        name: _plain(value) if _field_names(value.__class__) else value
        for name in _field_names(kind)
        if (value := getattr(record, name)) is not None
    }


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(attrs.fields_dict(kind)) if attrs.has(kind) else ()
