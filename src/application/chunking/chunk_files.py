"""Use case: chunk many inputs, so that each succeeds or fails alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from attrs import frozen

from ...domain.base.errors import ArgumentError, BlankInputError, InputError, StorageError
from ...domain.model.budget import whole_number
from ..inputs.listing import Listing, Walk, list_inputs
from ..inputs.running import Task, check_timeout, default_timeout, failure_of, run_tasks
from ..output.manifest import Manifest, ManifestEntry
from ..output.names import INDEX, MANIFEST
from ..output.ownership import HEAD_BYTES, is_signed, refuse_if_there
from ..ports import Adapters, Obstacle, TokenizerSpec
from ..ports.measures import is_file_name
from .batch.belonging import Belonging
from .batch.history import (
    earlier_outputs,
    holds_batch,
    last_good,
    note_begun,
    output_names,
    pruned,
    with_history,
    write_manifest,
)
from .batch.jobs import Job, Outcome, print_job, write_job
from .chunk_file import check_options
from .options import Options
from .writing import remove_output

Progress = Callable[[Iterator[Outcome], int], Iterable[Outcome]]
"""Passes outcomes on as they come, given how many there will be."""


@frozen(kw_only=True)
class Running:
    """Where the work is done, and how long one input may take."""

    jobs: int | None = None
    scheduler: str | None = None
    timeout: float | None = None

    def __attrs_post_init__(self) -> None:
        if self.jobs is not None:
            whole_number(self.jobs, "jobs", 1)
        if self.jobs and self.scheduler:
            raise ArgumentError("give --jobs or --scheduler, not both.")
        check_timeout(self.timeout)


class Batch(NamedTuple):
    """What a run did."""

    manifest: Manifest
    outcomes: list[Outcome]


@frozen
class ChunkFiles:
    """Chunks many inputs, each in a worker process."""

    adapters: Adapters

    def __call__(
        self,
        inputs: Sequence[str],
        output: str,
        options: Options,
        running: Running,
        *,
        prune: bool = False,
        exclude: Sequence[str] = (),
        progress: Progress = lambda outcomes, _total: outcomes,
    ) -> Batch:
        """Chunk every input into a folder of its own under `output`, and write the manifest."""
        storage, storing = self.adapters.storage, options.storing
        root = storage.input(output).address
        listing = self._list(inputs, options, exclude, avoid=root)
        files, writer = storage.reader(output), storage.writer(output, storing.flush, inputs)
        with writer.turn():  # A second batch waits for all of this one.
            if not storing.force and not is_signed(files, MANIFEST):
                refuse_if_there(files, MANIFEST)
            earlier = earlier_outputs(files)
            belonging = Belonging(storage, listing, files, options.reading.max_input_bytes)
            takes_over = belonging.takes_over_single_output(force=storing.force)
            belonging.claim(earlier, force=storing.force)
            names = output_names(listing, earlier)
            note_begun(writer, earlier, names)

            jobs = (
                Job(
                    entry.address,
                    path,
                    names[path],
                    files.head(f"{names[path]}/{INDEX}", HEAD_BYTES),
                )
                for path, entry in listing.files.items()
            )
            work = partial(write_job, self.adapters, root, self._portable(options))
            done = progress(self._run(jobs, work, listing, options, running), len(names))
            outcomes = list(_without_blank(done, listing))
            entries = [
                ManifestEntry(
                    o.path,
                    o.status,
                    last_good(files, names[o.path]) if o.error else names[o.path],
                    o.error,
                )
                for o in outcomes
            ]
            manifest = with_history(entries, listing, earlier, storage, files)
            if prune:
                manifest = pruned(manifest, storage, files, flush=storing.flush)
            if takes_over and not any(o.error for o in outcomes if "/" not in o.path):
                remove_output(files, writer)
            write_manifest(writer, manifest)
        return Batch(manifest, outcomes)

    def printing(
        self,
        inputs: Sequence[str],
        options: Options,
        running: Running,
        emit: Callable[[Iterable[str]], None],
        exclude: Sequence[str] = (),
    ) -> Batch:
        """Hand the chunks of every input to `emit` as JSON Lines, one input after another."""
        listing = self._list(inputs, options, exclude, avoid=None)
        jobs = (Job(entry.address, path, path) for path, entry in listing.files.items())
        work = partial(print_job, self.adapters, self._portable(options))
        outcomes = []
        done = self._run(jobs, work, listing, options, running, in_order=True)
        for outcome in _without_blank(done, listing):
            emit(outcome.lines)
            outcomes.append(outcome._replace(lines=()))
        entries = [ManifestEntry(o.path, o.status, None, o.error) for o in outcomes]
        return Batch(Manifest(files=entries, skipped=listing.absent()), outcomes)

    def is_batch(self, inputs: Sequence[str], output: str | None) -> bool:
        """Whether `inputs` are more than one file, or are what is left of a batch in `output`."""
        if len(inputs) > 1 or self.adapters.storage.input(inputs[0]).is_folder():
            return True
        return output is not None and holds_batch(self.adapters.storage.reader(output))

    def _list(
        self, inputs: Sequence[str], options: Options, exclude: Sequence[str], avoid: str | None
    ) -> Listing:
        if not inputs:
            raise ArgumentError("name at least one input.")
        check_options(self.adapters, options)
        walk = Walk(self.adapters.readers, options.reading, exclude, avoid=avoid)
        listing = list_inputs(inputs, self.adapters.storage, walk)
        if not listing.files:
            raise InputError(
                f"{', '.join(inputs)}: no file to chunk{listing.why_empty()}", "missing"
            )
        return listing

    def _run(
        self,
        jobs: Iterable[Job],
        work: Callable[[Job], Outcome],
        listing: Listing,
        options: Options,
        running: Running,
        in_order: bool = False,
    ) -> Iterator[Outcome]:
        def task(job: Job) -> Task:
            usual = default_timeout(listing.files[job.path].size, ocr=options.reading.ocr)
            return Task(job.path, partial(work, job), running.timeout or usual)

        with self.adapters.open_workers(running.jobs, running.scheduler) as workers:
            for path, done in run_tasks(map(task, jobs), workers, in_order=in_order):
                if isinstance(error := done.exception(), StorageError):
                    raise error  # Every other input would fail in the same way, and slowly.
                if error:
                    is_usage = isinstance(error, ArgumentError)
                    yield Outcome(
                        path,
                        "failed",
                        failure_of(path, error),
                        is_usage,
                        isinstance(error, BlankInputError),
                    )
                else:
                    yield cast(Outcome, done.result())

    def _portable(self, options: Options) -> Options:
        """Return `options` with tokenizer files by their full address.

        A worker on a cluster has a current folder of its own.
        """

        def located(spec: TokenizerSpec | None) -> TokenizerSpec | None:
            is_file = isinstance(spec, str) and is_file_name(spec)
            return self.adapters.storage.input(str(spec)).address if is_file else spec

        ceilings = tuple((located(spec), maximum) for spec, maximum in options.limits.max_tokens)
        return options.changed(tokenizer=located(options.limits.tokenizer), max_tokens=ceilings)


def _without_blank(outcomes: Iterable[Outcome], listing: Listing) -> Iterator[Outcome]:
    """Yield `outcomes`, but list as skipped each file of a walk that turned out to hold no text."""
    blank = []
    for outcome in outcomes:
        if outcome.is_blank and outcome.path not in listing.named:
            blank.append(outcome.path)
        else:
            yield outcome
    for path in blank:
        del listing.files[path]
        listing.skipped[path] = Obstacle.BLANK
