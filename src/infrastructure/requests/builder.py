"""Collects the messages of a request with the places of their parts, so that it can be edited."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from ...domain.base.errors import ArgumentError
from ...domain.prompts.requests.conversation import Content, Conversation, Edits, Message, Role
from .framing import Framing

Path = tuple[str | int, ...]
"""The keys that lead from a message to a value in it."""


class Placed(NamedTuple):
    """A content, where it is in its message, and what to put there for a new text."""

    content: Content
    path: Path
    value_for: Callable[[str], object] = str


class _Origin(NamedTuple):
    position: int
    paths: Sequence[Placed]
    blocks: Sequence[int]
    """The indexes of the blocks, if this is only a part of the message at `position`."""


def as_plain(value: Any) -> Any:
    """Return `value` as dicts and lists. The SDKs' objects, and what is unset, are gone."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, type) and hasattr(value, "model_json_schema"):
        return {"type": "json_schema", "schema": value.model_json_schema()}
    if hasattr(value, "model_dump"):
        value = value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(value, Mapping):
        return {key: as_plain(each) for key, each in value.items() if not _is_unset(each)}
    if isinstance(value, Iterator):
        raise ArgumentError("counting would use up an iterator in the request. Pass a list.")
    return [as_plain(each) for each in value] if isinstance(value, list | tuple) else value


def _is_unset(value: object) -> bool:
    return value is None or type(value).__name__ in ("NotGiven", "Omit")


def uncountable(what: str, advice: str) -> ArgumentError:
    """Return the error for a part of a request whose size cannot be known offline."""
    return ArgumentError(f"the size of {what} cannot be known offline. {advice}")


class RequestBuilder:
    """The `ParsedRequest` port. A shape's reader fills it."""

    def __init__(
        self, given: Mapping[str, Any], plain: dict[str, Any], key: str, framing: Framing
    ) -> None:
        self.framing = framing
        self.fixed_tokens = framing.request
        self._given, self._plain, self._key = given, plain, key
        self._messages: list[Message] = []
        self._origins: list[_Origin] = []

    def text(self, text: str, *path: str | int) -> Placed:
        """Return a text that stands at `path` in its message."""
        return Placed(Content(self.framing.text(text), text), path)

    def picture(
        self,
        data: str | None,
        detail: str | None,
        block: dict[str, Any],
        path: Path,
        text_type: str,
    ) -> Placed:
        """Return the picture in `block`. A text block of `text_type` may take its place."""
        marks: dict[str, object] = {
            key: block[key] for key in ("cache_control", "prompt_cache_breakpoint") if key in block
        }
        content = Content(self.framing.picture(data, detail), None)
        return Placed(content, path, lambda note: {"type": text_type, "text": note, **marks})

    def add(
        self,
        position: int,
        role: Role,
        tokens: int,
        contents: Sequence[Placed] = (),
        *,
        calls: Sequence[str] = (),
        answers: Sequence[str] = (),
        has_reasoning: bool = False,
        blocks: Sequence[int] = (),
    ) -> None:
        """Add a message, or those `blocks` of it: `contents`, and `tokens` more."""
        sized = [placed.content for placed in contents]
        self._messages.append(Message(role, tokens, sized, calls, answers, has_reasoning))
        self._origins.append(_Origin(position, contents, blocks))

    @property
    def conversation(self) -> Conversation:
        """The messages, with their sizes."""
        return Conversation(self.fixed_tokens, self._messages)

    def position_of(self, message: int) -> int:
        """Return where a message stands in the request's own list."""
        return self._origins[message].position

    def edited(self, edits: Edits) -> dict[str, Any]:
        """Return a new request. The messages that do not change are the caller's own objects."""
        given = self._given[self._key]
        if isinstance(given, str):
            return dict(self._given)
        changed: dict[int, Any] = {}

        def own_copy(position: int) -> Any:
            if position not in changed:
                changed[position] = deepcopy(self._plain[self._key][position])
            return changed[position]

        for (message, index), text in edits.texts.items():
            _, (*way, last), value_for = self._origins[message].paths[index]
            reduce(getitem, way, own_copy(self.position_of(message)))[last] = value_for(text)
        kept = {origin.position for n, origin in enumerate(self._origins) if n not in edits.dropped}
        for position, _, blocks in (self._origins[message] for message in edits.dropped):
            if position in kept:
                whole = own_copy(position)
                whole["content"] = [b for n, b in enumerate(whole["content"]) if n not in blocks]
        return {**self._given, self._key: [changed.get(n, given[n]) for n in sorted(kept)]}
