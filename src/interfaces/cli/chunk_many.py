"""`chunkfit chunk` on folders and several inputs."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import click
from attrs import evolve

from ...application.output.json_text import json_line
from ...application.output.manifest import manifest_text
from ...application.output.names import MANIFEST
from ...application.ports import TokenizerSpec
from ...application.settings.measures import is_file_name
from ...application.settings.options import Options
from ...application.use_cases.batch import Job, Outcome, run_batch
from ...domain.errors import ChunkfitError, InputError
from ...infrastructure.executors.dask import dask_workers
from ...infrastructure.executors.processes import process_workers, usable_cores
from ...infrastructure.readers.formats import SUFFIXES
from ...infrastructure.storage.folder_writer import clock_of, write_file
from ...infrastructure.storage.inputs import read_file
from ...infrastructure.storage.ownership import refuse_if_foreign
from ...infrastructure.storage.walk import Found, find_jobs
from ..container import container
from ..jobs import chunk_job, failure, success
from ..plurals import counted
from . import terminal
from .failures import FAILED

_SHOWN_FAILURES = 20


def write(
    arguments: Sequence[str],
    folder: Path,
    options: Options,
    processes: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Chunk every input into a folder of its own, and write the manifest."""
    found = _find(arguments, folder)
    refuse_if_foreign(folder / MANIFEST, force=options.force)
    started_ns = clock_of(folder)
    if scheduler:
        open_workers = partial(dask_workers, scheduler)
    else:
        open_workers = partial(process_workers, min(processes or usable_cores(), len(found.jobs)))
    task = partial(chunk_job, folder.absolute(), _for_any_directory(options), started_ns)
    with closing(run_batch(found.jobs, task, open_workers)) as running:
        outcomes = list(_with_progress(running, len(found.jobs)))
    write_file(folder / MANIFEST, manifest_text(outcomes))
    if as_json:
        terminal.emit([json_line({"output": str(folder), **_totals(outcomes, found)}), "\n"])
    else:
        _summarise(outcomes, found, f"in {folder}")
    _conclude(outcomes, options)


def print_chunks(arguments: Sequence[str], options: Options) -> None:
    """Print the chunks of every input as JSON Lines, one input after another."""
    found = _find(arguments, None)
    outcomes = [_print_job(job, options) for job in found.jobs]
    _summarise(outcomes, found, "printed")
    _conclude(outcomes, options)


def _print_job(job: Job, options: Options) -> Outcome:
    try:
        source = read_file(Path(job.path), options.max_input_bytes)._replace(name=job.source)
        run = container.chunking().stream(source, options)
        terminal.emit(run.lines())
    except ChunkfitError as error:
        return failure(job, error)
    return success(job, run.index(), unchanged=False)


def _find(arguments: Sequence[str], folder: Path | None) -> Found:
    found = find_jobs([Path(argument) for argument in arguments], folder, SUFFIXES)
    if not found.jobs:
        raise InputError(
            f"{', '.join(arguments)}: no file to chunk, and {found.unsupported:,} of other types. "
            "Name a file to have it read whatever its extension."
        )
    return found


def _for_any_directory(options: Options) -> Options:
    """A worker on a cluster has a current folder of its own."""

    def located(spec: TokenizerSpec | None) -> TokenizerSpec | None:
        return os.path.realpath(spec) if isinstance(spec, str) and is_file_name(spec) else spec

    ceilings = tuple((located(spec), maximum) for spec, maximum in options.max_tokens)
    return evolve(options, tokenizer=located(options.tokenizer), max_tokens=ceilings)


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    if terminal.is_quiet() or not sys.stderr.isatty():
        yield from outcomes
        return
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(outcomes, "Chunking", total, console=console, transient=True)


def _totals(outcomes: Sequence[Outcome], found: Found) -> dict[str, int]:
    statuses = Counter(outcome.status for outcome in outcomes)
    kinds = Counter(outcome.kind for outcome in outcomes)
    return {
        **{status: statuses[status] for status in ("ok", "unchanged", "failed")},
        "unsupported": found.unsupported,
        "transcripts": kinds["transcript"],
        "documents": kinds["document"],
        "total_chunks": sum(outcome.chunks for outcome in outcomes),
        "whole_tables": sum(outcome.whole_tables for outcome in outcomes),
    }


def _summarise(outcomes: Sequence[Outcome], found: Found, destination: str) -> None:
    totals = _totals(outcomes, found)
    statuses = ", ".join(f"{totals[status]:,} {status}" for status in ("ok", "unchanged", "failed"))
    terminal.say(
        f"{counted(len(outcomes), 'file')}: {statuses}",
        f"{counted(totals['total_chunks'], 'chunk')} {destination}, from "
        f"{counted(totals['transcripts'], 'transcript')} and "
        f"{counted(totals['documents'], 'document')}",
    )
    if totals["whole_tables"]:
        terminal.say(f"  {counted(totals['whole_tables'], 'table')} kept whole, over the target")
    if found.unsupported:
        terminal.say(f"  skipped {counted(found.unsupported, 'file')} of an unsupported type")


def _conclude(outcomes: Sequence[Outcome], options: Options) -> None:
    if options.profile is None and {"transcript", "document"} <= {o.kind for o in outcomes}:
        terminal.warn(
            "transcripts were cut under the claude-code profile, and documents under rag. "
            "Use --profile to treat them alike."
        )
    if warned := sum(1 for outcome in outcomes if outcome.warnings):
        terminal.warn(f"the index has warnings for {counted(warned, 'file')}.")
    if guessed := sum(1 for outcome in outcomes if outcome.guessed_encoding):
        terminal.warn(
            f"a legacy encoding was guessed for {counted(guessed, 'file')}. Each index names it."
        )
    errors = sorted(outcome.error for outcome in outcomes if outcome.error)
    for error in errors[:_SHOWN_FAILURES]:
        terminal.error(error)
    if len(errors) > _SHOWN_FAILURES:
        terminal.error(f"{len(errors) - _SHOWN_FAILURES:,} more files failed.")
    if errors:
        click.get_current_context().exit(FAILED)
