"""Anthropic's Messages."""

import json
from collections.abc import Sequence
from typing import Any

from ...domain.prompts.requests.conversation import Role
from .builder import Path, Placed, RequestBuilder, uncountable
from .framing import Tool

_ROLES = {"system": Role.SYSTEM, "user": Role.USER, "assistant": Role.ASSISTANT}
# What Anthropic publishes for the tools that it defines and the caller runs, and a third more for
# the newer tokenizer.
_DEFINED_TOOLS = {"bash_": 330, "text_editor_": 940, "computer_": 1650}
# These hold all that the model reads of them, so their JSON errs upward.
_COUNTED_AS_JSON = (
    *("_tool_use", "_tool_result", "search_result", "tool_reference", "tool_addition"),
    *("tool_removal", "mcp_tool_listing", "compaction", "container_upload", "browser_state"),
)


def read(request: dict[str, Any], builder: RequestBuilder) -> None:
    """Add all of `request` to `builder`."""
    framing = builder.framing
    if request.get("mcp_servers"):
        raise uncountable("the tools of mcp_servers", "Count without them, and leave room.")
    tools = []
    for tool in request.get("tools", ()):
        tools.append(Tool(tool["name"], _description(tool), tool.get("input_schema", {})))
        builder.fixed_tokens += _defined_tool(tool.get("type", "custom"))
    builder.fixed_tokens += framing.tools(
        tools, request.get("tool_choice", {}).get("type") in ("any", "tool")
    )
    output = request.get("output_config", {})
    builder.fixed_tokens += framing.reply_schema(
        output.get("format") or request.get("output_format", {})
    )
    if request.get("thinking", {}).get("type", "disabled") != "disabled":
        builder.fixed_tokens += framing.setting
    if "task_budget" in output:
        builder.fixed_tokens += framing.setting
    if request.get("system"):
        system = _Blocks(builder).read(request["system"], ())
        builder.fixed_tokens += framing.message + sum(
            each.content.tokens for each in system.contents
        )
    for position, message in enumerate(request["messages"]):
        _read_message(position, message, builder)


def _description(tool: dict[str, Any]) -> str:
    return " ".join(
        [tool.get("description", ""), *map(str, tool.get("input_examples", ()))]
    ).strip()


def _defined_tool(kind: str) -> int:
    for start, tokens in {"custom": 0, **_DEFINED_TOOLS}.items():
        if kind.startswith(start):
            return tokens
    raise uncountable(f"the tool {kind[:40]!r}", "Count without it, and leave room.")


def _read_message(position: int, message: dict[str, Any], builder: RequestBuilder) -> None:
    content, role = message["content"], _ROLES[message["role"]]
    numbers = range(0 if isinstance(content, str) else len(content))
    results = [number for number in numbers if content[number]["type"] == "tool_result"]
    if not results:
        _Blocks(builder).read(content, ("content",)).add_to_request(position, role, ())
        return
    # The user's words may follow results in one message, and outlast them.
    words = [number for number in numbers if content[number]["type"] != "tool_result"]
    for part_role, part in ((Role.TOOL, results), (Role.USER, words)):
        if part:
            blocks = _Blocks(builder)
            for number in part:
                blocks.read_block(content[number], ("content", number))
            blocks.add_to_request(position, part_role, part)


class _Blocks:
    """Sums up some blocks of one message."""

    def __init__(self, builder: RequestBuilder) -> None:
        self._builder = builder
        self._tokens = builder.framing.message
        self.contents: list[Placed] = []
        self._calls: list[str] = []
        self._answers: list[str] = []
        self._has_reasoning = False

    def add_to_request(self, position: int, role: Role, numbers: Sequence[int]) -> None:
        self._builder.add(
            position,
            role,
            self._tokens,
            self.contents,
            calls=self._calls,
            answers=self._answers,
            has_reasoning=self._has_reasoning,
            blocks=numbers,
        )

    def read(self, content: str | list[dict[str, Any]], path: Path) -> "_Blocks":
        if isinstance(content, str):
            self.contents.append(self._builder.text(content, *path))
        else:
            for number, block in enumerate(content):
                self.read_block(block, (*path, number))
        return self

    def read_block(self, block: dict[str, Any], path: Path) -> None:
        builder, framing, kind = self._builder, self._builder.framing, block["type"]
        if kind == "text":
            self.contents.append(builder.text(block["text"], *path, "text"))
        elif kind == "image":
            self.contents.append(
                builder.picture(block["source"].get("data"), None, block, path, "text")
            )
        elif kind == "tool_use":
            self._calls.append(block["id"])
            self._tokens += framing.call(
                block["name"], json.dumps(block["input"], ensure_ascii=False)
            )
        elif kind == "tool_result":
            self._answers.append(block["tool_use_id"])
            self._tokens += framing.result
            self.read(block.get("content", ()), (*path, "content"))
        elif kind in ("thinking", "redacted_thinking"):
            self._has_reasoning = True
            self._tokens += framing.reasoning(
                block.get("thinking", ""), block.get("signature") or block.get("data", "")
            )
        elif kind == "document":
            self._read_document(block, path)
        elif kind.endswith(_COUNTED_AS_JSON):
            self._tokens += framing.as_json(block)
        else:
            raise uncountable(f"a block of type {kind[:40]!r}", "Pass its text as a text block.")

    def _read_document(self, block: dict[str, Any], path: Path) -> None:
        source, framing = block["source"], self._builder.framing
        field = {"text": "data", "content": "content"}.get(source["type"])
        if field is None:
            raise uncountable("a PDF or a stored file", "Pass its text, as chunkfit.read gives it.")
        self._tokens += framing.as_json({key: block[key] for key in block if key != "source"})
        self.read(source[field], (*path, "source", field))
