"""`chunkfit count`."""

import click

from ...domain.base.errors import InputError
from . import flags, terminal
from .failures import FAILED


@click.command(short_help="Count the tokens in files, as wc counts words.")
@flags.paths_argument("files", "FILE...")
@flags.tokenizer_flag("What to count in. Can be repeated.  [default: claude]", multiple=True)
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Exit 1 if a file has more.")
@click.option("--json", "as_json", is_flag=True, help="Print an object per file.")
@click.option("--request", is_flag=True, help="Each file is a request in JSON, for its own model.")
@flags.encoding_flag
@flags.input_limit_flag
@flags.quiet_flag
def count(
    files: tuple[str, ...],
    tokenizer: tuple[str, ...],
    limit: int | None,
    as_json: bool,
    request: bool,
    encoding: str | None,
    max_input_bytes: int,
) -> None:
    """Count the tokens in files or stdin (-), with a column for each tokenizer.

    \b
    Examples:
      chunkfit count out/chunks/* --limit 25000
      git diff | chunkfit count --tokenizer claude --tokenizer gpt-4o -
    """
    from ...application.inputs.sources import name_of
    from ...application.output.json_text import json_line
    from ...application.ports.read_options import ReadOptions
    from ...application.prompts.count import count_file
    from .lean_container import container
    from .stdin import origin_of

    adapters = container.adapters()
    options = ReadOptions(encoding=encoding, max_input_bytes=max_input_bytes)
    totals = dict.fromkeys(tokenizer or ("model" if request else "claude",), 0)
    for name in tokenizer:
        adapters.tokenizers(name)
    if len(totals) > 1 and not as_json:
        terminal.say(_row(totals, "", heads=True))
    has_failed = False
    for file in files:
        try:
            origin = origin_of(file, max_input_bytes)
            if request:
                from ...application.prompts.requests import count_request_file

                sizes = count_request_file(adapters, origin, tokenizer, options)
            else:
                sizes = count_file(adapters, origin, totals, options)
        except InputError as error:
            terminal.error(str(error))
            has_failed = True
            continue
        record, tokens = {"file": file, **sizes._asdict()}, sizes.tokens
        terminal.emit_lines(
            [
                json_line(record)
                if as_json
                else _row(dict(zip(totals, tokens.values(), strict=True)), file)
            ]
        )
        for column, (name, number) in zip(totals, tokens.items(), strict=True):
            totals[column] += number
            if limit is not None and number > limit:
                terminal.error(f"{name_of(origin)} has {number:,} {name} tokens, over {limit:,}.")
                has_failed = True
    if len(files) > 1 and not as_json:
        terminal.emit_lines([_row(totals, "total")])
    if has_failed:
        click.get_current_context().exit(FAILED)


def _row(tokens: dict[str, int], label: str, *, heads: bool = False) -> str:
    cells = (f"{name if heads else n:>{max(len(name), 8)}}" for name, n in tokens.items())
    return f"{' '.join(cells)} {label}".rstrip()
