"""Every error that chunkfit raises on purpose. Messages never quote a user's text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

InputErrorCode = Literal[
    "missing",
    "damaged",
    "encrypted",
    "needs_ocr",
    "encoding",
    "unsupported",
    "too_large",
    "timeout",
]


class ChunkfitError(Exception):
    """Base of all chunkfit errors. The message gives the cause and, where there is one, the fix."""


class ArgumentError(ChunkfitError, ValueError):
    """An option or argument cannot be used."""


class UnusedOptionError(ArgumentError, TypeError):
    """An entry point was given a keyword that it does not use."""


class InputError(ChunkfitError):
    """An input is missing, unreadable, past a limit, or not what it claims to be.

    Readers word the message to follow a file's name, which `errors_about` puts in front.
    `code` is the kind of cause, for a program to act on.
    """

    def __init__(self, message: str, code: InputErrorCode = "damaged") -> None:
        super().__init__(message)
        self.code = code


class BlankInputError(InputError):
    """An input holds no text. A walk passes over such a file."""


class OutputError(ChunkfitError):
    """Output cannot be written, or a folder holds no output that can be read."""


class StorageError(ChunkfitError):
    """An object store cannot be reached, or refuses access."""


class TokenizerError(ChunkfitError):
    """A tokenizer could not be loaded or reached."""


class MissingExtraError(ChunkfitError, ImportError):
    """A feature needs a package that the default install leaves out."""

    @classmethod
    def of(cls, extra: str, feature: str) -> "MissingExtraError":
        """The error for `feature`, with the command that installs `extra`."""
        return cls(f"{feature} needs an extra: pip install 'chunkfit[{extra}]'")


@contextmanager
def errors_about(name: object) -> Iterator[None]:
    """Put an input's name in front of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name} {error}", error.code) from None


def unknown_name(
    kind: str, name: str, known: Iterable[str], also: Iterable[str] = ()
) -> ArgumentError:
    """The error for a name that is not among `known`, with the nearest one as a suggestion.

    The names in `also` may be suggested, but are too many to list.
    """
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(str(name).lower(), [*choices, *also], n=1)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from {', '.join(choices)}."
    return ArgumentError(f"unknown {kind} {name!r}. {advice}")


def require_text(text: object) -> str:
    """Return `text` if it is a string, or raise `ArgumentError`."""
    if not isinstance(text, str):
        raise ArgumentError(f"text must be a string, not {type(text).__name__}.")
    return text
