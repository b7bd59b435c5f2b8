"""How an option is declared: once, with all that flags, keywords and the index derive from it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from ...domain.model.budget import whole_number
from ...domain.model.kind import Kind

TRANSCRIPTS: tuple[Kind, ...] = ("transcript",)
DOCUMENTS: tuple[Kind, ...] = ("document",)
_KEY = "chunkfit"


class Declaration(NamedTuple):
    """What is known about one option."""

    help: str
    """The text for the option's flag, and for `help()`."""
    value: str | None = None
    """What the flag takes, as help shows it: `N` for a whole number, `None` for a switch."""
    repeats: bool = False
    least: int = 1
    """The least value, if it takes a whole number."""
    applies_to: tuple[Kind, ...] = TRANSCRIPTS + DOCUMENTS
    affects_output: bool = True
    """Whether the index records it, so that a rerun which changes it is not "unchanged"."""
    in_plan: bool = False
    """Whether the index records it in a field of its own, as the profile resolved it."""
    has_flag: bool = True
    adds_to_chunks: bool = False
    """Whether it only puts more into chunks, and so means nothing to a search."""

    @property
    def metadata(self) -> dict[str, "Declaration"]:
        """The declaration as metadata for `attrs.field`.

        A field with a converter calls that itself, since type checkers see converters only there.
        """
        return {_KEY: self}


def option(default: Any, declaration: Declaration) -> Any:
    """The attrs field for an option."""
    return attrs.field(default=default, metadata=declaration.metadata)


def declarations(options: type[attrs.AttrsInstance]) -> Iterator[tuple[str, Any, Declaration]]:
    """Each option's name, default and declaration."""
    for field in attrs.fields(options):
        yield field.name, field.default, field.metadata[_KEY]


def check_numbers(options: attrs.AttrsInstance) -> None:
    """Raise `ArgumentError` if an option that takes a whole number has anything else."""
    for name, _, declared in declarations(type(options)):
        if declared.value == "N" and (value := getattr(options, name)) is not None:
            whole_number(value, name, declared.least)
