"""An argument that names a file, or stdin."""

import sys

from ...application.inputs.sources import Origin, read_stream
from ...domain.base.errors import InputError, errors_about
from .flags import STDIN_NAME, STDIO


def origin_of(argument: str, max_bytes: int) -> Origin:
    """The argument as it is, or the bytes of stdin for `-`."""
    if argument != STDIO:
        return argument
    with errors_about(STDIN_NAME):
        if sys.stdin is None:
            raise InputError("is closed. Name a file, or pipe one in.", "missing")
        return read_stream(sys.stdin.buffer, STDIN_NAME, max_bytes)
