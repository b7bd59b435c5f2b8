"""Through the official client, and a real server process."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ErrorData, ListRootsResult, Root

from chunkfit import count_tokens
from tests import pdf_files
from tests.meetings import EXAMPLES, speech, write_vtt
from tests.pdf_files import build_pdf
from tests.processes import CHUNKFIT, wait_until


@pytest.fixture(autouse=True)
def folders(run):
    write_vtt("root/long.vtt", speech(1500))
    shutil.copy(EXAMPLES / "planning.vtt", "root")
    Path("root/fares.pdf").write_bytes(build_pdf([pdf_files.text("Dogs are free.", 300)]))
    Path("deep/other").mkdir(parents=True)
    Path("deep/other/notes.txt").write_text("The walrus waits.")
    Path("secret.txt").write_text("The ferry password is swordfish.")


def client_of(*arguments, **settings):
    command = StdioServerParameters(
        command=CHUNKFIT[0], args=[*CHUNKFIT[1:], "mcp", *arguments], env=dict(os.environ)
    )
    return Client(command, **settings)


def session(calls, *arguments, **settings):
    """The tools, and the error flag and text of each call. All are made at once."""

    async def talk():
        async with client_of(*arguments, **settings) as client:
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
    shutil.copytree("deep", "root2")
    shutil.copy("secret.txt", "root2")
    os.mkfifo("root/pipe.txt")
    paths = [
        "../secret.txt",
        "../root2/secret.txt",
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
    assert "leads outside the folder" in results[-3][1]
    assert not any("swordfish" in text or "secret" in text for _, text in results[-3:])


def test_a_root_must_be_a_folder(run):
    assert "is not a folder" in run("mcp nowhere", 2).stderr


def test_a_search_lists_files_and_names_none_that_it_does_not_print():
    for number in range(3):
        Path(f"root/{number}.md").write_text(f"Walrus {number} sleeps.")
    Path("root/broken.pdf").write_text("%PDF-1.4")
    calls = [{"query": "walrus", "per_file": 1}, {"query": "walrus", "include": "1.*"}]
    _, [(_, listed), (_, included)] = session([("search", call) for call in calls], "root")
    assert (listed.count("Walrus"), included) == (3, "[1.md line 1]\nWalrus 1 sleeps.")
    assert listed.endswith("warning: 1 file could not be read.")


def test_arguments_as_a_model_guesses_them():
    Path("root/2024-03-19.txt").write_bytes("Привет, walrus.".encode("cp1251"))
    Path("root/talk.txt").write_text("".join(f"{who}: {text}\n" for who, text in speech(40)))
    Path("root/page.txt").write_text("<h1>Fares</h1><p>Hens are free.")
    Path("root/scan.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    due = [
        ("search", {"query": "ferry dogs", "path": "fares.pdf"}, "[fares.pdf page 1]"),
        ("search", {"query": "timber", "also": ["oak costs"], "path": ["."]}, "Oak costs"),
        ("search", {"query": "walrus", "since": 2024, "until": "2024-03"}, "[2024-03-19.txt"),
        ("search", {"query": "dogs", "exclude": ["*.pdf", "*.vtt"]}, "Nothing matches"),
        ("read", {"path": "talk.txt", "place": "turns 5-6"}, "[talk.txt turns 5-6]"),
        ("read", {"path": "2024-03-19.txt", "encoding": "koi8-r"}, "оПХБЕР"),
        ("read", {"path": "page.txt", "format": "html"}, "# Fares"),
        ("outline", {"ocr": True}, "warning: scan.png"),
        ("count", {"path": "2024-03-19.txt", "encoding": "nonsense"}, "unknown encoding"),
        ("read", {"file": "fares.pdf"}, "no argument 'file'. It takes path, place, max_tokens"),
    ]
    tools, results = session([call[:2] for call in due], "root")
    for (_, _, words), (_, text) in zip(due, results, strict=True):
        assert words in text
    assert [is_error for is_error, _ in results] == [False] * 8 + [True] * 2
    assert ".vtt" not in results[0][1]
    for tool in tools:
        assert {"path", "ocr", "format", "encoding"} <= tool.input_schema["properties"].keys()
    listed = json.dumps([[tool.name, tool.description, tool.input_schema] for tool in tools])
    assert count_tokens(listed, "claude") < 1_600


@pytest.mark.filterwarnings("ignore:.*roots capability")
@pytest.mark.parametrize(
    ("mode", "named", "is_listed"),
    [("auto", [], True), ("legacy", [], True), ("auto", ["."], True), ("legacy", [], False)],
)
def test_the_clients_roots_count_unless_folders_are_named(
    tmp_path, monkeypatch, mode, named, is_listed
):
    added = Path("deep/other").rename("deep/an other").absolute()
    monkeypatch.chdir("root")

    async def roots(_context):
        listed = ListRootsResult(roots=[Root(uri=path.as_uri()) for path in (added, Path.cwd())])
        return listed if is_listed else ErrorData(code=-32603, message="No.")

    paths = ["fares.pdf", str(added / "notes.txt"), str(tmp_path / "secret.txt")]
    calls = [("read", {"path": path}) for path in paths]
    _, results = session(calls, *named, mode=mode, list_roots_callback=roots)
    assert [is_error for is_error, _ in results] == [False, bool(named) or not is_listed, True]


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
def test_a_long_call_reports_progress_and_stops_when_cancelled(tmp_path, monkeypatch):
    # OCR that never ends: the stand-in for the program notes the worker that started it.
    program = tmp_path / "bin/tesseract"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\necho $PPID > {tmp_path}/worker\nexec sleep 300\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    Path("root/scan.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    noted, reports = Path("worker"), []

    async def note(progress, _total, message):
        reports.append((progress, message))

    async def talk():
        async with client_of("root") as client:
            arguments = {"path": "scan.png", "ocr": True}
            call = asyncio.create_task(client.call_tool("read", arguments, progress_callback=note))
            await asyncio.to_thread(wait_until, lambda: len(reports) > 1 and noted.exists())
            worker = Path("/proc", wait_until(noted.read_text).strip())
            assert worker.exists()
            call.cancel()
            await asyncio.to_thread(wait_until, lambda: not worker.exists())
            assert not (await client.call_tool("read", {"path": "fares.pdf"})).is_error

    asyncio.run(talk())
    assert [progress for progress, _ in reports] == sorted({progress for progress, _ in reports})
    assert reports[-1][1] == "0 of 1 files read"


def test_credentials_are_refused_even_by_name(run):
    Path("root").mkdir(exist_ok=True)
    Path("root/.env").write_text("DB_PASSWORD=swordfish")
    Path("root/notes.md").symlink_to(".env")
    run("read root/.env")  # The command reads what it is told to, and so fills the cache.
    calls = [(tool, {"path": p}) for tool in ("read", "count") for p in (".env", "notes.md")]
    _, results = session([*calls, ("search", {"query": "password", "path": ".env"})], "root")
    assert all(is_error and "credentials" in text for is_error, text in results)


def test_blank_arguments_are_absent_and_a_number_is_seconds():
    blank = {"cursor": "", "place": None, "pages": "", "format": "", "max_tokens": None}
    times = [
        {"start": 200, "end": 210.5},
        {"start": "200", "end": "210.5"},
        {"start": "3:20", "end": "3:30.5"},
    ]
    _, results = session(
        [("read", {"path": "planning.vtt", **blank, **each}) for each in times], "root"
    )
    assert len(set(results)) == 1
    assert "Oak costs" in results[0][1]
