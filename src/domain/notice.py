"""What a reader skipped or repaired."""

from collections.abc import Sequence

from attrs import field, frozen


@frozen
class Notice:
    """One warning about an input. The message never quotes the input."""

    message: str
    line: int | None = None
    is_loss: bool = False
    """Whether text of the file is missing from what was read. `verify --source` fails on it."""
    pages: Sequence[int] = field(default=(), hash=False)
    """The pages that it concerns, from 1."""
    shown_by: str = ""
    """A pattern for the characters that it concerns, wherever they are."""

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"
