"""The commands that print from sources within a budget: `outline`, `read` and `search`."""

from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ...domain.base.wording import counted
from . import flags, terminal
from .failures import FAILED
from .option_flags import ReadingCommand

if TYPE_CHECKING:
    from ...application.search.request import Request
    from ...domain.search.model import Excerpts

_FAILURES_NAMED_IN_SEARCH = 3


def _all_of(*decorators: flags.Flag) -> flags.Flag:
    def apply(command: Callable[..., None]) -> Callable[..., None]:
        return reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)

    return apply


def _budget_flags(default: int) -> flags.Flag:
    return _all_of(
        click.option(
            "--max-tokens",
            type=int,
            metavar="N",
            default=default,
            show_default=True,
            help="The budget.",
        ),
        flags.tokenizer_flag("What the budget counts in.", default="claude", show_default=True),
        click.option(
            "--json", "as_json", is_flag=True, help="Print the text and its passages as JSON."
        ),
        click.option("--no-cache", is_flag=True, help="Read every file anew, and write nothing."),
        flags.quiet_flag,
    )


_filter_flags = _all_of(
    click.option("--from", "start", metavar="TIME", help="Such as 1:02:03, 62:03 or seconds."),
    click.option("--to", "end", metavar="TIME", help="The end of that range."),
    click.option("--speaker", metavar="NAME", help="A speaker's name, or a word of it."),
    click.option("--pages", metavar="A-B", help="Pages or slides, from 1."),
)
_cursor_flag = click.option("--cursor", metavar="C", help="Go on where the same command ended.")


@click.command(cls=ReadingCommand, short_help="Show what is in a file or folder, and its cost.")
@click.argument("path", type=flags.PATH)
@flags.exclude_flag
@_cursor_flag
@_budget_flags(2000)
def outline(path: str, cursor: str | None, **given: Any) -> None:
    """Show the speakers, sections or files in PATH, and the tokens that each part takes to read.

    \b
    Examples:
      chunkfit outline meeting.vtt
      chunkfit outline archive/ --max-tokens 4000
    """
    from ...application.search.outline import outline_source
    from .lean_container import container

    request = _request(**given)
    _show(outline_source(container.adapters(), path, request, cursor), request, "It holds nothing.")


@click.command(cls=ReadingCommand, short_help="Print a part of a file, within a budget.")
@click.argument("file", type=flags.PATH)
@click.argument("cited", metavar="[PLACE]", nargs=-1)
@_filter_flags
@click.option("--section", metavar="TITLE", help="A heading, a word of one, or 'Outer > Inner'.")
@click.option("--lines", metavar="A-B", help="Lines; or turns, in a transcript without times.")
@_cursor_flag
@_budget_flags(9000)
def read(file: str, cited: tuple[str, ...], cursor: str | None, **given: Any) -> None:
    """Print a time range, a speaker's turns, pages, a section or lines. PLACE is as in a citation.

    Without --max-tokens, it also stops short of 28,000 characters, which an agent's shell shows.

    \b
    Examples:
      chunkfit read meeting.vtt --from 1:00:00 --to 1:30:00 --speaker Ana
      chunkfit read manual.pdf --section Installation
      chunkfit read manual.pdf pages 3-4
      chunkfit read meeting.vtt lines 120-160    # as grep -n counts them
    """
    from attrs import evolve

    from ...application.search.read import read_source
    from ...domain.base.limits import SHELL_CHARACTERS
    from ...domain.model.budget import Limit, Measure
    from ...domain.search.places import parse_place
    from .lean_container import container

    where = {n: given.pop(n) for n in ("start", "end", "speaker", "pages", "section", "lines")}
    place = parse_place(**where, place=" ".join(cited) or None)
    request = _request(**given)
    if click.get_current_context().get_parameter_source("max_tokens") is ParameterSource.DEFAULT:
        request = evolve(request, ceilings=[Limit(Measure("characters", len), SHELL_CHARACTERS)])
    excerpts = read_source(container.adapters(), file, place, request, cursor)
    _show(excerpts, request, "Nothing is said or written there.")


