"""What the providers' APIs refuse, written from their docs and apart from chunkfit's own model."""

import json


def refusal(request):
    """Why the API that takes this shape would refuse `request`, or `None`."""
    if "input" in request:
        return _of_responses(request["input"])
    return (_of_anthropic if "max_tokens" in request else _of_chat)(request["messages"])


def _of_chat(messages):
    waiting = set()
    for message in messages:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return "a tool message must answer a call of the message before it"
            waiting.remove(message["tool_call_id"])
        elif waiting:
            return "each tool call must be followed by its tool message"
        for call in message.get("tool_calls") or ():
            json.loads(call["function"]["arguments"])
            waiting.add(call["id"])
    return "a tool call has no tool message" if waiting else None


def _of_responses(items):
    waiting = set()
    for item, following in zip(items, [*items[1:], {"role": "user"}], strict=True):
        kind = item.get("type")
        if kind == "reasoning" and following.get("role") == "user":
            return "a reasoning item lacks its following item"
        if kind == "function_call":
            waiting.add(item["call_id"])
        elif kind == "function_call_output":
            if item["call_id"] not in waiting:
                return "no call was found for an output"
            waiting.remove(item["call_id"])
    return "no output was found for a call" if waiting else None


def _of_anthropic(messages):
    if messages[0]["role"] != "user":
        return "the first message must be the user's"
    waiting = []
    for message in messages:
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if not blocks or any(b["type"] == "text" and not b["text"].strip() for b in blocks):
            return "content must not be empty"
        results = [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"]
        opening = [b.get("tool_use_id") for b in blocks[: len(waiting)]]
        if not sorted(results) == sorted(waiting) == sorted(map(str, opening)):
            return "each tool_use needs its tool_result at the start of the next message"
        waiting = [b["id"] for b in blocks if b["type"] == "tool_use"]
    return "a tool_use has no tool_result" if waiting else None
