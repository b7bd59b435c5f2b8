"""What a reader skipped or repaired."""

from attrs import frozen


@frozen
class Notice:
    """One warning about an input. The message never quotes the input."""

    message: str
    line: int | None = None
    is_loss: bool = False
    """Whether text of the file is missing from what was read. `verify --source` fails on it."""

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"
