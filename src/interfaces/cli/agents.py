"""The commands that agents run: `mcp` and `hook`."""

import click

from ...domain.base.limits import RESULT_TOKENS
from . import flags


@click.command(short_help="Serve outline, read, search and count to an agent.")
@click.argument("roots", metavar="[ROOT]...", nargs=-1, type=flags.PATH)
@click.option(
    "--max-tokens",
    type=click.IntRange(min=1_000),
    metavar="N",
    default=RESULT_TOKENS,
    show_default=True,
    help="No result has more Claude tokens.",
)
@click.option("--no-cache", is_flag=True, help="Read every file anew, and write nothing.")
def mcp(roots: tuple[str, ...], max_tokens: int, no_cache: bool) -> None:
    """Serve the Model Context Protocol on stdio. It reads only under each ROOT.

    With no ROOT, it reads under the current folder and the roots that the client names.

    \b
    Example:
      claude mcp add chunkfit -- chunkfit mcp ~/meetings
    """
    from ..mcp.server import serve

    serve(roots, max_tokens, cache=not no_cache)


@click.command(
    short_help="Answer an agent's hook before it reads a file.",
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)
@click.option("--instead", is_flag=True, help="Refuse that read, with the outline as the reason.")
def hook(instead: bool) -> None:
    """Add an outline when Claude Code is about to Read a file that is too large to show whole.

    It takes a PreToolUse call as JSON on stdin, and always exits 0.

    \b
    Example:
      echo '{"tool_name": "Read", "tool_input": {"file_path": "a.vtt"}}' | chunkfit hook
    """
    from .hook import answer_hook

    answer_hook(instead=instead)
