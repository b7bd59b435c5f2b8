"""`chunkfit chunk` on one input."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ...application.chunking.options import Options
from ...application.inputs.sources import name_of
from ...domain.base.errors import errors_about
from . import summary, terminal
from .flags import STDIO
from .stdin import origin_of
from .use_cases import container

_T = TypeVar("_T")


def chunk_one(
    argument: str, folder: str, options: Options, timeout: float | None, *, as_json: bool
) -> None:
    """Chunk a file or stdin into `folder`, or print its chunks."""
    chunk_file = container.chunk_file()
    chunk_file.check(options)
    origin = origin_of(argument, options.max_input_bytes)

    def guarded(work: Callable[[], _T]) -> _T:
        with errors_about(name_of(origin)):
            return container.chunk_files().guarded(work, timeout) if timeout else work()

    if folder == STDIO:
        if timeout:
            lines, index = guarded(partial(chunk_file.to_lines, origin, options))
            terminal.emit(lines)
        else:
            run = guarded(partial(chunk_file.to_print, origin, options))
            terminal.emit(run.lines())
            index = run.index()
        summary.show(index, "printed")
    else:
        index, unchanged = guarded(partial(chunk_file, origin, folder, options))
        if as_json:
            summary.print_json(index, folder, unchanged=unchanged)
        else:
            summary.show(index, f"{'unchanged ' if unchanged else ''}in {folder}")
    summary.show_warnings(index)
