"""The errors that several readers share. Each is worded to follow a file's name."""

from ...domain.base.errors import InputError

MOST_LEVELS = 1024
AS_TEXT = "Give --format text to cut it as plain text."
EMPTY = "is empty: it has no bytes. Save it or download it again."


class LimitError(InputError):
    """An input unpacks to too much. It ends the reading of the outermost file too."""


def too_deep(advice: str) -> InputError:
    """Return the error for nesting past the limit."""
    return InputError(
        f"nests deeper than the limit of {MOST_LEVELS:,} levels. {advice}", "too_large"
    )


def encrypted() -> InputError:
    """Return the error for a file that needs a password."""
    return InputError("is encrypted. Save a copy without the password.", "encrypted")


def damaged(kind: str) -> InputError:
    """Return the error for a file that its own program would have to repair."""
    return InputError(f"is a damaged {kind} file. Open it and save it again, or download it again.")
