"""The real worker processes, kept between tests: starting one costs more than most tests do."""

import os
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from chunkfit.infrastructure.executors import open_workers


class WarmWorkers(ExitStack):
    """Stands in for `open_workers`, and stops all processes when it is left."""

    def __init__(self):
        super().__init__()
        self._pools = {}

    def __reduce__(self):
        return partial, (open_workers,)  # The adapters travel with each task.

    def __call__(self, jobs, scheduler):
        if scheduler:
            return open_workers(jobs, scheduler)
        if jobs not in self._pools:
            self._pools[jobs] = self.enter_context(open_workers(jobs, None))
        return _borrowed(self._pools[jobs])


class _Loan:
    def __init__(self, workers):
        self.capacity, self.check = workers.capacity, workers.check
        self.futures = []
        self._workers = workers

    def submit(self, task, seconds):
        as_if_new = partial(_run_in, Path.cwd(), dict(os.environ), task)
        self.futures.append(future := self._workers.submit(as_if_new, seconds))
        return future


@contextmanager
def _borrowed(workers):
    loan = _Loan(workers)
    try:
        yield loan
    finally:
        wait([future for future in loan.futures if not future.cancel()])


def _run_in(folder, environment, task):
    """A new process would have inherited both."""
    os.chdir(folder)
    if os.environ != environment:
        os.environ.clear()
        os.environ.update(environment)
    return task()
