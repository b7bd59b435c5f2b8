"""`chunkfit chunk`: its flags, and which kind of run they ask for."""

import logging
from pathlib import Path
from typing import Any

import click

from . import flags
from .flags import STDIO
from .option_flags import ChunkingCommand


@click.command(cls=ChunkingCommand, short_help="Cut files, folders or stdin into chunks that fit.")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=flags.PATH)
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
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON, on stdout.")
@flags.quiet_flag
def chunk(
    inputs: tuple[str, ...],
    output_dir: str | None,
    jobs: int | None,
    scheduler: str | None,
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
    is_batch = len(inputs) > 1 or (inputs[0] != STDIO and Path(inputs[0]).is_dir())
    if output_dir is None and (is_batch or inputs[0] == STDIO):
        raise click.UsageError("a folder, stdin or several inputs need -o DIR, or -o - to print.")
    if is_batch and STDIO in inputs:
        raise click.UsageError("stdin (-) must be the only input.")
    if output_dir == STDIO and (as_json or scheduler):
        raise click.UsageError("-o - prints the chunks, so it goes with no --json or --scheduler.")
    if scheduler and jobs:
        raise click.UsageError("give --jobs or --scheduler, not both.")

    from ...application.settings.options import Options
    from . import chunk_one

    options = Options(**keywords)
    chunk_one.check(options)
    if options.log_previews:
        logging.getLogger("chunkfit").setLevel(logging.DEBUG)
    folder = Path(output_dir or f"{Path(inputs[0]).name}.chunks")
    if is_batch:
        from . import chunk_many

        if output_dir == STDIO:
            chunk_many.print_chunks(inputs, options)
        else:
            chunk_many.write(inputs, folder, options, jobs, scheduler, as_json)
    elif output_dir == STDIO:
        chunk_one.print_chunks(inputs[0], options)
    else:
        chunk_one.write(inputs[0], folder, options, as_json)
