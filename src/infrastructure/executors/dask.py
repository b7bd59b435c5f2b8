"""Workers on a Dask cluster (extra `dask`)."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from ...application.ports import Workers
from ...domain.base.errors import ChunkfitError, MissingExtraError
from ...domain.base.version import VERSION
from .guard import Guard, pickled

_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_A_WORKER = 20
_T = TypeVar("_T")

_guards: dict[str, Guard] = {}
"""The guard of each run, in a Dask worker."""


@contextmanager
def dask_workers(address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`."""
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise ChunkfitError(
                f"the Dask scheduler at {address} has no workers. Start one: dask worker {address}"
            ) from None
        # A lambda travels by value, so a worker that lacks chunkfit can still answer.
        answers = client.run(lambda: __import__("chunkfit").__version__, on_error="return")
        if any(a != VERSION and not isinstance(a, OSError) for a in answers.values()):
            raise ChunkfitError(f"every Dask worker needs chunkfit {VERSION}. Install it there.")
        workers = _DaskWorkers(client, address)
        try:
            yield workers
        finally:
            if client.status == "running":
                client.run(_close_guard, workers.run_id, on_error="ignore")


class _DaskWorkers:
    """Submits tasks to Dask. Each runs in a child process, since Dask cannot stop a task."""

    def __init__(self, client: Any, address: str) -> None:
        self.capacity = max(sum(client.nthreads().values()), 1)
        self.run_id = str(client.id)
        self._client = client
        self._address = address
        self._executor = client.get_executor(pure=False)

    def submit(self, task: Callable[[], _T], seconds: float) -> Future[_T]:
        self.check()
        future = self._executor.submit(_run_guarded, self.run_id, pickled(task), seconds)
        return cast(Future[_T], future)

    def check(self) -> None:
        if self._client.status != "running":
            raise ChunkfitError(
                f"lost the Dask scheduler at {self._address}. Run again to go on from here."
            )


def _run_guarded(run_id: str, task: bytes, seconds: float) -> Any:
    return _guards.setdefault(run_id, Guard()).run(task, seconds)


def _close_guard(run_id: str) -> None:
    if guard := _guards.pop(run_id, None):
        threading.Thread(target=guard.close).start()  # The worker's event loop must not wait.


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingExtraError.of("dask", "--scheduler") from error
    # It logs a lost connection with a traceback. We report that in a line of our own.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise ChunkfitError(
            f"cannot reach a Dask scheduler at {address}. "
            "Check the address (tcp://HOST:PORT), or start one with: dask scheduler"
        ) from None
