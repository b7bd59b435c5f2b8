"""Getting at an input's bytes, within the limit on its size."""

import logging
import os
from typing import BinaryIO

from ...domain.base.errors import InputError, errors_about
from ..ports import Adapters, Readers, Source, Storage
from ..ports.read_options import ReadOptions

Origin = str | Source
"""An input's location, or its bytes if the caller has them already."""

_BLOCK_BYTES = 1 << 20


def source_at(origin: Origin, storage: Storage, max_bytes: int) -> Source:
    """The bytes of an input."""
    return origin if isinstance(origin, Source) else storage.input(origin).read(max_bytes)


def plain_text(source: Source, readers: Readers, encoding: str | None) -> str:
    """An input's text, with no format read into it. Doubts are logged."""
    text, notices = readers.decode(source.data, encoding)
    for notice in notices:
        logging.getLogger("chunkfit").warning("%s: %s", source.name, notice)
    return text


def text_at(adapters: Adapters, origin: Origin, options: ReadOptions) -> str:
    """Return the text of a file as it stands, with no format read into it."""
    with errors_about(name_of(origin)):
        source = source_at(origin, adapters.storage, options.max_input_bytes)
        return plain_text(source, adapters.readers, options.encoding)


def name_of(origin: Origin) -> str:
    """What messages call an input."""
    return origin.name if isinstance(origin, Source) else origin


def read_stream(stream: BinaryIO, name: str, max_bytes: int, size: int = 0) -> Source:
    """Read all of `stream`, within `max_bytes`. A known `size` refuses sooner and saves a join."""
    require_within(size, max_bytes)
    blocks, total = [], 0
    while block := stream.read(min(size or _BLOCK_BYTES, max_bytes - total + 1)):
        blocks.append(block)
        total, size = total + len(block), 0
        require_within(total, max_bytes)
    return Source(citable(name), b"".join(blocks))


def require_within(size: int, max_bytes: int) -> None:
    """Refuse an input of `size` bytes if it is past the limit."""
    if size > max_bytes:
        raise InputError(
            f"is larger than the limit of {max_bytes:,} bytes. Raise it with --max-input-bytes.",
            "too_large",
        )


def citable(name: str) -> str:
    """`name` as valid UTF-8, which a file's name need not be."""
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")
