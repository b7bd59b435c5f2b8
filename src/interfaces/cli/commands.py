"""The commands. Each imports its work only when it runs, so help is quick."""

import click

from ...domain.base.version import VERSION
from .agents import hook, mcp
from .chunk import chunk
from .context import assemble, shorten, truncate
from .count import count
from .excerpts import cache, outline, read, search
from .explain import explain
from .failures import Program
from .flags import quiet_flag
from .stored import find, report, verify


@click.group(
    cls=Program,
    commands=[
        *(chunk, verify, count, explain, find, truncate, shorten, assemble, report),
        *(outline, read, search, cache, mcp, hook),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="chunkfit", message="%(prog)s %(version)s")
@quiet_flag
def program() -> None:
    """Cut transcripts and documents into chunks that fit a model's limits.

    \b
    Examples:
      chunkfit chunk meeting.vtt -o out
      chunkfit verify out --source meeting.vtt
      chunkfit search "who pays for the bridge" meetings/
      chunkfit read meeting.vtt --from 1:00:00 --to 1:05:00
      chunkfit count notes.md

    \b
    Shell completion (or zsh_source, fish_source):
      eval "$(_CHUNKFIT_COMPLETE=bash_source chunkfit)"
    """
