"""A request to a model, reduced to what decides how it is made to fit."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import frozen


class Role(StrEnum):
    """Whose words a message holds."""

    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"


class Content(NamedTuple):
    """A text or a picture in a user's message or a tool's result. It may be shortened."""

    tokens: int
    text: str | None
    """`None` for a picture, which stays whole or gives way to a note."""


@frozen
class Message:
    """One message. A provider's message with both results and the user's words is two."""

    role: Role
    fixed_tokens: int
    """The tokens that are kept whole or dropped whole: frame, calls, reasoning and replies."""
    contents: Sequence[Content] = ()
    calls: Sequence[str] = ()
    """The ids of the calls that it makes."""
    answers: Sequence[str] = ()
    """The ids of the calls that it holds results of."""
    has_reasoning: bool = False

    @property
    def tokens(self) -> int:
        """The message's size when nothing of it is shortened."""
        return self.fixed_tokens + sum(content.tokens for content in self.contents)


class Conversation(NamedTuple):
    """All that the model reads."""

    fixed_tokens: int
    """The tokens outside the messages: system text, tools and the schema of the reply."""
    messages: Sequence[Message]

    @property
    def tokens(self) -> int:
        """The size of the request."""
        return self.fixed_tokens + sum(message.tokens for message in self.messages)


class Edits(NamedTuple):
    """What to change in a request so that it fits."""

    dropped: set[int]
    """The indexes of the messages that go."""
    texts: Mapping[tuple[int, int], str]
    """What replaces a content, by the index of its message and its index there."""
