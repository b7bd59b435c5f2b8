"""Doing something with each of many files, for a caller who may watch it or stop it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from ...domain.base.errors import StorageError
from ...domain.base.wording import counted
from ..ports import Entry, OpenWorkers, Workers
from ..ports.read_options import ReadOptions
from .running import Task, default_timeout, failure_of, run_tasks

_T = TypeVar("_T")
_FEW_FILES = 40
_FILES_PER_TASK = 32
_BYTES_PER_TASK = 400_000
_FEW_BYTES = 2_000_000
# Work on a file in this process cannot be stopped, and a caller who watches may want to.
_LARGEST_IF_WATCHED = 300_000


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
    effort: float = 1,
) -> Iterator[tuple[str, _T | Failure]]:
    """Yield each path, with what `work` makes of its address, in any order.

    `effort` is how long `work` takes, as a share of the time to read a file with its reader.
    """
    if _is_quicker_here(files, effort, options, watch):  # Workers take a moment to start.
        yield from watch.progress(_run_here(work, files, watch), len(files)) if files else ()
        return
    logging.getLogger("chunkfit").info("reading %s", counted(len(files), "file"))
    with open_workers(None, None) as workers:
        batches = list(_batches(files, 1 if options.ocr else _FILES_PER_TASK))
        yield from watch.progress(_run(work, batches, options, workers, watch), len(files))


def _run_here(
    work: Callable[[str], _T], files: Mapping[str, Entry], watch: Watch
) -> Iterator[tuple[str, _T]]:
    for path, entry in files.items():
        if watch.pulse:
            watch.pulse()
        yield path, work(entry.address)


def _run(
    work: Callable[[str], _T],
    batches: Sequence[Mapping[str, Entry]],
    options: ReadOptions,
    workers: Workers,
    watch: Watch,
) -> Iterator[tuple[str, _T | Failure]]:
    """Run each batch in a worker, and yield each path with its result.

    The files of a batch that fails are tried one by one, so that each fails alone.
    """
    by_first = {next(iter(batch)): batch for batch in batches}
    tasks = (
        Task(
            first,
            partial(_each, work, [entry.address for entry in batch.values()]),
            default_timeout(sum(entry.size for entry in batch.values()), ocr=options.ocr),
        )
        for first, batch in by_first.items()
    )
    singles: list[Mapping[str, Entry]] = []
    for first, done in run_tasks(tasks, workers, pulse=watch.pulse):
        batch, error = by_first[first], done.exception()
        if isinstance(error, StorageError):
            raise error
        if error is None:
            yield from zip(batch, cast(list[_T], done.result()), strict=True)
        elif len(batch) == 1:
            yield first, Failure(failure_of("", error))
        else:
            singles += _batches(batch, 1)
    if singles:
        yield from _run(work, singles, options, workers, watch)


def _each(work: Callable[[str], _T], addresses: Sequence[str]) -> list[_T]:
    return list(map(work, addresses))


def _batches(files: Mapping[str, Entry], most: int) -> Iterator[Mapping[str, Entry]]:
    """Group small files, up to `most` at a time, since a task costs more than reading one."""
    batch: dict[str, Entry] = {}
    for path, entry in files.items():
        size = entry.size + sum(other.size for other in batch.values())
        if batch and (len(batch) == most or size > _BYTES_PER_TASK):
            yield batch
            batch = {}
        batch[path] = entry
    yield batch


def _is_quicker_here(
    files: Mapping[str, Entry], effort: float, options: ReadOptions, watch: Watch
) -> bool:
    sizes = [entry.size * effort for entry in files.values()]
    is_few = len(files) * effort < _FEW_FILES and sum(sizes) < _FEW_BYTES
    if watch.pulse and files:
        return is_few and max(sizes) < _LARGEST_IF_WATCHED and not options.ocr
    return len(files) == 1 or is_few
