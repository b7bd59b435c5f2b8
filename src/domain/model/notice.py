"""What a reader skipped or repaired."""

from collections.abc import Callable, Sequence

from attrs import field, frozen


@frozen
class Notice:
    """One warning about an input. The message never quotes the input."""

    message: str
    line: int | None = None
    _is_loss: bool | Callable[[], bool] = field(
        default=False, eq=lambda known: known is True, repr=False
    )
    """A function, where finding out is costly: only `verify --source` asks."""
    pages: Sequence[int] = field(default=(), hash=False)
    """The pages that it concerns, from 1."""
    shown_by: str = ""
    """A pattern for the characters that it concerns, wherever they are."""

    @property
    def is_loss(self) -> bool:
        """Whether text of the file is missing from what was read. `verify --source` fails on it."""
        return self._is_loss if isinstance(self._is_loss, bool) else self._is_loss()

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"
