"""Runs each task in a worker process, and stops that process if the task takes too long.

`multiprocessing` cannot stop one task, imports the caller's script again, and on Windows allows
61 workers. Plain child processes have none of those limits, and also run inside a Dask worker.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import cloudpickle

from ...domain.base.errors import ArgumentError, InputError

_SECONDS_TO_CLEAN_UP = 3
_PROGRAM = (
    f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.worker import serve; serve()"
)


def pickled(task: Callable[[], object]) -> bytes:
    """Pickle `task` for a worker, a caller's own functions by value, or raise `ArgumentError`."""
    try:
        return cast(bytes, cloudpickle.dumps(task))
    except (pickle.PicklingError, TypeError):
        raise ArgumentError("the tokenizer cannot be sent to a worker. Give its name.") from None


class Guard:
    """Runs tasks in worker processes, each within a time limit. Safe to share between threads.

    A worker that has answered in time is kept for the next task.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._started: set[_Worker] = set()
        self._is_closed = False

    def run(self, task: bytes, seconds: float) -> Any:
        """Run a pickled `task` and return its result. Raise `InputError` after `seconds`.

        If the worker dies, the task gets a second one: another task may have used up the memory.
        """
        for _ in range(2):
            worker = self._take()
            try:
                result, error = worker.run(task, seconds)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                self._drop(worker)
                if worker.timed_out:
                    raise InputError(
                        f"was stopped after {seconds:g} s. Allow it more with --timeout.", "timeout"
                    ) from None
                continue
            if not worker.timed_out:
                self._idle.append(worker)
            if error:
                raise error
            return result
        raise InputError(
            "killed its worker twice: it ran out of memory, or crashed a reader.", "too_large"
        )

    def close(self) -> None:
        """Stop every worker. Each cleans up after the task that it is at."""
        with self._lock:
            self._is_closed = True
            workers = list(self._started)
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            self._drop(worker)

    def _take(self) -> "_Worker":
        with self._lock:
            if self._is_closed:
                raise InputError("was not read, since the run was stopped.", "timeout")
            worker = self._idle.pop() if self._idle else _Worker()
            self._started.add(worker)
            return worker

    def _drop(self, worker: "_Worker") -> None:
        worker.stop()
        worker.close_pipes()
        with self._lock:
            self._started.discard(worker)


class _Worker:
    """One child process, which runs `worker.serve`."""

    def __init__(self) -> None:
        self.timed_out = False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C reaches the parent alone, which decides.
        )

    def run(self, task: bytes, seconds: float) -> tuple[Any, BaseException | None]:
        """Send `task`, and return its result and its error. Stop the process after `seconds`."""
        requests, replies = self.process.stdin, self.process.stdout
        assert requests
        assert replies
        pickle.dump(task, requests)
        requests.flush()
        pickle.load(replies)  # The worker says that it has loaded the task, so its time starts.
        alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._stop_on_timeout)
        alarm.start()
        try:
            return cast(tuple[Any, BaseException | None], pickle.load(replies))
        finally:
            alarm.cancel()

    def stop(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_SECONDS_TO_CLEAN_UP)
        self.process.kill()
        self.process.wait()

    def close_pipes(self) -> None:
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                if pipe:
                    pipe.close()

    def _stop_on_timeout(self) -> None:
        self.timed_out = True
        self.stop()
