"""The commands that fit material into a prompt: `truncate` and `assemble`."""

import click

from ...domain.base.wording import counted
from . import flags, terminal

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
    from .stdin import origin_of
    from .use_cases import container

    fit = container.fit_prompt()
    text = fit.text_of(origin_of(file, max_input_bytes), encoding, max_input_bytes)
    kept = fit.truncate(text, max_tokens, tokenizer)
    terminal.emit_text(kept)
    if len(kept) < len(text):
        terminal.say(f"Kept {len(kept):,} of {counted(len(text), 'character')}.")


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
    from .stdin import origin_of
    from .use_cases import container

    weights = dict(map(_weight, weight))
    fit = container.fit_prompt()
    items = fit.items_of(origin_of(file, max_input_bytes), encoding, max_input_bytes)
    result = fit.assemble(items.values(), max_tokens, weights, tokenizer)
    fates = {"included": result.included, "truncated": result.truncated, "dropped": result.dropped}
    if as_json:
        line_of = {id(item): line for line, item in items.items()}
        lines = {fate: [line_of[id(item)] for item in listed] for fate, listed in fates.items()}
        terminal.emit([json_line({"text": result.text, "tokens": result.tokens, **lines}), "\n"])
    else:
        terminal.emit_text(result.text)
        counts = ", ".join(f"{len(listed):,} {fate}" for fate, listed in fates.items())
        terminal.say(f"{result.tokens:,} of {max_tokens:,} {tokenizer} tokens; items: {counts}.")


def _weight(given: str) -> tuple[str, float]:
    source, _, number = given.rpartition("=")
    try:
        if source:
            return source, float(number)
    except ValueError:
        pass
    raise click.BadParameter(f"{given!r} is not SOURCE=NUMBER.", param_hint="--weight")
