"""`chunkfit chunk`: its flags, and which kind of run they ask for."""

import logging
from pathlib import PurePath
from typing import Any

import click

from . import flags
from .flags import STDIO
from .option_flags import ChunkingCommand


@click.command(cls=ChunkingCommand, short_help="Cut files, folders or stdin into chunks that fit.")
@flags.paths_argument("inputs", "INPUT...")
@click.option(
    "-o",
    "--output-dir",
    type=flags.PATH,
    metavar="DIR",
    help="Where to write; - prints JSON Lines.  [default for one file: <file name>.chunks]",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes for many inputs.  [default: the usable cores]",
)
@click.option("--scheduler", metavar="tcp://HOST:PORT", help="Run many inputs on a Dask cluster.")
@flags.exclude_flag
@click.option("--prune", is_flag=True, help="Remove the output of earlier inputs that are gone.")
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="Stop a file that takes longer.  [default in a batch: 600, and more for a large file]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON, on stdout.")
@flags.quiet_flag
def chunk(
    inputs: tuple[str, ...],
    output_dir: str | None,
    jobs: int | None,
    scheduler: str | None,
    exclude: tuple[str, ...],
    prune: bool,
    timeout: float | None,
    as_json: bool,
    **keywords: Any,
) -> None:
    """Cut files, folders or stdin (-) into chunks that fit, and write an index of them.

    \b
    Examples:
      chunkfit chunk meeting.vtt -o out --layout markdown
      chunkfit chunk manual.pdf -o - --target-tokens 256 --contextualize
      chunkfit chunk archive/ -o out --profile claude-code --jobs 8
    """
    from ...application.chunking.chunk_files import ChunkFiles, Running
    from ...application.chunking.options import Options
    from .lean_container import container

    if len(inputs) > 1 and STDIO in inputs:
        raise click.UsageError("stdin (-) must be the only input.")
    if output_dir == STDIO and (as_json or scheduler or prune):
        raise click.UsageError(
            "-o - prints the chunks, so it takes no --json, --scheduler or --prune."
        )
    running = Running(jobs=jobs, scheduler=scheduler, timeout=timeout)
    options = Options.of(**keywords)
    stored = None if output_dir == STDIO else output_dir
    is_batch = inputs[0] != STDIO and ChunkFiles(container.adapters()).is_batch(inputs, stored)
    if output_dir is None and (is_batch or inputs[0] == STDIO):
        raise click.UsageError("a folder, stdin or several inputs need -o DIR, or -o - to print.")
    if options.cutting.log_previews:
        logging.getLogger("chunkfit").setLevel(logging.DEBUG)
    folder = output_dir or f"{PurePath(inputs[0]).name}.chunks"
    if is_batch:
        from .chunk_many import chunk_many

        chunk_many(inputs, folder, options, running, prune=prune, exclude=exclude, as_json=as_json)
    else:
        from .chunk_one import chunk_one

        chunk_one(inputs[0], folder, options, timeout, as_json=as_json)
