"""Paths, URLs and bytes, as callers give them."""

import io
import os
from collections.abc import Iterable
from typing import BinaryIO

from ...application.inputs.sources import Origin, read_stream
from ...domain.base.errors import ArgumentError, errors_about

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]


FileLike = Location | bytes | bytearray | memoryview | BinaryIO


def location(given: Location) -> str:
    """One path or URL."""
    if not isinstance(given, str | os.PathLike):
        raise ArgumentError(f"a path must be a string or a Path, not {type(given).__name__}.")
    return os.fsdecode(given)


def origin(given: FileLike, name: str | None, max_bytes: int) -> Origin:
    """A path as it is, or the bytes that are left in anything else, under the file's bare name."""
    if isinstance(given, str | os.PathLike):
        if name is not None:
            raise ArgumentError("name is for bytes and file objects. For a path, give format.")
        return location(given)
    stream = io.BytesIO(given) if isinstance(given, bytes | bytearray | memoryview) else given
    if not callable(getattr(stream, "read", None)):
        raise ArgumentError(f"give a path, bytes or a binary file, not {type(given).__name__}.")
    if isinstance(stream.read(0), str):
        raise ArgumentError("the file is open as text. Open it with 'rb'.")
    own = getattr(stream, "filename", None) or getattr(stream, "name", None)
    name = location(name) if name is not None else own if isinstance(own, str) else ""
    with errors_about(name or "the data"):
        return read_stream(stream, name.replace("\\", "/").rpartition("/")[2], max_bytes)


def locations(given: Locations) -> list[str]:
    """One or several."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [location(given)]
    return list(map(location, given))
