"""The commands that read a folder of output: `verify`, `find` and `report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...domain.base.wording import counted
from . import flags, terminal
from .failures import FAILED

if TYPE_CHECKING:
    from ...application.inspection.checks.against_source import Findings

_folder_argument = click.argument("folder", metavar="DIR", type=flags.PATH)


@click.command(short_help="Recount a folder of chunks, and check that nothing is missing.")
@_folder_argument
@click.option("--source", type=flags.PATH, metavar="FILE", help="Check against the input too.")
@flags.ceilings_flag
@flags.tokenizer_flag(
    "The path of a tokenizer.json that the index names. Can be repeated.", multiple=True
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@flags.input_limit_flag
@flags.quiet_flag
def verify(
    folder: str,
    source: str | None,
    max_tokens: tuple[str, ...],
    tokenizer: tuple[str, ...],
    as_json: bool,
    max_input_bytes: int,
) -> None:
    """Recount every chunk against the index's budget, and check hashes, ranges and links.

    \b
    Examples:
      chunkfit verify out --source meeting.vtt
      chunkfit verify out --max-tokens anthropic:claude-opus-4-5=25000
    """
    from ...application.chunking.ceilings import token_ceilings
    from ...application.inspection.verify import Demands, Verify
    from ...application.output.json_text import json_line
    from .lean_container import container
    from .stdin import origin_of

    demands = Demands(
        max_tokens=token_ceilings(max_tokens), tokenizers=tokenizer, max_input_bytes=max_input_bytes
    )
    origin = None if source is None else origin_of(source, max_input_bytes)
    findings = Verify(container.adapters())(folder, origin, demands)
    problems = findings.problems
    if as_json:
        result = {
            "ok": not problems,
            "problems": [problem._asdict() for problem in problems],
            "warnings": [warning._asdict() for warning in findings.warnings],
            "unchecked": list(findings.unchecked) if source else [],
        }
        terminal.emit_lines([json_line(result)])
    else:
        for warning in findings.warnings:
            terminal.warn(str(warning))
        for problem in problems:
            terminal.error(str(problem))
    if problems:
        terminal.say(f"{folder} has {counted(len(problems), 'problem')}.")
        click.get_current_context().exit(FAILED)
    compared = _compared(findings, source) if source else ""
    terminal.say(f"{folder} is sound: every chunk fits and matches the index{compared}.")


def _compared(findings: "Findings", source: str) -> str:
    """Return the end of the verdict: how far the chunks were compared with `source`."""
    if findings.unchecked:
        return f". Not compared with {source}: {', '.join(findings.unchecked)}"
    if findings.warnings:
        return f". It holds what could be read of {source}; see the warnings"
    kinds = ", ".join(kind.replace("_", " ") for kind in findings.left_out)
    exception = f" but what was left out on purpose ({kinds})" if kinds else ""
    return f", and nothing of {source} is missing{exception}"


@click.command(short_help="Name the chunks that hold a moment, a speaker, a page or some text.")
@_folder_argument
@click.option("--at", metavar="TIME", help="A moment, such as 1:02:03, 62:03 or seconds.")
@click.option("--speaker", metavar="NAME", help="A speaker's name, or a word of it.")
@click.option("--page", type=click.IntRange(min=1), metavar="N", help="A page, from 1.")
@click.option("--text", metavar="TEXT", help="A phrase. Case, accents and hyphens do not matter.")
@flags.quiet_flag
def find(
    folder: str, at: str | None, speaker: str | None, page: int | None, text: str | None
) -> None:
    """Print the chunks that match all that is given, one a line. Exit 1 if none does.

    \b
    Examples:
      chunkfit find out --at 1:02:03
      chunkfit find out --speaker Ana --text budget
    """
    from ...application.inspection.find import ChunkFilter, find_chunks
    from ...domain.model.clock import parse_clock
    from .lean_container import container

    at_ms = None if at is None else parse_clock(at)
    query = ChunkFilter(at_ms=at_ms, speaker=speaker, page=page, text=text)
    locations = list(find_chunks(container.storage(), folder, query))
    terminal.emit_lines(locations)
    if not locations:
        terminal.say("No chunk matches.")
        click.get_current_context().exit(FAILED)


@click.command(short_help="Write a page that shows whether the cuts are good.")
@_folder_argument
@click.option("-o", "--output", type=flags.PATH, metavar="FILE", help="[default: DIR/report.html]")
@click.option("--force", is_flag=True, help="Replace a file that is no report of ours.")
@flags.quiet_flag
def report(folder: str, output: str | None, force: bool) -> None:
    """Write one self-contained HTML page on a folder of chunks.

    For a batch, each file gets a page too, and the batch's page links to them.

    \b
    Example:
      chunkfit report out -o cuts.html
    """
    from ...application.inspection.report import Report
    from ..report import render_report
    from .lean_container import container

    pages = Report(container.readers(), container.storage())
    if output == flags.STDIO:
        terminal.emit([pages.page(folder, render_report)])
    elif output and (Path(output).is_char_device() or Path(output).is_fifo()):
        Path(output).write_bytes(pages.page(folder, render_report).encode())
    else:
        location, linked, warnings = pages(folder, output, render_report, force=force)
        for warning in warnings:
            terminal.warn(warning)
        others = f", which links to {counted(linked, 'page')} in {folder}" if linked else ""
        terminal.say(f"Wrote {location}{others}")
