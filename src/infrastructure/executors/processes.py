"""Workers on this machine."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ...application.ports import Workers
from .guard import Guard, pickled

_T = TypeVar("_T")


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers]:
    """Give `count` workers, which start as tasks need them. Leaving stops and cleans up all."""
    workers = _LocalWorkers(count or _usable_cores())
    try:
        yield workers
    finally:
        workers.close()


class _LocalWorkers:
    """Runs tasks in child processes, with a thread for each that waits for its answers."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._guard = Guard()
        self._threads = ThreadPoolExecutor(capacity)

    def submit(self, task: Callable[[], _T], seconds: float) -> Future[_T]:
        return self._threads.submit(self._guard.run, pickled(task), seconds)

    def check(self) -> None:
        """Do nothing, since each task here ends by itself."""

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._guard.close()
        self._threads.shutdown()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
