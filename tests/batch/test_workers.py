import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from chunkfit import chunk_files
from tests.effort import scaled
from tests.folders import read_json, snapshot
from tests.meetings import speech, write_vtt
from tests.processes import CHUNKFIT, dask_cluster, free_port, wait_until

pytestmark = pytest.mark.new_workers

# Python runs this in every process that it starts, workers included.
DIES_ON_POISON = """
import os, sys
def watch(event, arguments):
    if event == "open" and str(arguments[0]).endswith("poison.txt"):
        os.kill(os.getpid(), 9)
sys.addaudithook(watch)
"""


def heed_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def write_meetings(number, cues):
    for n in range(number):
        write_vtt(f"in/{n}.vtt", speech(cues + n))


def test_a_file_that_kills_its_worker_fails_alone_among_a_thousand(run, monkeypatch):
    Path("in").mkdir()
    for name in (*range(scaled(999)), "150-poison"):
        Path(f"in/{name}.txt").write_text(f"This is file {name}.")
    Path("sitecustomize.py").write_text(DIES_ON_POISON)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    assert "150-poison.txt killed its worker" in run("chunk in -o out --jobs 2", status=1).stderr
    failed = [
        f["source"] for f in read_json("out/manifest.json")["files"] if f["status"] == "failed"
    ]
    assert failed == ["150-poison.txt"]
    assert len(list(Path("out").glob("*/index.json"))) == scaled(999)
    assert not list(Path("out").glob("*/.*"))


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.killpg, signal.SIGHUP, 129),
        (os.kill, signal.SIGTERM, 143),
        (os.kill, signal.SIGKILL, -9),
    ],
)
def test_a_stopped_batch_leaves_no_worker_and_no_temporary_file(run, send, number, status):
    write_vtt("in/0.vtt", speech(4000))
    for n in range(1, 20):
        shutil.copy("in/0.vtt", f"in/{n}.vtt")
    process = subprocess.Popen(
        [*CHUNKFIT, "chunk", "in", "-o", "out", "--jobs", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=heed_signals,
    )
    wait_until(lambda: list(Path("out").glob("*/.chunkfit.staging")))
    send(process.pid, number)
    stderr = process.communicate()[1]  # It returns once every worker has let go of the pipe.
    assert process.returncode == status
    assert stderr == b"" or number == signal.SIGKILL
    # The record of what the run began stays for the next one, which also clears a dead run's lock.
    left = {"begun", "lock", "staging"} if number == signal.SIGKILL else {"begun"}
    assert set(Path("out").rglob(".*")) == {Path(f"out/.chunkfit.{name}") for name in left}
    assert len(list(Path("out").glob("*/index.json"))) < 20
    for n in range(1, 20):
        Path(f"in/{n}.vtt").unlink()
    run("chunk in -o out")
    assert list(Path("out").rglob(".*")) == []


def test_an_unreachable_scheduler_is_named(run):
    write_meetings(2, 3)
    address = f"tcp://127.0.0.1:{free_port()}"
    assert (
        f"cannot reach a Dask scheduler at {address}"
        in run(f"chunk in -o out --scheduler {address}", 1).stderr
    )


def misbehaving():
    """A tokenizer that travels to workers by value."""

    def count(text):
        while "hangs" in text:
            pass
        return len(bytearray(1 << 60) if "greedy" in text else text)

    return count


def assert_only_the_culprits_fail(**where):
    for name in ("fine", "greedy", "hangs", "sound"):
        Path(f"{name}.txt").write_text(f"This one {name}.")
    files = chunk_files(
        sorted(Path().glob("*.txt")), "out", tokenizer=misbehaving(), timeout=3, **where
    ).files
    assert [entry.error for entry in files] == [
        None,
        "greedy.txt ran out of memory. Split it, or lower --jobs.",
        "hangs.txt was stopped after 3 s. Allow it more with --timeout.",
        None,
    ]
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "fine.txt",
        "manifest.json",
        "sound.txt",
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_that_hangs_or_runs_out_of_memory_fails_alone(run, jobs):
    assert_only_the_culprits_fail(jobs=jobs)


@pytest.fixture(scope="module")
def sound_cluster(tmp_path_factory):
    """Gives one cluster until its scheduler is killed. By then a test has killed a worker too."""
    stack, running = ExitStack(), None

    def sound():
        nonlocal running
        if running is None or running[1].poll() is not None:
            stack.close()
            running = stack.enter_context(dask_cluster(tmp_path_factory.mktemp("cluster")))
        return running

    with stack:
        yield sound


@pytest.fixture
def cluster(sound_cluster):
    return sound_cluster()


def test_the_same_holds_on_dask(run, cluster):
    assert_only_the_culprits_fail(scheduler=cluster[0])


def test_dask_gives_the_same_bytes_even_if_a_worker_is_killed(run, cluster):
    address, _, worker, _ = cluster
    write_meetings(16, 600)
    run("chunk in -o local --jobs 1")
    run(f"chunk in -o whole --scheduler {address}")
    assert snapshot("whole") == snapshot("local")
    with subprocess.Popen(
        [*CHUNKFIT, "chunk", "in", "-o", "hurt", "--scheduler", address]
    ) as client:
        wait_until(lambda: len(list(Path("hurt").glob("*/index.json"))) >= 2)
        worker.kill()
    assert client.returncode == 0
    assert snapshot("hurt") == snapshot("local")


@pytest.mark.parametrize(("fault", "status", "lines"), [("Ctrl-C", 130, 0), ("no scheduler", 1, 1)])
def test_a_run_on_dask_that_is_cut_short_shows_no_traceback(run, cluster, fault, status, lines):
    address, scheduler, *_ = cluster
    write_meetings(60, 600)
    command = [*CHUNKFIT, "chunk", "in", "-o", "out", "--scheduler", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed_signals) as client:
        wait_until(lambda: list(Path("out").glob("*/index.json")))
        if fault == "Ctrl-C":
            client.send_signal(signal.SIGINT)
        else:
            scheduler.kill()
        stderr = client.communicate()[1].decode()
    assert (client.returncode, len(stderr.splitlines())) == (status, lines), stderr


def test_a_slow_file_is_named_while_it_runs(run, monkeypatch, caplog):
    monkeypatch.setattr("chunkfit.application.inputs.running._SLOW_SECONDS", 1)
    caplog.set_level("INFO", "chunkfit")
    Path("a.txt").write_text("It hangs.")
    chunk_files(["a.txt"], "out", tokenizer=misbehaving(), timeout=3)
    assert "still working on a.txt" in caplog.text


@pytest.mark.parametrize("output", ["out", "-"])
def test_one_file_can_be_guarded_too(run, output):
    write_meetings(1, 3000)
    assert "0.vtt was stopped" in run(f"chunk in/0.vtt -o {output} --timeout 0.001", 1).stderr
    assert "chunks" in run(f"chunk in/0.vtt -o {output} --timeout 300").stderr


def test_a_stop_that_lands_in_a_finalizer_is_not_lost(run, capfd):
    class Lingering:
        def __del__(self):
            while True:
                pass

    def count(text):
        Lingering()  # Python swallows the exception that ends its loop.
        while True:
            pass

    Path("a.txt").write_text("It lingers.")
    (entry,) = chunk_files(["a.txt"], "out", tokenizer=count, timeout=2).files
    assert entry.error.startswith("a.txt was stopped")
    assert capfd.readouterr().err == ""
    assert [path.name for path in Path("out").iterdir()] == ["manifest.json"]


def test_a_script_needs_no_main_guard(run):
    write_meetings(2, 3)
    Path("a.py").write_text("import chunkfit\nprint(len(chunkfit.chunk_files('in', 'o').files))")
    assert subprocess.check_output([sys.executable, "a.py"]).split() == [b"2"]
