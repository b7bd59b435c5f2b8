"""Stored JSON, read back into the classes that describe it."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

import attrs

from ...domain.base.errors import OutputError
from ...domain.base.version import SCHEMA_VERSION
from .index import GENERATOR_PREFIX

_T = TypeVar("_T")


def parse_record(data: bytes, name: str, kind: type[_T]) -> _T:
    """The file `name` as a `kind`, with every field of the type that it should have."""
    try:
        stored = json.loads(data)
        if not str(stored.get("generator")).startswith(GENERATOR_PREFIX):
            raise OutputError(f"{name} was not written by chunkfit.")
        if stored["schema_version"] != SCHEMA_VERSION:
            raise OutputError(
                f"{name} has a format that this release cannot read. Upgrade chunkfit."
            )
        return cast(_T, _typed(stored, kind))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise damaged(name) from None


def damaged(name: str) -> OutputError:
    """The error for a file of ours that cannot be understood."""
    return OutputError(f"{name} is damaged. Run chunkfit chunk again.")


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
