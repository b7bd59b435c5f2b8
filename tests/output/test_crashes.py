import os
import subprocess
import sys
from pathlib import Path

import pytest

from chunkfit import chunk_file, verify
from tests.folders import snapshot
from tests.meetings import EXAMPLES, speech, write_vtt
from tests.processes import CHUNKFIT

SCRIPT = Path(__file__).with_name("interrupted_write.py")


def visible_files(folder):
    return {name: data for name, data in snapshot(folder).items() if not name.startswith(".")}


@pytest.mark.parametrize("fault", ["kill", "full disk"])
def test_a_write_that_stops_at_any_step_leaves_no_index_that_lies(run, fault):
    Path("a.html").write_text("".join(f"<h1>Part {n}</h1><p>Some text.</p>" for n in range(4)))
    chunk_file("a.html", "earlier", layout="markdown")
    subprocess.run([sys.executable, SCRIPT, fault, "a.html", "earlier", "steps"], check=True)
    old, new = snapshot("earlier"), snapshot("steps-whole")
    states = []
    for folder in sorted(Path("steps").iterdir(), key=lambda path: int(path.name)):
        files = visible_files(folder)
        assert files in (old, new) or "index.json" not in files
        states.append("old" if files == old else "new" if files == new else "no index")
        chunk_file("a.html", folder, layout="json", target_tokens=200)
        assert snapshot(folder) == new
    assert states.count("old") > 6  # At least while each file is staged.
    assert states.count("no index") > 6


def test_runs_on_one_folder_do_not_mix(run):
    write_vtt("a.vtt", speech(1500))
    commands = [
        [*CHUNKFIT, "chunk", "a.vtt", "-o", "out", "-q", "--target-tokens", str(n)]
        for n in (400, 500, 600, 700)
    ]
    assert [process.wait() for process in list(map(subprocess.Popen, commands))] == [0] * 4
    assert verify("out", "a.vtt") == []
    assert snapshot("out") == visible_files("out")


def test_a_rerun_mends_what_is_not_intact_or_not_current(run):
    write_vtt("a.vtt", speech(30))
    run("chunk a.vtt -o out")
    Path("out/chunks/chunk-001.json").write_text("{}")
    assert "unchanged" not in run("chunk a.vtt -o out").stderr
    assert "unchanged" not in run("chunk a.vtt -o out --raw-text").stderr
    write_vtt("a.vtt", speech(31))
    assert "unchanged" not in run("chunk a.vtt -o out --raw-text").stderr
    index = Path("out/index.json")
    index.write_text(index.read_text().replace('"chunkfit ', '"chunkfit 0.0-'))
    assert "unchanged" not in run("chunk a.vtt -o out --raw-text").stderr
    assert "unchanged" in run("chunk a.vtt -o out --raw-text").stderr
    assert verify("out", "a.vtt") == []


@pytest.mark.parametrize("flush", [True, False])
def test_chunks_reach_the_disk_before_their_index_is_in_place(tmp_path, monkeypatch, flush):
    flushed_early, real_fsync = set(), os.fsync

    def watched_fsync(descriptor):
        if not (tmp_path / "index.json").exists():
            flushed_early.add(os.fstat(descriptor).st_ino)
        real_fsync(descriptor)

    monkeypatch.setattr(os, "fsync", watched_fsync)
    chunk_file(EXAMPLES / "planning.vtt", tmp_path, target_tokens=500, flush=flush)
    written = {path.stat().st_ino for path in [tmp_path, *tmp_path.rglob("*")]}
    assert flushed_early == (written if flush else set())
