"""Runs a task for each of many inputs, with few in flight and a guard on each."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import NamedTuple, TypeVar

from ...domain.base.errors import ArgumentError, ChunkfitError, InputError
from ..ports import OpenWorkers, Workers

_T = TypeVar("_T")

# Enough that no worker waits for its next task, and few enough to keep memory flat.
_TASKS_PER_WORKER = 4
_SECONDS_BETWEEN_CHECKS = 1
_SLOW_SECONDS = 10
_LEAST_SECONDS = 600
_SECONDS_PER_MEGABYTE = 30
_OCR_SECONDS_PER_MEGABYTE = 1_200

_log = logging.getLogger("chunkfit")


class Task(NamedTuple):
    """The work for one input. It runs in another process."""

    path: str
    work: Callable[[], object]
    seconds: float


def default_timeout(size: int, *, ocr: bool) -> float:
    """Return the seconds allowed for an input of `size` bytes.

    That is ten minutes, and more for each megabyte than any sound file has been seen to need.
    """
    per_megabyte = _OCR_SECONDS_PER_MEGABYTE if ocr else _SECONDS_PER_MEGABYTE
    return _LEAST_SECONDS + per_megabyte * size // 1_000_000


def check_timeout(seconds: object) -> None:
    """Raise `ArgumentError` unless `seconds` is `None` or a time that can be waited."""
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise ArgumentError(f"timeout must be a number of seconds above 0, not {seconds!r}.")


def run_within(seconds: float | None, work: Callable[[], _T], open_workers: OpenWorkers) -> _T:
    """Return the result of `work`. Given `seconds`, it runs in a process that is then stopped."""
    check_timeout(seconds)
    if seconds is None:
        return work()
    with open_workers(1, None) as workers:
        return workers.submit(work, seconds).result()


def run_tasks(
    tasks: Iterable[Task],
    workers: Workers,
    *,
    in_order: bool = False,
    pulse: Callable[[], None] | None = None,
) -> Iterator[tuple[str, Future[object]]]:
    """Each input's path and its finished task: as they finish, or in the order given.

    `pulse` is called at least once a second, and may raise to stop the run.
    """
    waiting = iter(tasks)
    running: dict[Future[object], str] = {}
    watch = _SlowFiles()
    while True:
        for task in islice(waiting, workers.capacity * _TASKS_PER_WORKER - len(running)):
            running[workers.submit(task.work, task.seconds)] = task.path
        if not running:
            return
        awaited = list(islice(running, 1 if in_order else None))
        done = wait(awaited, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done
        workers.check()
        if pulse:
            pulse()
        # Tasks start in the order given, so the first that are not done are the ones at work.
        watch.note(list(islice((p for f, p in running.items() if not f.done()), workers.capacity)))
        for future in done:
            yield running.pop(future), future


def failure_of(path: str, error: BaseException) -> str:
    """The line that says why an input failed. Only our own messages are free of users' text."""
    if isinstance(error, InputError):
        return f"{path} {error}"
    if isinstance(error, MemoryError):
        return f"{path} ran out of memory. Split it, or lower --jobs."
    cause = error if isinstance(error, ChunkfitError) else f"failed with {type(error).__name__}."
    return f"{path}: {cause}"


class _SlowFiles:
    """Names a file once it is slow, and again each time that it has taken three times as long."""

    def __init__(self) -> None:
        self._since: dict[str, tuple[float, int]] = {}

    def note(self, at_work: list[str]) -> None:
        now = time.monotonic()
        self._since = {path: self._since.get(path, (now, _SLOW_SECONDS)) for path in at_work}
        for path, (start, due) in self._since.items():
            if now - start >= due:
                _log.info("still working on %s after %d s", path, due)
                self._since[path] = (start, 3 * due)
