"""`chunkfit chunk` on one input."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ...application.chunking.chunk_file import (
    check_options,
    chunk_file,
    lines_to_print,
    run_to_print,
)
from ...application.chunking.options import Options
from ...application.inputs.running import run_within
from ...application.inputs.sources import name_of
from ...domain.base.errors import errors_about
from . import summary, terminal
from .flags import STDIO
from .lean_container import container
from .stdin import origin_of

_T = TypeVar("_T")


def chunk_one(
    argument: str, folder: str, options: Options, timeout: float | None, *, as_json: bool
) -> None:
    """Chunk a file or stdin into `folder`, or print its chunks."""
    adapters = container.adapters()
    check_options(adapters, options)
    origin = origin_of(argument, options.reading.max_input_bytes)

    def guarded(work: Callable[[], _T]) -> _T:
        with errors_about(name_of(origin)):
            return run_within(timeout, work, adapters.open_workers)

    if folder == STDIO:
        if timeout:
            lines, index = guarded(partial(lines_to_print, adapters, origin, options))
            terminal.emit(lines)
        else:
            run = guarded(partial(run_to_print, adapters, origin, options))
            terminal.emit(run.lines())
            index = run.index()
        summary.show(index, "printed")
    else:
        index, unchanged = guarded(partial(chunk_file, adapters, origin, folder, options))
        if as_json:
            summary.print_json(index, folder, unchanged=unchanged)
        else:
            summary.show(index, f"{'unchanged ' if unchanged else ''}in {folder}")
    summary.show_warnings(index)
