"""Doing something with each of many files, for a caller who may watch it or stop it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from ..domain.errors import StorageError
from ..domain.wording import counted
from .batch.running import Task, default_timeout, failure_of, run_tasks
from .ports import Entry, OpenWorkers
from .settings.read_options import ReadOptions

_T = TypeVar("_T")
_FEW_FILES = 40
_FEW_BYTES = 2_000_000
# Work in this process cannot be stopped, so less is done here for a caller who may want to.
_FEW_BYTES_IF_WATCHED = 300_000


class Watch(NamedTuple):
    """How a caller follows a long call."""

    progress: Callable[[Iterator[Any], int], Iterable[Any]] = lambda items, _total: items
    """Passes on an item for each file that is read, given how many there will be."""
    pulse: Callable[[], None] | None = None
    """Called at least once a second while files are read. It may raise, to stop the call."""


class Failure(NamedTuple):
    """Why a file gave no result."""

    cause: str
    """Worded to follow the file's name, with the space or colon between them."""
    is_lasting: bool = False
    """Whether the same bytes would always fail so."""


def for_each_file(
    work: Callable[[str], _T],
    files: Mapping[str, Entry],
    options: ReadOptions,
    open_workers: OpenWorkers,
    watch: Watch,
) -> Iterator[tuple[str, _T | Failure]]:
    """Each path, with what `work` makes of its address, in any order."""
    if _is_little(files, options, watch):  # Workers take a moment to start.
        results = ((path, work(entry.address)) for path, entry in files.items())
        yield from watch.progress(results, len(files)) if files else ()
        return
    logging.getLogger("chunkfit").info("reading %s", counted(len(files), "file"))
    tasks = (
        Task(path, partial(work, entry.address), default_timeout(entry.size, ocr=options.ocr))
        for path, entry in files.items()
    )
    with open_workers(None, None) as workers:
        for path, done in watch.progress(run_tasks(tasks, workers, pulse=watch.pulse), len(files)):
            if isinstance(error := done.exception(), StorageError):
                raise error
            yield path, Failure(failure_of("", error)) if error else cast(_T, done.result())


def _is_little(files: Mapping[str, Entry], options: ReadOptions, watch: Watch) -> bool:
    size, is_few = sum(entry.size for entry in files.values()), len(files) < _FEW_FILES
    if watch.pulse and files:
        return is_few and size < _FEW_BYTES_IF_WATCHED and not options.ocr
    return len(files) == 1 or (is_few and size < _FEW_BYTES)
