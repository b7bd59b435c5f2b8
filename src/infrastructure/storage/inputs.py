"""Reads an input, within the limit on its size."""

import os
from pathlib import Path
from typing import BinaryIO

from ...application.ports import Source
from ...domain.errors import InputError

_BLOCK_BYTES = 1 << 20


def read_file(path: Path, max_bytes: int) -> Source:
    """The file at `path`, under its bare name."""
    try:
        with path.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > max_bytes:
                raise _too_large(max_bytes)
            return read_stream(stream, citable(path.name), max_bytes, size)
    except FileNotFoundError:
        raise InputError("was not found. Check the path.") from None
    except IsADirectoryError:
        raise InputError("is a folder. Name a file in it.") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str, max_bytes: int, size: int = 0) -> Source:
    """All of `stream`. A `size` that is known saves joining blocks."""
    blocks = []
    room = max_bytes
    while block := stream.read(min(max(size, _BLOCK_BYTES), room + 1)):
        blocks.append(block)
        room, size = room - len(block), 0
        if room < 0:
            raise _too_large(max_bytes)
    return Source(name, b"".join(blocks))


def citable(name: str) -> str:
    """`name` as valid UTF-8, which a file's name need not be."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _too_large(max_bytes: int) -> InputError:
    return InputError(
        f"is larger than the limit of {max_bytes:,} bytes. Raise it with --max-input-bytes."
    )
