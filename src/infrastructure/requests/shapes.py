"""Tells which shape a request has."""

from collections.abc import Callable, Mapping
from typing import Any

from ...domain.base.errors import ArgumentError
from . import anthropic_messages, openai_chat, openai_responses
from .builder import RequestBuilder, as_plain
from .framing import Shape, framing_for

_READERS = {
    "chat": openai_chat.read,
    "responses": openai_responses.read,
    "messages": anthropic_messages.read,
}
_ANTHROPIC_BLOCKS = {
    "tool_use",
    "tool_result",
    "thinking",
    "redacted_thinking",
    "image",
    "document",
}


def parsed(given: Mapping[str, Any], count: Callable[[str], int]) -> RequestBuilder:
    """Return `given` with its parts counted, or raise `ArgumentError`."""
    try:
        request = as_plain(given)
        if ("messages" in request) == ("input" in request):
            raise ArgumentError("a request has either messages or, for OpenAI's Responses, input.")
        shape = _shape_of(request)
        framing = framing_for(str(request.get("model", "")), count, shape)
        builder = RequestBuilder(
            given, request, "input" if shape == "responses" else "messages", framing
        )
        _READERS[shape](request, builder)
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        lacking = f": something lacks {error}" if isinstance(error, KeyError) else ""
        raise ArgumentError(
            f"this is no request for OpenAI's or Anthropic's API{lacking}. Check its messages."
        ) from None
    return builder


def _shape_of(request: dict[str, Any]) -> Shape:
    if "input" in request:
        return "responses"
    return "messages" if _is_anthropics(request) else "chat"


def _is_anthropics(request: dict[str, Any]) -> bool:
    """Whether `request` has Anthropic's shape, by its keys and blocks, or else by its model.

    The model decides last, since Claude is also served in OpenAI's shape.
    """
    messages, tools = request["messages"], request.get("tools", ())
    blocks = {
        block["type"]
        for message in messages
        if isinstance(message.get("content"), list)
        for block in message["content"]
    }
    if "system" in request or blocks & _ANTHROPIC_BLOCKS or any("input_schema" in t for t in tools):
        return True
    has_openai_parts = (
        "image_url" in blocks
        or "response_format" in request
        or "functions" in request
        or any("function" in tool for tool in tools)
        or any("tool_calls" in m or m["role"] in ("tool", "developer") for m in messages)
    )
    return not has_openai_parts and "claude" in str(request.get("model", ""))
