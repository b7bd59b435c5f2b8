"""Through the official client, and a real server process."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from chunkfit import count_tokens
from tests import pdf_files
from tests.meetings import EXAMPLES, speech, write_vtt
from tests.pdf_files import build_pdf
from tests.processes import CHUNKFIT


@pytest.fixture(autouse=True)
def folders(run):
    write_vtt("root/long.vtt", speech(1500))
    shutil.copy(EXAMPLES / "planning.vtt", "root")
    Path("root/fares.pdf").write_bytes(build_pdf([pdf_files.text("Dogs are free.", 300)]))
    Path("deep/other").mkdir(parents=True)
    Path("deep/other/notes.txt").write_text("The walrus waits.")
    Path("secret.txt").write_text("The ferry password is swordfish.")


def session(calls, *arguments):
    """The tools, and the error flag and text of each call. All are made at once."""

    async def talk():
        command = StdioServerParameters(
            command=CHUNKFIT[0], args=[*CHUNKFIT[1:], "mcp", *arguments], env=dict(os.environ)
        )
        async with Client(command) as client:
            results = await asyncio.gather(*(client.call_tool(*call) for call in calls))
            tools = (await client.list_tools()).tools
            return tools, [(result.is_error, result.content[0].text) for result in results]

    return asyncio.run(talk())


def test_each_tool_on_a_meeting_a_pdf_and_a_folder():
    due = [
        ("outline", {"path": "planning.vtt"}, "Tomas Lind"),
        ("outline", {"path": "fares.pdf"}, "1 page"),
        ("outline", {}, "3 files"),
        ("search", {"query": "oak", "paths": "planning.vtt"}, "Oak costs"),
        ("search", {"query": "dog", "paths": ["fares.pdf"]}, "[fares.pdf page 1]"),
        ("search", {"query": "dog zebbra", "paths": "."}, '"zebbra" occurs nowhere'),
        ("search", {"query": "walrus", "paths": [".", "deep/other"]}, "The walrus waits."),
        ("read", {"path": "planning.vtt", "start": "3:08", "end": 190_000}, "00:03:02 Tomas"),
        ("read", {"path": "fares.pdf", "pages": "1"}, "Dogs are free."),
        ("read", {"path": "deep/other/notes.txt"}, "The walrus waits."),
        ("count", {"path": "planning.vtt"}, "claude tokens in 1 file"),
        ("count", {"path": "fares.pdf", "tokenizer": "heuristic"}, "fares.pdf: 4"),
        ("count", {"text": "a", "tokenizer": "claude-mythos-5"}, "7 claude-mythos-5 tokens"),
        ("count", {"path": "."}, "in 3 files"),
        ("count", {"text": "abcde", "tokenizer": "heuristic"}, "2 heuristic tokens"),
    ]
    tools, results = session([call[:2] for call in due], "root", "deep/other")
    assert [tool.name for tool in tools if tool.annotations.read_only_hint] == [
        "outline",
        "search",
        "read",
        "count",
    ]
    for (_, _, words), (is_error, text) in zip(due, results, strict=True):
        assert not is_error, text
        assert words in text


@pytest.mark.parametrize(("flags", "most"), [([], 9_800), (["--max-tokens", "20000"], 20_000)])
def test_no_result_passes_the_limit_in_any_tokenizer(flags, most):
    greedy = {"max_tokens": 10**6, "tokenizer": "heuristic"}
    calls = [("read", {"path": "long.vtt", **greedy}), ("search", {"query": "ferry", **greedy})]
    _, results = session([*calls, ("read", {"path": "a b " * 20_000})], "root", *flags)
    sizes = [count_tokens(text, "claude") for _, text in results]
    assert 0.9 * most < sizes[0] <= max(sizes) <= most
    assert "--cursor" in results[0][1]


def test_nothing_outside_the_root_is_read(tmp_path):
    Path("root/link.txt").symlink_to("../secret.txt")
    Path("root/up").symlink_to("..")
    os.mkfifo("root/pipe.txt")
    paths = [
        "../secret.txt",
        str(tmp_path / "secret.txt"),
        "link.txt",
        "up/secret.txt",
        "..",
        "a\0b",
    ]
    paths += ["s3://archive/a.txt", f"file://{tmp_path}/secret.txt", "/dev/null"]
    refused = [(tool, {"path": path}) for path in paths for tool in ("read", "outline", "count")]
    refused += [("search", {"query": "ferry", "paths": [".", path]}) for path in paths]
    names = ("hf:some/model", "anthropic:claude-opus-5", "../tokenizer.json")
    others = [
        ("read", {"path": "pipe.txt"}),
        *(("count", {"text": "a", "tokenizer": n}) for n in names),
    ]
    walks = [("search", {"query": "password swordfis"}), ("outline", {}), ("count", {"path": "."})]
    _, results = session([*refused, *others, *walks], "root")
    assert all(
        is_error and "outside the folders" in text for is_error, text in results[: len(refused)]
    )
    assert [is_error for is_error, _ in results[len(refused) :]] == [True] * 4 + [False] * 3
    assert "link.txt was refused" in results[-3][1]
    assert not any("swordfish" in text or "secret" in text for _, text in results[-3:])


def test_a_root_must_be_a_folder(run):
    assert "is not a folder" in run("mcp nowhere", 2).stderr
