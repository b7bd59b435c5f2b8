"""OpenAI's Chat Completions."""

from collections.abc import Iterator
from typing import Any

from ...domain.prompts.requests.conversation import Role
from .builder import Placed, RequestBuilder, uncountable
from .framing import Tool

ROLES = {
    "system": Role.SYSTEM,
    "developer": Role.SYSTEM,
    "user": Role.USER,
    "assistant": Role.ASSISTANT,
}
_ROLES = ROLES | {"tool": Role.TOOL, "function": Role.TOOL}


def read(request: dict[str, Any], builder: RequestBuilder) -> None:
    """Add all of `request` to `builder`."""
    framing = builder.framing
    if "web_search_options" in request:
        raise uncountable("what a web search adds", "Count without it, and leave room.")
    definitions = [tool[tool["type"]] for tool in request.get("tools", ())]
    tools = list(map(function_tool, [*definitions, *request.get("functions", ())]))
    builder.fixed_tokens += framing.tools(tools, is_forced(request.get("tool_choice")))
    reply = request.get("response_format", {})
    builder.fixed_tokens += framing.reply_schema(reply.get("json_schema", reply))
    for position, message in enumerate(request["messages"]):
        _read_message(position, message, builder)


def function_tool(definition: dict[str, Any]) -> Tool:
    """Return the tool that a function's or a custom tool's definition describes."""
    schema = definition.get("parameters") or definition.get("format") or {}
    return Tool(definition["name"], definition.get("description", ""), schema)


def is_forced(choice: object) -> bool:
    """Whether `tool_choice` makes the model call a tool."""
    return choice not in (None, "auto", "none")


def _read_message(position: int, message: dict[str, Any], builder: RequestBuilder) -> None:
    framing, role = builder.framing, _ROLES[message["role"]]
    if "audio" in message:
        raise uncountable("an earlier reply in audio", "Pass its transcript as the content.")
    calls = {call["id"]: call[call["type"]] for call in message.get("tool_calls", ())}
    if "function_call" in message:
        calls[message["function_call"]["name"]] = message["function_call"]
    tokens = framing.result if role is Role.TOOL else framing.message
    tokens += sum(
        framing.call(c["name"], c.get("arguments", c.get("input", ""))) for c in calls.values()
    )
    # Other providers of this shape return their reasoning under one of the last two.
    beside = ("name", "refusal", "reasoning", "reasoning_content")
    tokens += sum(framing.text(message[key]) + 1 for key in beside if key in message)
    answers = [message.get("tool_call_id") or message["name"]] if role is Role.TOOL else []
    contents = list(_contents(message.get("content", ""), builder))
    builder.add(position, role, tokens, contents, calls=list(calls), answers=answers)


def _contents(content: str | list[dict[str, Any]], builder: RequestBuilder) -> Iterator[Placed]:
    if isinstance(content, str):
        yield builder.text(content, "content")
        return
    for index, part in enumerate(content):
        kind = part["type"]
        if kind in ("text", "refusal"):
            yield builder.text(part[kind], "content", index, kind)
        elif kind == "image_url":
            image = part[kind] if isinstance(part[kind], dict) else {"url": part[kind]}
            yield builder.picture(
                image["url"], image.get("detail"), part, ("content", index), "text"
            )
        else:
            raise uncountable(f"a part of type {kind[:40]!r}", "Pass its text as a text part.")
