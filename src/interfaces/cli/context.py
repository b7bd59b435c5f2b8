"""The commands that fit material into a prompt: `truncate`, `shorten` and `assemble`."""

from typing import TYPE_CHECKING

import click

from ...domain.base.errors import errors_about
from ...domain.base.wording import counted
from . import flags, terminal

if TYPE_CHECKING:
    from ...domain.model.budget import Measure

_budget_flag = click.option(
    "--max-tokens", type=click.IntRange(min=0), metavar="N", required=True, help="The budget."
)
_tokenizer_flag = flags.tokenizer_flag(
    "What the budget counts in.", default="claude", show_default=True
)


@click.command(short_help="Print as much of a file as fits.")
@click.argument("file", type=flags.PATH)
@_budget_flag
@_tokenizer_flag
@flags.encoding_flag
@flags.input_limit_flag
@flags.quiet_flag
def truncate(
    file: str, max_tokens: int, tokenizer: str, encoding: str | None, max_input_bytes: int
) -> None:
    """Print as much of the start of a file or stdin (-) as fits, and not a line end more.

    \b
    Example:
      git log | chunkfit truncate - --max-tokens 2000
    """
    from ...domain.prompts import truncation

    measure = _measure(tokenizer)
    text = _text_of(file, encoding, max_input_bytes)
    kept = truncation.truncate(text, max_tokens, measure)
    terminal.emit_text(kept)
    if len(kept) < len(text):
        terminal.say(f"Kept {len(kept):,} of {counted(len(text), 'character')}.")


@click.command(short_help="Print the most telling part of a file or of stdin.")
@click.argument("file", type=flags.PATH, default=flags.STDIO)
@_budget_flag
@click.option("--query", metavar="WORDS", help="Keep the lines or records that match these first.")
@_tokenizer_flag
@flags.encoding_flag
@flags.input_limit_flag
@flags.quiet_flag
def shorten(
    file: str,
    max_tokens: int,
    query: str | None,
    tokenizer: str,
    encoding: str | None,
    max_input_bytes: int,
) -> None:
    """Print the start, the end and the errors of a file or of stdin. JSON stays valid JSON.

    \b
    Example:
      pytest | chunkfit shorten --max-tokens 800
    """
    from ...domain.prompts import shortening

    measure = _measure(tokenizer)
    text = _text_of(file, encoding, max_input_bytes)
    terminal.emit_text(shortening.shorten(text, max_tokens, measure, query))


@click.command(short_help="Print one prompt section built from ranked items.")
@click.argument("file", metavar="ITEMS.jsonl", type=flags.PATH)
@_budget_flag
@_tokenizer_flag
@click.option(
    "--weight", metavar="SOURCE=W", multiple=True, help="A source's weight. Can be repeated."
)
@click.option("--json", "as_json", is_flag=True, help="Print the text, and the lines of the items.")
@flags.encoding_flag
@flags.input_limit_flag
@flags.quiet_flag
def assemble(
    file: str,
    max_tokens: int,
    tokenizer: str,
    weight: tuple[str, ...],
    as_json: bool,
    encoding: str | None,
    max_input_bytes: int,
) -> None:
    """Print a Markdown section per source, best scores first, within the budget.

    \b
    Each line of ITEMS.jsonl, or of stdin (-), is an item:
      {"source": "code", "content": "...", "score": 0.9, "metadata": {"file_path": "a.py"}}

    \b
    Example:
      chunkfit assemble items.jsonl --max-tokens 4000 --weight docs=3
    """
    from ...application.output.json_text import json_line
    from ...application.prompts.items_file import parse_items
    from ...domain.prompts import assembly

    weights, measure = dict(map(_weight, weight)), _measure(tokenizer)
    text = _text_of(file, encoding, max_input_bytes)
    with errors_about(flags.STDIN_NAME if file == flags.STDIO else file):
        items = parse_items(text)
    result = assembly.assemble(items.values(), max_tokens, measure, weights)
    fates = {"included": result.included, "truncated": result.truncated, "dropped": result.dropped}
    if as_json:
        line_of = {id(item): line for line, item in items.items()}
        lines = {fate: [line_of[id(item)] for item in listed] for fate, listed in fates.items()}
        terminal.emit([json_line({"text": result.text, "tokens": result.tokens, **lines}), "\n"])
    else:
        terminal.emit_text(result.text)
        counts = ", ".join(f"{len(listed):,} {fate}" for fate, listed in fates.items())
        terminal.say(f"{result.tokens:,} of {max_tokens:,} {tokenizer} tokens; items: {counts}.")


def _measure(tokenizer: str) -> "Measure":
    from ...application.ports.measures import content_measure
    from .lean_container import container

    return content_measure(tokenizer, container.tokenizers())


def _text_of(file: str, encoding: str | None, max_input_bytes: int) -> str:
    from ...application.inputs.sources import text_at
    from ...application.ports.read_options import ReadOptions
    from .lean_container import container
    from .stdin import origin_of

    options = ReadOptions(encoding=encoding, max_input_bytes=max_input_bytes)
    return text_at(container.adapters(), origin_of(file, max_input_bytes), options)


def _weight(given: str) -> tuple[str, float]:
    source, _, number = given.rpartition("=")
    try:
        if source:
            return source, float(number)
    except ValueError:
        pass
    raise click.BadParameter(f"{given!r} is not SOURCE=NUMBER.", param_hint="--weight")
