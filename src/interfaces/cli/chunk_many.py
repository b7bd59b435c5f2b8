"""`chunkfit chunk` on folders and several inputs: what it says about the batch."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import click

from ...application.chunking.chunk_files import Batch, ChunkFiles, Running
from ...application.chunking.options import Options
from ...application.output.json_text import json_line
from ...application.ports import Obstacle
from ...domain.base.wording import counted
from . import terminal
from .failures import FAILED, WRONG_USAGE
from .flags import STDIO
from .lean_container import container

_MOST_SHOWN = 20
_STATUSES = ("ok", "unchanged", "failed")


def chunk_many(
    inputs: Sequence[str],
    folder: str,
    options: Options,
    running: Running,
    *,
    prune: bool,
    exclude: Sequence[str],
    as_json: bool,
) -> None:
    """Chunk every input into a folder of its own, or print all their chunks."""
    chunk_files = ChunkFiles(container.adapters())
    if folder == STDIO:
        batch = chunk_files.printing(inputs, options, running, terminal.emit, exclude)
    else:
        progress = partial(terminal.tracked, "Chunking")
        batch = chunk_files(
            inputs, folder, options, running, prune=prune, exclude=exclude, progress=progress
        )
    if as_json:
        terminal.emit([json_line({"output": folder, **_totals(batch)}), "\n"])
    else:
        _summarise(batch, "printed" if folder == STDIO else f"in {folder}", prune)
    _conclude(batch, options)


def _totals(batch: Batch) -> dict[str, int]:
    manifest, outcomes = batch
    statuses = Counter(entry.status for entry in manifest.files)
    kinds = Counter(outcome.kind for outcome in outcomes)
    return {
        **{status: statuses[status] for status in _STATUSES},
        "unsupported": len(_unsupported(batch)),
        "removed": len(manifest.removed),
        "transcripts": kinds["transcript"],
        "documents": kinds["document"],
        "total_chunks": sum(outcome.chunks for outcome in outcomes),
        "whole_tables": sum(outcome.whole_tables for outcome in outcomes),
    }


def _unsupported(batch: Batch) -> list[str]:
    reasons = (Obstacle.BINARY, Obstacle.PICTURE, Obstacle.SPECIAL)
    return [entry.source for entry in batch.manifest.skipped if entry.reason in reasons]


def _summarise(batch: Batch, destination: str, prune: bool) -> None:
    totals = _totals(batch)
    statuses = ", ".join(f"{totals[status]:,} {status}" for status in _STATUSES)
    terminal.say(
        f"{counted(len(batch.manifest.files), 'file')}: {statuses}",
        f"{counted(totals['total_chunks'], 'chunk')} {destination}, from "
        f"{counted(totals['transcripts'], 'transcript')} and "
        f"{counted(totals['documents'], 'document')}",
    )
    if totals["whole_tables"]:
        terminal.say(f"  {counted(totals['whole_tables'], 'table')} kept whole, over the target")
    if names := _unsupported(batch):
        terminal.say(
            f"  skipped {counted(len(names), 'file')} of an unsupported type: {_some(names)}"
        )
    for reason in (Obstacle.CREDENTIALS, Obstacle.OUTSIDE):
        if names := [entry.source for entry in batch.manifest.skipped if entry.reason == reason]:
            terminal.say(f"  skipped {counted(len(names), 'file')}, as {reason}: {_some(names)}")
    if kept := [entry.source for entry in batch.manifest.skipped if entry.still_loads]:
        terminal.say(f"  kept the earlier chunks of {counted(len(kept), 'file')}: {_some(kept)}")
    if pictures := sum(entry.reason == Obstacle.PICTURE for entry in batch.manifest.skipped):
        terminal.say(f"  --ocr would read {counted(pictures, 'picture')} among them")
    if totals["removed"]:
        fate = "its output was removed" if prune else "--prune removes the output"
        terminal.say(f"  {counted(totals['removed'], 'earlier input')} gone: {fate}")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (", ..." if len(names) > 3 else "")


def _conclude(batch: Batch, options: Options) -> None:
    manifest, outcomes = batch
    if options.limits.profile is None and {"transcript", "document"} <= {o.kind for o in outcomes}:
        terminal.warn(
            "transcripts were cut under the claude-code profile, and documents under rag. "
            "Use --profile to treat them alike."
        )
    in_order = sorted(outcomes, key=lambda outcome: outcome.path)
    warnings = [
        f"{outcome.path}: {warning}" for outcome in in_order for warning in outcome.warnings
    ]
    _show_some(terminal.warn, warnings, "more warnings are in the indexes.")
    errors = [entry.error for entry in manifest.files if entry.error]
    _show_some(terminal.error, errors, "more files failed.")
    if errors:
        is_usage = any(outcome.is_wrong_usage for outcome in outcomes)
        click.get_current_context().exit(WRONG_USAGE if is_usage else FAILED)


def _show_some(show: Callable[[str], None], lines: list[str], rest: str) -> None:
    for line in lines[:_MOST_SHOWN]:
        show(line)
    if len(lines) > _MOST_SHOWN:
        show(f"{len(lines) - _MOST_SHOWN:,} {rest}")
