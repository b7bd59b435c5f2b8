"""The commands that read a folder of output: `verify`, `find` and `report`."""

from pathlib import Path

import click

from ..plurals import counted
from . import flags, terminal
from .failures import FAILED

_folder_argument = click.argument(
    "folder", metavar="DIR", type=click.Path(readable=False, path_type=Path)
)


@click.command(short_help="Recount a folder of chunks, and check that nothing is missing.")
@_folder_argument
@click.option("--source", type=flags.PATH, metavar="FILE", help="Check against the input too.")
@flags.ceilings_flag
@flags.tokenizer_flag("The path of a tokenizer.json that the index names.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@flags.input_limit_flag
@flags.quiet_flag
def verify(
    folder: Path,
    source: str | None,
    max_tokens: tuple[str, ...],
    tokenizer: str | None,
    as_json: bool,
    max_input_bytes: int,
) -> None:
    """Recount every chunk against the index's budget, and check hashes, ranges and links.

    \b
    Examples:
      chunkfit verify out --source meeting.vtt
      chunkfit verify out --max-tokens anthropic:claude-opus-4-5=25000
    """
    from ...application.output.json_text import json_line
    from ..api import files

    problems = files.verify(
        folder, source, max_tokens=max_tokens, tokenizer=tokenizer, max_input_bytes=max_input_bytes
    )
    if as_json:
        result = {"ok": not problems, "problems": [problem._asdict() for problem in problems]}
        terminal.emit_lines([json_line(result)])
    else:
        for problem in problems:
            terminal.error(str(problem))
    if problems:
        terminal.say(f"{folder} has {counted(len(problems), 'problem')}.")
        click.get_current_context().exit(FAILED)
    complete = f", and nothing of {source} is missing" if source else ""
    terminal.say(f"{folder} is sound: every chunk fits and matches the index{complete}.")


@click.command(short_help="Name the chunks that hold a moment, a speaker, a page or some text.")
@_folder_argument
@click.option("--at", metavar="TIME", help="A moment, such as 1:02:03, 62:03 or seconds.")
@click.option("--speaker", metavar="NAME", help="A speaker's name, or a word of it.")
@click.option("--page", type=click.IntRange(min=1), metavar="N", help="A page, from 1.")
@click.option("--text", metavar="TEXT", help="A phrase. Case and spacing do not matter.")
@flags.quiet_flag
def find(
    folder: Path, at: str | None, speaker: str | None, page: int | None, text: str | None
) -> None:
    """Print the chunks that match all that is given, one a line. Exit 1 if none does.

    \b
    Examples:
      chunkfit find out --at 1:02:03
      chunkfit find out --speaker Ana --text budget
    """
    from ...application.use_cases.finding import Query, find_chunks
    from ...domain.transcripts.clock import parse_clock
    from ..container import container

    at_ms = None if at is None else parse_clock(at)
    query = Query(at_ms=at_ms, speaker=speaker, page=page, text=text)
    locations = find_chunks(folder, query, files=container.files())
    terminal.emit_lines(str(folder / location) for location in locations)
    if not locations:
        terminal.say("No chunk matches.")
        click.get_current_context().exit(FAILED)


@click.command(short_help="Write a page that shows whether the cuts are good.")
@_folder_argument
@click.option("-o", "--output", type=flags.PATH, metavar="FILE", help="[default: DIR/report.html]")
@click.option("--force", is_flag=True, help="Replace a file that is no report of ours.")
@flags.quiet_flag
def report(folder: Path, output: str | None, force: bool) -> None:
    """Write one self-contained HTML page on a folder of chunks.

    \b
    Example:
      chunkfit report out -o cuts.html
    """
    from ...application.output.names import REPORT
    from ...application.output.stored import StoredOutput
    from ...infrastructure.storage.folder_writer import write_file
    from ...infrastructure.storage.ownership import refuse_if_foreign
    from ..container import container
    from ..report import render_report

    page = render_report(StoredOutput(folder, container.files()))
    if output == flags.STDIO:
        terminal.emit([page])
        return
    path = Path(output or folder / REPORT)
    if output is None:
        refuse_if_foreign(path, force=force)
        write_file(path, [page])
    elif force or _may_take_page(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page.encode())
    else:
        raise click.UsageError(f"{path} exists and is no HTML file. Name another, or use --force.")
    terminal.say(f"Wrote {path}")


def _may_take_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm") or not (path.is_file() and path.stat().st_size)
