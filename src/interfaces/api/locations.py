"""Paths, URLs and bytes, as callers give them."""

import io
import os
from collections.abc import Iterable
from pathlib import PurePath
from typing import BinaryIO

from ...application.inputs.sources import Origin, citable, read_stream
from ...domain.base.errors import ArgumentError, errors_about
from ..container import container

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]


FileLike = Location | bytes | bytearray | memoryview | BinaryIO


def location(given: Location) -> str:
    """Return a path or URL as a string, or raise `ArgumentError`."""
    if not isinstance(given, str | os.PathLike):
        raise ArgumentError(f"a path must be a string or a Path, not {type(given).__name__}.")
    return os.fsdecode(given)


def origin(given: FileLike, name: str | None, max_bytes: int) -> Origin:
    """Return a path as it is; or else the bytes that are left, under the last part of `name`."""
    if isinstance(given, str | os.PathLike):
        if name is None:
            return location(given)
        with errors_about(given):
            data = container.storage().input(location(given)).read(max_bytes).data
        return origin(data, name, max_bytes)
    stream = io.BytesIO(given) if isinstance(given, bytes | bytearray | memoryview) else given
    if not callable(getattr(stream, "read", None)):
        raise ArgumentError(f"give a path, bytes or a binary file, not {type(given).__name__}.")
    if isinstance(stream.read(0), str):
        raise ArgumentError("the file is open as text. Open it with 'rb'.")
    own = getattr(stream, "filename", None) or getattr(stream, "name", None)
    name = location(name) if name is not None else own if isinstance(own, str) else ""
    with errors_about(name or "the data"):
        return read_stream(stream, name.replace("\\", "/").rpartition("/")[2], max_bytes)


def cited_path(given: FileLike, name: str | None) -> str | None:
    """Return the path for ids and citations: `name` or a relative path, if one is given.

    Folders tell two files of one name apart, but output holds no absolute path.
    """
    named = name if name is not None else given if isinstance(given, str | os.PathLike) else ""
    path = PurePath(location(named))
    return citable(path.as_posix()) if path.name and not path.anchor else None


def locations(given: Locations) -> list[str]:
    """Return one or several paths or URLs as a list of strings."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [location(given)]
    return list(map(location, given))
