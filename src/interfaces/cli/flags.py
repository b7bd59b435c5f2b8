"""Flags that several commands share."""

import os
from collections.abc import Callable
from glob import glob
from typing import Any

import click

from ...domain.base.limits import MAX_INPUT_BYTES
from .option_flags import completer
from .terminal import QUIET

STDIO = "-"
STDIN_NAME = "stdin"
PATH = click.Path(readable=False, allow_dash=True)


def _expanded(
    _context: click.Context, _flag: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    """Expand the globs in `paths` on Windows, whose shells leave that to the program."""
    if os.name != "nt":
        return paths
    return tuple(match for path in paths for match in sorted(glob(path)) or [path])  # noqa: PTH207


def paths_argument(name: str, metavar: str) -> "Flag":
    """Return a click argument that takes one or more files or folders."""
    return click.argument(
        name, metavar=metavar, nargs=-1, required=True, type=PATH, callback=_expanded
    )


Flag = Callable[[Callable[..., None]], Callable[..., None]]


def tokenizer_flag(help: str, **settings: Any) -> Flag:
    """`--tokenizer`, which means something of its own to each command."""
    return click.option(
        "--tokenizer", metavar="NAME", shell_complete=completer("tokenizer"), help=help, **settings
    )


def _remember_quiet(context: click.Context, _parameter: click.Parameter, given: bool) -> None:
    if given:
        context.meta[QUIET] = True


quiet_flag = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=_remember_quiet,
    help="Print no summary, progress or warning.",
)
exclude_flag = click.option(
    "--exclude",
    metavar="PATTERN",
    multiple=True,
    help="In a folder, pass over what matches, as in .gitignore. Can be repeated.",
)
encoding_flag = click.option(
    "--encoding", metavar="NAME", help="The input's encoding, if it should not be detected."
)
input_limit_flag = click.option(
    "--max-input-bytes",
    type=click.IntRange(min=1),
    metavar="N",
    default=MAX_INPUT_BYTES,
    help=f"Refuse a larger input.  [default: {MAX_INPUT_BYTES:,}]",
)
ceilings_flag = click.option(
    "--max-tokens",
    metavar="[NAME=]N",
    multiple=True,
    help="A ceiling in that tokenizer, or else in the target's. Can be repeated.",
)