@click.command(cls=ReadingCommand, short_help="Print the passages that answer a question best.")
@click.argument("query")
@flags.paths_argument("paths", "PATH...")
@click.option(
    "--also",
    metavar="WORDING",
    multiple=True,
    help="The same question in the words that the text would use. Two find much more.",
)
@click.option("--since", metavar="DATE", help="Only files from 2025, 2025-03 or 2025-03-19 on.")
@click.option("--until", metavar="DATE", help="Only files up to that date.")
@click.option(
    "--include",
    metavar="PATTERN",
    multiple=True,
    help="Only files that match, as in .gitignore. Can be repeated.",
)
@flags.exclude_flag
@click.option(
    "--per-file", type=int, metavar="N", help="At most N passages from a file. 1 lists the files."
)
@_filter_flags
@_budget_flags(2000)
def search(query: str, paths: tuple[str, ...], per_file: int | None, **given: Any) -> None:
    """Print the best passages in files or folders, each under a citation. Exit 1 if none matches.

    Case, accents, hyphens and word endings do not matter. "A quoted phrase" must match.

    \b
    Examples:
      chunkfit search "when does the ferry leave" handbook.pdf
      chunkfit search '"winter timetable" cost' archive/ --speaker Ana --since 2025
      chunkfit search "what will the deck cost" archive/ --also "price of the planks"
      chunkfit search "suspended the ferry" archive/ --include "2025*" --per-file 1
    """
    from attrs import evolve

    from ...application.search.search import Question, search_sources
    from ...domain.search.dates import parse_period
    from ...domain.search.places import parse_place
    from ...domain.search.query import wordings_of
    from .lean_container import container

    place = parse_place(**{name: given.pop(name) for name in ("start", "end", "speaker", "pages")})
    wordings = wordings_of(query, given.pop("also"))
    period = parse_period(given.pop("since"), given.pop("until"))
    question = Question(wordings, place, period, per_file)
    request = evolve(_request(**given), failures_named=_FAILURES_NAMED_IN_SEARCH)
    found = search_sources(container.adapters(), question, paths, request)
    _show(found, request, "Nothing matches.")


@click.command(short_help="Show or clear the cache of outline, read and search.")
@click.option("--clear", is_flag=True, help="Remove all that is in it.")
@flags.quiet_flag
def cache(clear: bool) -> None:
    """Print the folder in which the text of searched files is kept.

    \b
    Example:
      chunkfit cache --clear
    """
    from .lean_container import container

    kept = container.adapters().open_cache()
    terminal.emit_lines([kept.location])
    if clear:
        terminal.say(f"Removed {counted(kept.clear(), 'byte')}.")


def _request(
    max_tokens: int,
    tokenizer: str,
    no_cache: bool,
    as_json: bool,
    exclude: tuple[str, ...] = (),
    include: tuple[str, ...] = (),
    **reading: Any,
) -> "Request":
    from ...application.inputs.each_file import Watch
    from ...application.ports.read_options import ReadOptions
    from ...application.search.request import Request

    return Request(
        max_tokens=max_tokens,
        tokenizer=tokenizer,
        options=ReadOptions(**reading),
        cache=not no_cache,
        exclude=exclude,
        include=include,
        wrap=partial(_as_json, max_tokens) if as_json else None,
        watch=Watch(partial(terminal.tracked, "Reading")),
    )


def _as_json(max_tokens: int, excerpts: "Excerpts") -> str:
    """Return the result as a line of JSON. Warnings get about a sixth of the budget at most."""
    from attrs import asdict

    from ...application.output.json_text import json_line

    fields = asdict(excerpts)
    if sum(map(len, excerpts.warnings)) > max_tokens // 2:
        fields["warnings"] = [
            f"see standard error for {counted(len(excerpts.warnings), 'warning')}"
        ]
    return f"{json_line(fields)}\n"


def _show(excerpts: "Excerpts", request: "Request", if_empty: str) -> None:
    for warning in excerpts.warnings:
        terminal.warn(warning)
    if request.wrap:
        terminal.emit([request.wrap(excerpts)])
    elif excerpts.text:
        terminal.emit_text(excerpts.text)
    if not excerpts.text:
        terminal.say(if_empty)
        click.get_current_context().exit(FAILED)
