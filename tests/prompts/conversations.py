"""One conversation, written in each provider's shape."""

import base64
import json
import struct
from typing import NamedTuple

from hypothesis import strategies as st

SYSTEM = "You run the harbour's office."
SCHEMA = {"type": "object", "properties": {"pier": {"type": "integer", "description": "From 1."}}}
PICTURE = object()


def png(width, height):
    return base64.b64encode(
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)
    ).decode()


class Step(NamedTuple):
    """A reply, with a result of some blocks for each call, and what the user says after it."""

    results: list = ()
    reply: str = "I will look."
    thinks: bool = False
    user: str | None = None


def log(lines):
    return "".join(f"ferry {n} left pier {n % 7} on time\n" for n in range(lines))


def records(count):
    return json.dumps({"ferries": [{"id": n, "late": False} for n in range(count)], "more": True})


_blocks = st.one_of(
    st.integers(1, 300).map(log), st.integers(0, 200).map(records), st.just(PICTURE)
)
_steps = st.builds(
    Step,
    st.lists(st.lists(_blocks, min_size=1, max_size=3), max_size=3),
    st.sampled_from(["I will look.", "Here is a long reply. " * 60]),
    st.booleans(),
    st.none() | st.sampled_from(["And then?", "Please read all of this. " * 80]),
)


def _told_apart(steps):
    """Only the user or a result follows a reply. No two of the user's messages are the same."""
    said = (step.user or (None if step.results else "Go on.") for step in steps)
    return [
        step._replace(user=text and f"{n}: {text}")
        for n, (step, text) in enumerate(zip(steps, said, strict=True))
    ]


conversations = st.lists(_steps, min_size=1, max_size=8).map(_told_apart)


def _ids(number, step):
    return [f"call_{number}_{n}" for n in range(len(step.results))]


def chat(steps):
    messages = [
        {"role": "system", "content": SYSTEM},
        {"role": "user", "content": "Which is late?"},
    ]
    for number, step in enumerate(steps):
        function = {"name": "ferries", "arguments": '{"pier": 1}'}
        calls = [
            {"id": key, "type": "function", "function": function} for key in _ids(number, step)
        ]
        messages.append({"role": "assistant", "content": step.reply, "tool_calls": calls or None})
        for key, blocks in zip(_ids(number, step), step.results, strict=True):
            parts = [{"type": "text", "text": "A photo." if b is PICTURE else b} for b in blocks]
            messages.append({"role": "tool", "tool_call_id": key, "content": parts})
        messages += [{"role": "user", "content": step.user}] if step.user else []
    tool = {"type": "function", "function": {"name": "ferries", "parameters": SCHEMA}}
    return {"model": "gpt-4o", "messages": messages, "tools": [tool]}


def responses(steps):
    items = [{"role": "user", "content": "Which is late?"}]
    picture = {"type": "input_image", "image_url": f"data:image/png;base64,{png(800, 600)}"}
    for number, step in enumerate(steps):
        if step.thinks:
            items.append(
                {
                    "type": "reasoning",
                    "id": f"rs_{number}",
                    "summary": [],
                    "encrypted_content": "QUJD" * 90,
                }
            )
        items.append({"role": "assistant", "content": step.reply})
        call = {"type": "function_call", "name": "ferries", "arguments": '{"pier": 1}'}
        items += [call | {"call_id": key} for key in _ids(number, step)]
        for key, blocks in zip(_ids(number, step), step.results, strict=True):
            parts = [picture if b is PICTURE else {"type": "input_text", "text": b} for b in blocks]
            items.append({"type": "function_call_output", "call_id": key, "output": parts})
        items += [{"role": "user", "content": step.user}] if step.user else []
    tool = {"type": "function", "name": "ferries", "parameters": SCHEMA}
    return {"model": "gpt-5", "instructions": SYSTEM, "input": items, "tools": [tool]}


def anthropic(steps):
    messages = [{"role": "user", "content": "Which is late?"}]
    picture = {
        "type": "image",
        "source": {"type": "base64", "media_type": "image/png", "data": png(800, 600)},
    }
    for number, step in enumerate(steps):
        thinking = {
            "type": "thinking",
            "thinking": f"Step {number}. " * 20,
            "signature": "QUJD" * 30,
        }
        call = {"type": "tool_use", "name": "ferries", "input": {"pier": 1}}
        calls = [call | {"id": key} for key in _ids(number, step)]
        reply = [*[thinking][: step.thinks], {"type": "text", "text": step.reply}, *calls]
        answer = [
            {
                "type": "tool_result",
                "tool_use_id": key,
                "content": [
                    picture if b is PICTURE else {"type": "text", "text": b} for b in blocks
                ],
            }
            for key, blocks in zip(_ids(number, step), step.results, strict=True)
        ]
        answer += [{"type": "text", "text": step.user}] if step.user else []
        messages += [{"role": "assistant", "content": reply}, {"role": "user", "content": answer}]
    messages[-1]["content"][-1]["cache_control"] = {"type": "ephemeral"}
    tool = {"name": "ferries", "input_schema": SCHEMA}
    return {
        "model": "claude-opus-4-5",
        "max_tokens": 99,
        "system": SYSTEM,
        "messages": messages,
        "tools": [tool],
    }


SHAPES = [chat, responses, anthropic]


def listed(request):
    return request.get("messages") or request["input"]


def values(value, key):
    """Every value under `key`, at any depth."""
    if isinstance(value, dict):
        yield from [value[key]] if key in value else ()
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from values(each, key)
