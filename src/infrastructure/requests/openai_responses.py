"""OpenAI's Responses."""

from collections.abc import Iterator
from typing import Any

from ...domain.prompts.requests.conversation import Role
from .builder import Placed, RequestBuilder, uncountable
from .framing import Tool
from .openai_chat import ROLES, function_tool, is_forced

_ON_THE_SERVER = {
    "previous_response_id": "Pass the whole conversation as input.",
    "conversation": "Pass the whole conversation as input.",
    "prompt": "Pass the prompt's text as instructions.",
}
_FROM_THE_MODEL = ("_call", "program", "mcp_approval_request", "mcp_list_tools")
_FROM_A_TOOL = ("_output", "mcp_approval_response")
_FROM_THE_SYSTEM = (
    "compaction",
    "compaction_trigger",
    "configuration_update",
    "_reminder",
    "_deadline",
)


def read(request: dict[str, Any], builder: RequestBuilder) -> None:
    """Add all of `request` to `builder`."""
    framing = builder.framing
    for key, advice in _ON_THE_SERVER.items():
        if key in request:
            raise uncountable(f"what {key} stands for", advice)
    if "instructions" in request:
        builder.fixed_tokens += framing.message + framing.text(request["instructions"])
    builder.fixed_tokens += framing.tools(
        list(_tools(request.get("tools", ()))), is_forced(request.get("tool_choice"))
    )
    builder.fixed_tokens += framing.reply_schema(
        request.get("text_format") or request.get("text", {}).get("format", {})
    )
    items = request["input"]
    items = [{"role": "user", "content": items}] if isinstance(items, str) else items
    last_user = max((n for n, item in enumerate(items) if item.get("role") == "user"), default=-1)
    for position, item in enumerate(items):
        if item.get("type") == "reasoning":
            tokens = _reasoning(item, builder, is_read=position > last_user)
            builder.add(position, Role.ASSISTANT, tokens, has_reasoning=True)
        else:
            _read_item(position, item, builder)


def _tools(definitions: list[dict[str, Any]]) -> Iterator[Tool]:
    for definition in definitions:
        kind = definition["type"]
        if kind not in ("function", "custom", "namespace", "tool_search"):
            raise uncountable(f"the tool {kind[:40]!r}", "Count without it, and leave room.")
        yield function_tool({"name": kind, **definition})
        yield from _tools(definition.get("tools", ()))


def _reasoning(item: dict[str, Any], builder: RequestBuilder, *, is_read: bool) -> int:
    shown = "".join(part["text"] for key in ("summary", "content") for part in item.get(key, ()))
    encrypted = item.get("encrypted_content", "")
    if is_read and not (shown or encrypted):
        advice = 'Ask for it with include=["reasoning.encrypted_content"].'
        raise uncountable("reasoning that is kept on the server", advice)
    return builder.framing.reasoning(shown, encrypted)


def _read_item(position: int, item: dict[str, Any], builder: RequestBuilder) -> None:
    framing, kind = (
        builder.framing,
        item.get("type", "message" if "role" in item else "item_reference"),
    )
    ids = [item[key] for key in ("call_id", "approval_request_id") if key in item]
    if kind == "message":
        builder.add(
            position,
            ROLES[item["role"]],
            framing.message,
            list(_contents(item, "content", builder)),
        )
    elif kind == "additional_tools":
        builder.add(position, Role.SYSTEM, framing.more_tools(list(_tools(item["tools"]))))
    elif kind in ("function_call", "custom_tool_call"):
        tokens = framing.call(item["name"], item.get("arguments", item.get("input", "")))
        builder.add(position, Role.ASSISTANT, tokens, calls=ids)
    elif kind == "computer_call_output":
        screenshot = framing.picture(item["output"].get("image_url"), None)
        builder.add(position, Role.TOOL, framing.result + screenshot, answers=ids)
    elif kind.endswith("_call_output") and kind != "shell_call_output" and "output" in item:
        builder.add(
            position,
            Role.TOOL,
            framing.result,
            list(_contents(item, "output", builder)),
            answers=ids,
        )
    elif kind.endswith(_FROM_A_TOOL):
        builder.add(position, Role.TOOL, framing.as_json(item), answers=ids)
    elif kind.endswith(_FROM_THE_MODEL):
        own_ids = [item["id"]] if kind == "mcp_approval_request" else ids
        builder.add(position, Role.ASSISTANT, framing.as_json(item), calls=own_ids)
    elif kind.endswith(_FROM_THE_SYSTEM):
        builder.add(position, Role.SYSTEM, framing.as_json(item))
    else:
        raise uncountable(f"an item of type {kind[:40]!r}", "Pass what it stands for as a message.")


def _contents(item: dict[str, Any], key: str, builder: RequestBuilder) -> Iterator[Placed]:
    if isinstance(item[key], str):
        yield builder.text(item[key], key)
        return
    for index, part in enumerate(item[key]):
        kind = part["type"]
        if kind in ("input_text", "output_text", "text", "refusal"):
            field = "refusal" if kind == "refusal" else "text"
            yield builder.text(part[field], key, index, field)
        elif kind == "input_image":
            yield builder.picture(
                part.get("image_url"), part.get("detail"), part, (key, index), "input_text"
            )
        else:
            raise uncountable(f"a part of type {kind[:40]!r}", "Pass its text as input_text.")
