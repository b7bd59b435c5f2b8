"""An argument that names a file, or stdin."""

import sys
from pathlib import Path

from ...application.ports import Source
from ...infrastructure.readers.decoding import decode
from ...infrastructure.storage.inputs import read_file, read_stream
from .flags import STDIO

_STDIN_NAME = "stdin"


def shown_name(argument: str) -> str:
    """What messages call the input."""
    return _STDIN_NAME if argument == STDIO else argument


def read_argument(argument: str, max_bytes: int) -> Source:
    """The input's bytes."""
    if argument == STDIO:
        return read_stream(sys.stdin.buffer, _STDIN_NAME, max_bytes)
    return read_file(Path(argument), max_bytes)


def read_plain_text(argument: str, encoding: str | None, max_bytes: int) -> str:
    """The input's text, with no format read into it."""
    return decode(read_argument(argument, max_bytes).data, encoding)[0]
