"""`chunkfit count`."""

from typing import TYPE_CHECKING

import click

from ...domain.errors import InputError, naming
from . import flags, terminal
from .failures import FAILED

if TYPE_CHECKING:
    from ...application.ports import Tokenizer


@click.command(short_help="Count the tokens in files, as wc counts words.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=flags.PATH)
@flags.tokenizer_flag("What to count in. Can be repeated.  [default: claude]", multiple=True)
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Exit 1 if a file has more.")
@click.option("--json", "as_json", is_flag=True, help="Print an object per file.")
@flags.encoding_flag
@flags.input_limit_flag
@flags.quiet_flag
def count(
    files: tuple[str, ...],
    tokenizer: tuple[str, ...],
    limit: int | None,
    as_json: bool,
    encoding: str | None,
    max_input_bytes: int,
) -> None:
    """Count the tokens in files or stdin (-), with a column for each tokenizer.

    \b
    Examples:
      chunkfit count out/chunks/* --limit 25000
      git diff | chunkfit count --tokenizer claude --tokenizer gpt-4o -
    """
    from ...application.output.json_text import json_line
    from ..container import container
    from .inputs import shown_name

    tokenizers = {name: container.tokenizers()(name) for name in tokenizer or ("claude",)}
    totals = dict.fromkeys(tokenizers, 0)
    if len(tokenizers) > 1 and not as_json:
        terminal.say(_row(totals, "", heads=True))
    has_failed = False
    for file in files:
        try:
            with naming(shown_name(file)):
                tokens, sizes = _measure(file, tokenizers, encoding, max_input_bytes)
        except InputError as error:
            terminal.error(str(error))
            has_failed = True
            continue
        record = {"file": file, "tokens": tokens, **sizes}
        terminal.emit_lines([json_line(record) if as_json else _row(tokens, file)])
        for name, number in tokens.items():
            totals[name] += number
            if limit is not None and number > limit:
                terminal.error(f"{shown_name(file)} has {number:,} {name} tokens, over {limit:,}.")
                has_failed = True
    if len(files) > 1 and not as_json:
        terminal.emit_lines([_row(totals, "total")])
    if has_failed:
        click.get_current_context().exit(FAILED)


def _measure(
    file: str, tokenizers: dict[str, "Tokenizer"], encoding: str | None, max_bytes: int
) -> tuple[dict[str, int], dict[str, int]]:
    from ...domain.budget import LINES
    from ...infrastructure.readers.decoding import decode
    from .inputs import read_argument

    data = read_argument(file, max_bytes).data
    text = decode(data, encoding).text
    tokens = {name: tokenizer.count(text) for name, tokenizer in tokenizers.items()}
    return tokens, {"bytes": len(data), "lines": LINES.count(text)}


def _row(tokens: dict[str, int], label: str, *, heads: bool = False) -> str:
    cells = (f"{name if heads else n:>{max(len(name), 8)}}" for name, n in tokens.items())
    return f"{' '.join(cells)} {label}".rstrip()
