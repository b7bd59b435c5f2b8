"""What a provider puts round the parts of a request, in tokens.

The prompts for Claude's tools are as Anthropic publishes them. The other figures are rounded up
from recorded requests; `benchmarks/requests.py` holds them to those.
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from attrs import frozen

from . import pictures
from .typescript import function_type

# Encrypted reasoning is base64, and a token of prose has three bytes or more.
_ENCRYPTED_CHARACTERS_PER_TOKEN = 4
_PICTURE_FRAME = 4

# By model: the prompt that explains tools, and the same when a call is forced.
_CLAUDE_TOOL_PROMPTS = {
    r"opus-4[-.]7": (675, 804),
    r"opus-4[-.]8|opus-5(?![-.]\d\b)": (290, 410),
    r"sonnet-5(?![-.]\d\b)": (354, 474),
    r"-4[-.][56]": (497, 589),
    r"3-opus": (530, 530),
    r"claude-3|-4(?:[-.][01]\b|-\d{8}|@|$)": (346, 346),
}
_LONGEST_TOOL_PROMPT = (675, 804)
_MARGIN = 20
_OLDER_CLAUDE = re.compile(r"claude-3|-4(?![-.][7-9]\b)")
_NEWER_GPT = r"gpt-5\.\d|gpt-[6-9]"
_WITH_LONG_TOOL_PROMPT = {"chat": r"gpt-[5-9]|\bo\d", "responses": _NEWER_GPT}

Shape = Literal["chat", "responses", "messages"]


class Tool(NamedTuple):
    """A tool that the model may call."""

    name: str
    description: str
    schema: dict[str, Any]


@frozen(kw_only=True)
class Framing:
    """The costs for one model. Each number is what goes round one such part."""

    model: str
    count: Callable[[str], int]
    is_claude: bool
    request: int
    message: int
    call_frame: int
    result: int
    tool_prompt: tuple[int, int]
    """The prompt that explains tools, without and with a forced call."""
    schema_prompt: int
    setting: int = 0
    """For each setting that the model is told of, such as a budget for thinking."""

    def text(self, text: str) -> int:
        """Return the tokens of a text."""
        if not isinstance(text, str):
            raise TypeError(text)
        return self.count(text)

    def as_json(self, part: dict[str, Any]) -> int:
        """Return the tokens of a part whose own framing is not known."""
        return self.message + self.count(json.dumps(part, ensure_ascii=False))

    def call(self, name: str, arguments: str) -> int:
        """Return the tokens of a call, whose `arguments` are JSON."""
        # Claude writes a tag round each argument.
        tags = 12 * _argument_count(arguments) if self.is_claude else 0
        return self.call_frame + tags + 2 * self.text(name) + self.text(arguments)

    def reasoning(self, shown: str, encrypted: str) -> int:
        """Return the tokens of reasoning, of which only a summary may be shown."""
        return self.message + max(
            self.text(shown), len(encrypted) // _ENCRYPTED_CHARACTERS_PER_TOKEN
        )

    def picture(self, data: str | None, detail: str | None) -> int:
        """Return the tokens of a picture; the most that one can cost, if `data` lacks it."""
        is_high = not _OLDER_CLAUDE.search(self.model)
        return _PICTURE_FRAME + max(
            pictures.claude_tokens(size, is_high_resolution=is_high)
            if self.is_claude
            else pictures.openai_tokens(size, self.model, detail)
            for size in pictures.sizes_of(data)
        )

    def tools(self, tools: Sequence[Tool], is_forced: bool) -> int:
        """Return the tokens of the tools' definitions, with the prompt that explains them."""
        free, forced = self.tool_prompt
        return (forced if is_forced else free) + self.more_tools(tools) if tools else 0

    def more_tools(self, tools: Sequence[Tool]) -> int:
        """Return the tokens of the definitions alone."""
        if not self.is_claude:
            return self.message + self.count("".join(function_type(*tool) for tool in tools))
        as_json = (
            {"description": t.description, "name": t.name, "parameters": t.schema} for t in tools
        )
        return sum(map(self.as_json, as_json))

    def reply_schema(self, reply: dict[str, Any]) -> int:
        """Return the tokens of the schema that the reply must follow, if there is one."""
        if "schema" not in reply:
            return 0
        shown = {key: value for key, value in reply.items() if key not in ("type", "strict")}
        separators = None if self.is_claude else (",", ":")
        return self.schema_prompt + self.count(
            json.dumps(shown, ensure_ascii=False, separators=separators)
        )


def framing_for(model: str, count: Callable[[str], int], shape: Shape) -> Framing:
    """Return the costs for `model`. One that is not known gets those of its request's shape."""
    if "claude" in model or (shape == "messages" and "gpt" not in model):
        known = (
            sizes for pattern, sizes in _CLAUDE_TOOL_PROMPTS.items() if re.search(pattern, model)
        )
        free, forced = next(known, _LONGEST_TOOL_PROMPT)
        return Framing(
            model=model,
            count=count,
            is_claude=True,
            request=12,
            message=5,
            call_frame=24,
            result=20,
            tool_prompt=(free + _MARGIN, forced + _MARGIN),
            schema_prompt=150,
            setting=40,
        )
    has_long_prompt = re.search(_WITH_LONG_TOOL_PROMPT.get(shape, _NEWER_GPT), model)
    tool_prompt = 120 if has_long_prompt else 24
    return Framing(
        model=model,
        count=count,
        is_claude=False,
        request=22 if shape == "responses" else 10,
        message=4,
        call_frame=8,
        result=8,
        tool_prompt=(tool_prompt, tool_prompt + 10),
        schema_prompt=10,
    )


def _argument_count(arguments: str) -> int:
    try:
        parsed = json.loads(arguments)
    except ValueError:
        return 1
    return len(parsed) if isinstance(parsed, dict) else 1
