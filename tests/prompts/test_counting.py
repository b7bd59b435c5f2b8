import base64
import gzip
import io
import json
from pathlib import Path

import pytest
from anthropic import NOT_GIVEN
from anthropic.types import TextBlock, ToolUseBlock
from openai.types.chat import ChatCompletionMessage
from openai.types.responses import ResponseFunctionToolCall
from PIL import Image

from chunkfit import ArgumentError, count_request, fit_request
from tests.prompts.conversations import SCHEMA, SHAPES, Step, anthropic, chat, log, png, responses
from tests.shared_data import shared

STEPS = [Step([[log(300)]]), Step([[log(3)]])]
WORDS = "The ferry leaves at six. " * 100


def asking(model, *content, **more):
    return {"model": model, "messages": [{"role": "user", "content": list(content)}], **more}


def picture_tokens(model, data, detail="auto"):
    block = {"type": "image_url", "image_url": {"url": data, "detail": detail}}
    return count_request(asking(model, block)) - count_request(asking(model)) - 4


def test_recorded_requests_are_counted_upward_and_closely():
    lines = gzip.decompress(shared("requests/recorded.jsonl.gz").read_bytes()).splitlines()
    counts = [
        (count_request(row["request"]), row["input_tokens"]) for row in map(json.loads, lines)
    ]
    assert sum(ours >= true for ours, true in counts) >= 0.95 * len(counts)
    assert sum(true <= ours <= 1.1 * true + 60 for ours, true in counts) >= 0.9 * len(counts)


@pytest.mark.parametrize(
    ("shape", "more"),
    [
        (
            chat,
            {
                "response_format": {
                    "type": "json_schema",
                    "json_schema": {"name": "a", "schema": {"description": WORDS}},
                }
            },
        ),
        (chat, {"functions": [{"name": "a", "description": WORDS}]}),
        (
            chat,
            {
                "functions": [
                    {"name": "a", "parameters": SCHEMA | {"$defs": {"b": {"enum": [WORDS]}}}}
                ]
            },
        ),
        (responses, {"instructions": WORDS}),
        (
            responses,
            {"text": {"format": {"type": "json_schema", "schema": {"description": WORDS}}}},
        ),
        (anthropic, {"system": [{"type": "text", "text": WORDS}]}),
        (
            anthropic,
            {
                "output_config": {
                    "format": {"type": "json_schema", "schema": {"description": WORDS}}
                }
            },
        ),
    ],
)
def test_all_that_the_model_reads_is_counted(shape, more):
    assert count_request(shape(STEPS) | more) > count_request(shape(STEPS)) + 550


@pytest.mark.parametrize(
    ("model", "size", "detail", "tokens"),
    [
        # The worked examples in the providers' guides.
        ("gpt-4o", (1024, 1024), "high", 765),
        ("gpt-4o", (2048, 4096), "high", 1105),
        ("gpt-4o", (4096, 8192), "low", 85),
        ("gpt-4.1-mini", (1024, 1024), "auto", 1659),
        ("gpt-5.5", (1024, 1024), "auto", 1229),
        ("claude-opus-4-5", (1000, 1000), "auto", 1334),
        ("claude-opus-4-5", (4000, 3000), "auto", 1600),
        ("claude-opus-4-7", (4000, 3000), "auto", 4784),
    ],
)
def test_a_picture_costs_what_its_provider_says(model, size, detail, tokens):
    assert picture_tokens(model, f"data:image/png;base64,{png(*size)}", detail) == tokens


@pytest.mark.parametrize(
    ("kind", "mode", "settings"),
    [
        ("JPEG", "RGB", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("GIF", "P", {}),
        ("WEBP", "RGB", {}),
        ("WEBP", "RGBA", {}),
        ("WEBP", "RGB", {"lossless": True}),
    ],
)
def test_the_size_is_read_from_each_format(kind, mode, settings):
    Image.new(mode, (672, 96)).save(stream := io.BytesIO(), kind, **settings)
    data = f"data:image/x;base64,{base64.b64encode(stream.getvalue()).decode()}"
    assert picture_tokens("gpt-5.5", data) == 76


def test_a_picture_at_a_url_counts_as_the_largest():
    assert picture_tokens("gpt-4o", "https://example.com/a.png") == 1445


@pytest.mark.parametrize("shape", SHAPES)
def test_the_sdks_own_objects_count_and_fit_as_dicts_do(shape):
    plain, typed = shape(STEPS), shape(STEPS) | {"temperature": NOT_GIVEN}
    if shape is chat:
        typed["messages"] = [
            ChatCompletionMessage(**m) if m["role"] == "assistant" else m for m in typed["messages"]
        ]
    elif shape is responses:
        typed["input"] = [
            ResponseFunctionToolCall(**i) if "arguments" in i else i for i in typed["input"]
        ]
    else:
        for message in typed["messages"][1::2]:
            text, call = message["content"]
            message["content"] = [TextBlock(**text), ToolUseBlock(**call)]
    assert count_request(typed) == count_request(plain)
    assert fit_request(typed, 1_500).tokens == fit_request(plain, 1_500).tokens < 1_500


@pytest.mark.parametrize(
    ("request_", "advice"),
    [
        (asking("llama-3"), "Pass tokenizer="),
        (asking("hf:some/model"), "Pass tokenizer="),
        ({"model": "gpt-4o", "input": "Hi", "previous_response_id": "r"}, "whole conversation"),
        ({"model": "gpt-4o", "input": [{"type": "item_reference", "id": "a"}]}, "as a message"),
        (
            {"model": "gpt-5", "input": [{"type": "reasoning", "id": "a", "summary": []}]},
            "include=",
        ),
        ({"model": "gpt-4o", "input": "Hi", "tools": [{"type": "web_search"}]}, "leave room"),
        (asking("gpt-4o", {"type": "input_audio"}), "Pass its text"),
        (
            asking("claude-opus-5", {"type": "document", "source": {"type": "base64"}}),
            "Pass its text",
        ),
        (asking("claude-opus-5", {"type": "hologram"}), "Pass its text"),
        ({"model": "gpt-4o", "messages": [{"content": "Hi"}]}, "lacks 'role'"),
        ({"model": "gpt-4o", "messages": iter([])}, "Pass a list"),
        ([], "dict of keywords"),
    ],
)
def test_what_cannot_be_counted_is_an_error_that_says_what_to_pass(request_, advice):
    with pytest.raises(ArgumentError, match=advice):
        count_request(request_)


def test_an_unknown_model_is_counted_with_the_tokenizer_that_is_given():
    request = chat(STEPS)
    assert count_request(request | {"model": "llama-3"}, tokenizer="o200k_base") == count_request(
        request
    )


def test_the_command_counts_each_file_for_its_own_model(run):
    for shape in (chat, anthropic):
        Path(f"{shape.__name__}.json").write_text(json.dumps(shape(STEPS)), encoding="utf-8-sig")
    Path("bad.json").write_text("{")
    result = run("count --request chat.json bad.json anthropic.json --json", status=1)
    assert [json.loads(line)["tokens"] for line in result.stdout.splitlines()] == [
        {shape(STEPS)["model"]: count_request(shape(STEPS))} for shape in (chat, anthropic)
    ]
    assert "bad.json is not valid JSON" in result.stderr
