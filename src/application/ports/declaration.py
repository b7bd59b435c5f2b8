"""How an option is declared: once, with all that the flags and the index derive from it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from ...domain.model.kind import Kind

TRANSCRIPTS: tuple[Kind, ...] = ("transcript",)
DOCUMENTS: tuple[Kind, ...] = ("document",)
_KEY = "chunkfit"


class Declaration(NamedTuple):
    """What is known about one option."""

    help: str | None
    """The text of its flag. `None` if only the library has it."""
    value: str | None = None
    """What the flag takes, as help shows it: `N` for a whole number, `None` for a switch."""
    repeats: bool = False
    least: int = 1
    """For a whole number."""
    applies_to: tuple[Kind, ...] = TRANSCRIPTS + DOCUMENTS
    affects_output: bool = True
    """If so, the index records it, and a rerun that changes it is not "unchanged"."""
    in_plan: bool = False
    """Whether the index records it in a field of its own, as the profile resolved it."""

    @property
    def metadata(self) -> dict[str, "Declaration"]:
        """For a field with a converter, which type checkers see only in `attrs.field` itself."""
        return {_KEY: self}


def option(default: Any, declaration: Declaration) -> Any:
    """The attrs field for an option."""
    return attrs.field(default=default, metadata=declaration.metadata)


def declarations(options: type[attrs.AttrsInstance]) -> Iterator[tuple[str, Any, Declaration]]:
    """Each option's name, default and declaration."""
    for field in attrs.fields(options):
        yield field.name, field.default, field.metadata[_KEY]
