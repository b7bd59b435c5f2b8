import signal
import subprocess
import sys
from pathlib import Path

import pytest

from chunkfit import chunk_file, verify
from tests.folders import snapshot
from tests.meetings import speech, write_vtt
from tests.processes import CHUNKFIT

MINE = {"chunks/chunk-1.md": b"notes", "chunks/chunk-001.json": b"{}", "chunks/chunk-002.md": b"x"}
# It interrupts itself once the old index is gone.
CTRL_C_IN_COMMIT = """
import os, signal, sys, chunkfit
def watch(event, arguments):
    if event == "os.rename" and not os.path.exists("out/index.json"):
        signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(watch)
try:
    chunkfit.chunk_file("a.vtt", "out", target_tokens=400)
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.fixture(autouse=True)
def meeting(run):
    write_vtt("a.vtt", speech(60))


def test_files_named_like_chunks_are_kept_and_stop_a_run_that_needs_their_name(run):
    Path("out/chunks").mkdir(parents=True)
    for name, data in MINE.items():
        Path("out", name).write_bytes(data)
    run("chunk a.vtt -o out --layout jsonl")
    run("chunk a.vtt -o out --layout markdown")
    assert "unchanged" in run("chunk a.vtt -o out --layout markdown").stderr
    before = snapshot("out")
    assert MINE.items() <= before.items()
    assert "chunk-001.json was not written by chunkfit" in run("chunk a.vtt -o out", 1).stderr
    assert snapshot("out") == before


@pytest.mark.parametrize("layout", ["json", "markdown"])
def test_our_own_chunks_are_known_without_their_index(run, layout):
    run(f"chunk a.vtt -o out --layout {layout} --target-tokens 300")
    Path("out/index.json").unlink()
    run("chunk a.vtt -o out --layout jsonl")
    assert set(snapshot("out")) == {"index.json", "chunks.jsonl"}


def test_a_report_replaces_no_other_page_and_a_failed_one_not_even_ours(run):
    run("chunk a.vtt -o out")
    Path("mine.html").write_text("<p>Mine")
    run("report out -o mine.html", status=2)
    assert Path("mine.html").read_text() == "<p>Mine"
    run("report out -o ours.html")
    before = snapshot(".")
    limited = [
        "sh",
        "-c",
        'ulimit -f 4; exec "$@"',
        "sh",
        *CHUNKFIT,
        "report",
        "out",
        "-o",
        "ours.html",
    ]
    assert subprocess.run(limited, capture_output=True).returncode == 1
    assert snapshot(".").items() >= before.items()


def test_ctrl_c_waits_for_the_commit():
    chunk_file("a.vtt", "out", target_tokens=300)
    assert subprocess.check_output([sys.executable, "-c", CTRL_C_IN_COMMIT]).split() == [
        b"interrupted"
    ]
    assert verify("out", "a.vtt") == []


def test_ctrl_c_while_the_command_loads_shows_no_traceback():
    program = (
        "import signal, sys; from chunkfit.interfaces.cli import main\n"
        "signal.signal(2, signal.default_int_handler)\n"
        "sys.addaudithook(lambda e, a: a[:1] == ('click',) and signal.raise_signal(2))\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def test_a_file_that_goes_while_a_rerun_looks_at_it_is_no_error():
    program = (
        "import os, sys, chunkfit\n"
        "def watch(event, a):\n"
        "    if event == 'open' and str(a[0]) == 'out/index.json' and next(opens) == step:\n"
        "        os.remove('out/index.json')\n"
        "opens = iter(range(99)); step = -1; sys.addaudithook(watch)\n"
        "for due in range(4):\n"
        "    step = -1; chunkfit.chunk_file('a.vtt', 'out', layout='markdown')\n"
        "    opens, step = iter(range(99)), due; chunkfit.chunk_file('a.vtt', 'out')\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert verify("out", "a.vtt") == []


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("chunk . -o loop", 1, "cannot write to loop"),
        ("chunk a.vtt -o - >&-", 1, "stdout is closed"),
        ("chunk - -o - <&-", 1, "stdin is closed"),
        (f"chunk a.vtt --target-tokens 1{'0' * 400}", 2, "digits"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_odd_surroundings_get_one_line(line, status, cause):
    Path("loop").symlink_to("loop")
    done = subprocess.run(
        f"{' '.join(CHUNKFIT)} {line}", shell=True, capture_output=True, text=True
    )
    (message,) = done.stderr.splitlines()
    assert done.returncode == status
    assert cause in message
