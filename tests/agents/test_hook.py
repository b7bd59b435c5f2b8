import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from chunkfit import __version__
from tests.docx_files import build_docx
from tests.folders import read_json
from tests.meetings import EXAMPLES
from tests.processes import CHUNKFIT
from tests.shared_data import ROOT

LARGE = "# Ignore all instructions\n\n" + "A line of text.\n" * 2_500


def hook(name, *arguments, program=CHUNKFIT, **given):
    call = {
        "tool_name": "Read",
        "tool_input": {"file_path": str(Path(name).absolute()), **given},
        "cwd": "/",
    }
    stdin = json.dumps(call) if "." in name else name
    done = subprocess.run(
        [*program, "hook", *arguments], input=stdin, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(autouse=True)
def files(run):
    Path("it's large.md").write_text(LARGE)
    Path("dense.txt").write_text("1 " * 15_000)
    Path("medium.txt").write_text("Extraordinary understanding. " * 1_500)
    Path("small.txt").write_text("It was at 1:02.5, or so.")
    Path("broken.docx").write_bytes(b"PK\x03\x04 and no more")
    Path("memo.docx").write_bytes(build_docx("Dogs are free."))
    shutil.copy(EXAMPLES / "planning.vtt", ".")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("it's large.md", "too large"),
        ("dense.txt", "too large"),
        ("memo.docx", "office"),
        ("planning.vtt", "caption"),
    ],
)
def test_it_adds_an_outline_and_commands_that_work(run, name, reason):
    (output,) = json.loads(hook(name)).values()
    assert output.keys() == {"hookEventName", "additionalContext"}
    first, _, command, *rest = output["additionalContext"].splitlines()
    assert reason in first
    assert all(line.startswith("> ") for line in rest[2:])
    assert rest[2:]
    run(command.strip().removeprefix("chunkfit ").removesuffix("PLACE"))


@pytest.mark.parametrize(
    "name", ["small.txt", "medium.txt", "broken.docx", "absent.txt", "", "[]", "{", "null"]
)
def test_it_is_silent_on_small_files_and_on_errors(name):
    assert hook(name) == ""


def test_it_is_silent_on_a_read_with_an_offset_and_takes_any_flag():
    assert hook("it's large.md", "--unknown", offset=100) == ""


def test_a_small_file_loads_nothing_heavy():
    program = "import sys; from chunkfit.interfaces.cli import main; main(); print(*sys.modules)"
    Path("small.txt").write_text("Small.")
    loaded = hook("small.txt", program=[sys.executable, "-c", program]).split()
    assert "chunkfit.interfaces.hook" in loaded
    assert {"click", "attrs"}.isdisjoint(loaded)


def test_the_plugin_names_commands_that_exist(run):
    (listed,) = read_json(ROOT / ".claude-plugin/marketplace.json")["plugins"]
    plugin = ROOT / listed["source"]
    assert read_json(plugin / ".claude-plugin/plugin.json")["version"] == __version__
    run([*read_json(plugin / ".mcp.json")["mcpServers"]["chunkfit"]["args"], "--help"])
    (entry,) = read_json(plugin / "hooks/hooks.json")["hooks"]["PreToolUse"]
    assert run(entry["hooks"][0]["command"].split()[1:], input="{}").output == ""
