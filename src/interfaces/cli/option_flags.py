"""Flags made from the declared options. They load only for the command that runs."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from ...application.ports.declaration import Declaration


class _DeclaredFlags(click.Command):
    """A command whose own parameters are followed by a flag for each of some options."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._own: list[click.Parameter] = vars(self).pop("params")

    @cached_property
    def params(self) -> list[click.Parameter]:  # type: ignore[override]
        declared = (_flag(*option) for option in self._options() if option[2].has_flag)
        return [*self._own, *declared]

    def _options(self) -> Iterator[tuple[str, Any, "Declaration"]]:
        raise NotImplementedError


class ChunkingCommand(_DeclaredFlags):
    """A command with a flag for every option."""

    def _options(self) -> Iterator[tuple[str, Any, "Declaration"]]:
        from ...application.chunking.options import all_declarations

        return all_declarations()

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from .lean_container import container

        with formatter.section("Formats"):
            rows = container.readers().formats
            formatter.write_dl([(row.name, f"{row.summary} {row.suffixes}") for row in rows])


class ReadingCommand(_DeclaredFlags):
    """A command with flags for the options that say how a file is read."""

    def _options(self) -> Iterator[tuple[str, Any, "Declaration"]]:
        from ...application.ports.declaration import declarations
        from ...application.ports.read_options import ReadOptions

        return (option for option in declarations(ReadOptions) if not option[2].adds_to_chunks)


def _flag(name: str, default: Any, declared: "Declaration") -> click.Option:
    flag = f"--{name.replace('_', '-')}"
    if declared.value is None:
        both = f"{flag}/--no-{flag[2:]}" if default else flag
        return click.Option([both], is_flag=True, default=default, help=declared.help)
    return click.Option(
        [flag],
        type=int if declared.value == "N" else str,
        metavar=declared.value,
        multiple=declared.repeats,
        default=() if declared.repeats else default,
        help=declared.help,
        shell_complete=completer(name) if declared.value == "NAME" else None,
    )


def completer(option: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Completes the names that `option` takes. They are loaded only when a shell asks."""
    return partial(_complete, option)


def _complete(
    option: str, _context: click.Context, _flag: click.Parameter, typed: str
) -> list[str]:
    from ...application.chunking.profiles import PROFILES
    from ...application.output.layouts import LAYOUTS
    from .lean_container import container

    names: dict[str, Iterable[str]] = {
        "format": dict.fromkeys(row.name for row in container.readers().formats),
        "tokenizer": container.tokenizer_names(),
        "profile": PROFILES,
        "layout": LAYOUTS,
    }
    return [name for name in names.get(option, ()) if name.startswith(typed)]
