"""Use case: chunk many inputs, so that each succeeds or fails alone."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Literal, NamedTuple

from ...domain.index import Kind
from ..ports import OpenWorkers, Workers

# Enough that no worker waits for its next task, and few enough to keep memory flat.
_TASKS_PER_WORKER = 4
_SECONDS_BETWEEN_CHECKS = 1


class Job(NamedTuple):
    """One input of many."""

    path: str
    source: str
    """The input's path from the inputs' common parent."""
    output: str
    """Its folder, from the output folder."""


class Outcome(NamedTuple):
    """What became of a job."""

    job: Job
    status: Literal["ok", "unchanged", "failed"]
    error: str | None = None
    kind: Kind | None = None
    chunks: int = 0
    whole_tables: int = 0
    guessed_encoding: str | None = None
    warnings: int = 0


Task = Callable[[Job], Outcome]
"""Runs in a worker, so it can be pickled. It reports a bad input and does not raise."""


def run_batch(
    jobs: Iterable[Job], task: Task, open_workers: OpenWorkers
) -> Generator[Outcome, None, None]:
    """The outcome of every job, as each finishes.

    When a worker dies, every job in flight is a suspect. Each is then run alone, so that only
    the one that kills a worker again is failed.
    """
    waiting = iter(jobs)
    suspects: list[Job] = []
    while True:
        with open_workers() as workers:
            while suspects:
                job = suspects.pop()
                (future,) = _settled([_submit(workers, task, job)], workers)
                outcome = _result(future)
                yield outcome or Outcome(
                    job, "failed", f"{job.source}: its worker died on it twice."
                )
                if outcome is None:
                    break
            else:
                suspects = yield from _run_until_broken(waiting, task, workers)
                if not suspects:
                    return


def _run_until_broken(
    waiting: Iterator[Job], task: Task, workers: Workers
) -> Generator[Outcome, None, list[Job]]:
    running: dict[Future[Outcome], Job] = {}
    suspects: list[Job] = []
    while True:
        room = 0 if suspects else workers.capacity * _TASKS_PER_WORKER - len(running)
        running.update((_submit(workers, task, job), job) for job in islice(waiting, room))
        if not running:
            return suspects
        for future in _settled(running, workers):
            job = running.pop(future)
            if outcome := _result(future):
                yield outcome
            else:
                suspects.append(job)


def _submit(workers: Workers, task: Task, job: Job) -> Future[Outcome]:
    try:
        return workers.executor.submit(task, job)
    except Exception as error:  # Each executor has errors of its own for being broken.
        refused: Future[Outcome] = Future()
        refused.set_exception(error)
        return refused


def _settled(futures: Collection[Future[Outcome]], workers: Workers) -> list[Future[Outcome]]:
    """Wait for one or more of `futures` to be done, or to be lost with the workers."""
    while workers.is_connected():
        if done := wait(futures, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done:
            return list(done)
    return list(futures)


def _result(future: Future[Outcome]) -> Outcome | None:
    """`None` if the task never came back."""
    try:
        return future.result(timeout=0)
    except Exception:  # Each executor has errors of its own for a lost worker.
        return None
