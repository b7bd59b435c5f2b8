"""`index.json`, written and read."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, cast, get_args, get_origin

import attrs

from ...domain.errors import OutputError
from ...domain.index import GENERATOR_PREFIX, ChunkIndex
from ...domain.version import SCHEMA_VERSION
from .json_text import json_table
from .layouts import LAYOUTS
from .names import INDEX

_LEADING = ("schema_version", "generator", "source", "title", "total_segments", "total_chunks")


def index_text(index: ChunkIndex) -> Iterator[str]:
    """The pieces of the file. Fields that do not apply are left out, to keep it lean."""
    head = _plain(attrs.evolve(index, chunks=()))
    del head["chunks"]
    head["target_tokens"] = index.target_tokens
    if index.is_transcript:
        head["duration_ms"] = index.duration_ms
    ordered = {key: head[key] for key in _LEADING if key in head} | head
    return json_table(ordered, "chunks", map(_plain, index.chunks))


def parse_index(data: bytes) -> ChunkIndex:
    """The index in `data`, with every field of the type that it should have."""
    try:
        stored = json.loads(data)
        if not str(stored.get("generator")).startswith(GENERATOR_PREFIX):
            raise OutputError(f"{INDEX} was not written by chunkfit.")
        if stored["schema_version"] != SCHEMA_VERSION:
            raise OutputError(
                f"{INDEX} has a format that this release cannot read. Upgrade chunkfit."
            )
        index = cast(ChunkIndex, _typed(stored, ChunkIndex))
        if index.layout not in LAYOUTS:
            raise ValueError(index.layout)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise OutputError(f"{INDEX} is damaged. Run chunkfit chunk again.") from None
    return index


def _plain(record: attrs.AttrsInstance) -> dict[str, object]:
    values = ((field.name, getattr(record, field.name)) for field in attrs.fields(type(record)))
    return {
        name: _plain(value) if attrs.has(type(value)) else value
        for name, value in values
        if value is not None
    }


def _typed(value: Any, kind: Any) -> object:
    """`value` from JSON as the annotation `kind` describes it, or `TypeError`."""
    if type(value) is kind or kind is object:
        return value
    origin, arguments = _parts(kind)
    if origin is UnionType:
        return None if value is None and NoneType in arguments else _typed(value, arguments[0])
    if origin is Mapping and isinstance(value, dict):
        return {key: _typed(item, arguments[1]) for key, item in value.items()}
    if origin is Sequence and isinstance(value, list):
        return [_typed(item, arguments[0]) for item in value]
    if origin is tuple and isinstance(value, list):
        return tuple(_typed(*pair) for pair in zip(value, arguments, strict=True))
    if origin is None and attrs.has(kind) and isinstance(value, dict):
        known = (field for field in attrs.fields(kind) if field.name in value)
        return kind(**{field.name: _typed(value[field.name], field.type) for field in known})
    raise TypeError(kind)


@cache
def _parts(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)
