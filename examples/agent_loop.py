"""An agent whose requests always fit, however much its tool prints. Needs `openai` or `anthropic`.

python examples/agent_loop.py gpt-5 "Why did the build fail?" build.log
"""

import sys
from pathlib import Path

from chunkfit import fit_request

WINDOW, REPLY_TOKENS = 8_000, 1_000
TOOL = {"name": "read_log", "description": "Gives the whole log."}
NO_ARGUMENTS = {"type": "object", "properties": {}}


def fitted(**request):
    """The history itself stays whole. Only what is sent is made to fit."""
    return fit_request(request, WINDOW - REPLY_TOKENS).request


def ask_openai(model, question, read_log):
    from openai import OpenAI

    client, messages = OpenAI(), [{"role": "user", "content": question}]
    tools = [{"type": "function", "function": {**TOOL, "parameters": NO_ARGUMENTS}}]
    while True:
        request = fitted(
            model=model, messages=messages, tools=tools, max_completion_tokens=REPLY_TOKENS
        )
        reply = client.chat.completions.create(**request).choices[0].message
        if not reply.tool_calls:
            return reply.content
        messages.append(reply)
        messages += [
            {"role": "tool", "tool_call_id": call.id, "content": read_log()}
            for call in reply.tool_calls
        ]


def ask_anthropic(model, question, read_log):
    from anthropic import Anthropic

    client, messages = Anthropic(), [{"role": "user", "content": question}]
    tools = [{**TOOL, "input_schema": NO_ARGUMENTS}]
    while True:
        request = fitted(model=model, messages=messages, tools=tools, max_tokens=REPLY_TOKENS)
        reply = client.messages.create(**request)
        calls = [block for block in reply.content if block.type == "tool_use"]
        if not calls:
            return "".join(block.text for block in reply.content if block.type == "text")
        results = [
            {"type": "tool_result", "tool_use_id": call.id, "content": read_log()} for call in calls
        ]
        messages += [
            {"role": "assistant", "content": reply.content},
            {"role": "user", "content": results},
        ]


if __name__ == "__main__":
    model, question, log = sys.argv[1:]
    ask = ask_anthropic if model.startswith("claude") else ask_openai
    print(ask(model, question, lambda: Path(log).read_text(encoding="utf-8")))
