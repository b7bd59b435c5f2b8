"""The port for running work in other processes."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

_T = TypeVar("_T")


class Workers(Protocol):
    """Run tasks in other processes, so that one which hangs or crashes can fail alone."""

    @property
    def capacity(self) -> int:
        """How many tasks run at once."""

    def submit(self, task: Callable[[], _T], seconds: float) -> Future[_T]:
        """Start `task`. It ends in an `InputError` if it runs longer, or its process dies."""

    def check(self) -> None:
        """Raise `ChunkfitError` if the tasks that are not done never will be."""


OpenWorkers = Callable[[int | None, str | None], AbstractContextManager[Workers]]
"""Starts that many workers, or connects to that scheduler. Leaving stops what they still do."""
