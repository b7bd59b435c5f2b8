"""The port for the shapes in which providers take a request."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from ...domain.prompts.requests.conversation import Conversation, Edits


class ParsedRequest(Protocol):
    """A request, counted."""

    @property
    def conversation(self) -> "Conversation":
        """The request's messages, with their sizes."""

    def edited(self, edits: "Edits") -> dict[str, Any]:
        """Return a new request of the same shape, with `edits` made."""

    def position_of(self, message: int) -> int:
        """Return where a message of the conversation stands in the request's own list."""


ParseRequest = Callable[[Mapping[str, Any], Callable[[str], int]], ParsedRequest]
"""Takes a request and what counts its texts. Raises `ArgumentError` for what cannot be counted."""
