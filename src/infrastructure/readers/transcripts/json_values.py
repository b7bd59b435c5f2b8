"""Loosely typed JSON, read without trusting it."""

from collections.abc import Iterator
from typing import Any

from ....domain.base.errors import InputError
from ....domain.reading.speech.records.values import RawRecord

_ENTRIES_TO_JUDGE = 5


def at(value: object, *path: str | int) -> Any:
    """What lies at `path` inside `value`, or `None`."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def entries(value: object, *path: str | int) -> list[RawRecord]:
    """The list of objects at `path`. Empty if there is none."""
    found = at(value, *path)
    if found is None:
        return []
    if not isinstance(found, list) or not all(isinstance(entry, dict) for entry in found):
        raise InputError("has no list of objects where its speech should be. Export it again.")
    return found


def text_at(value: object, *path: str | int) -> str:
    """The string at `path`. Empty if there is none."""
    found = at(value, *path)
    return found if isinstance(found, str) else ""


def first_keys(found: object) -> set[str]:
    """The keys of the first few entries, since any one of them may lack some."""
    first = found[:_ENTRIES_TO_JUDGE] if isinstance(found, list) else []
    return {key for entry in first if isinstance(entry, dict) for key in entry}


def strings_in(value: object) -> Iterator[str]:
    """Every string inside a JSON value, in order."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            pending += reversed(value.values() if isinstance(value, dict) else value)
