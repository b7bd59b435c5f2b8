"""Calls that are made at once give what they give one by one."""

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chunkfit
from tests.shared_data import ROOT

NAMES = [f"in/{name}.md" for name in ("a", "b", "c", "sub/d", "sub/e")] + ["in/cut.pdf"]
PROGRAM = (
    "import json, sys; from tests.passages.test_parallel_calls import at_once; "
    "print(json.dumps(at_once(int(sys.argv[1]))))"
)


def calls(seed):
    chance = random.Random(seed)
    for _ in range(16):
        name, several = chance.choice(NAMES), chance.sample(NAMES, 2)
        folder = chance.choice(["in", "in/sub"])
        yield chance.choice(
            [
                ("read", name),
                ("outline", chance.choice([name, folder])),
                ("search", "ferry number 7", chance.choice([name, several, folder])),
                ("search", "fery", folder),
            ]
        )


def answer(call, cache=True):
    try:
        found = getattr(chunkfit, call[0])(*call[1:], 300, tokenizer="heuristic", cache=cache)
    except chunkfit.ChunkfitError as error:
        return str(error)
    return [found.text, found.warnings]


def at_once(seed):
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(answer, calls(seed)))


def test_threads_and_processes_on_a_fresh_cache(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("in/sub").mkdir(parents=True)
    for size, name in enumerate(NAMES[:-1]):
        lines = (f"The ferry number {n} leaves {name} at six.\n\n" for n in range(1 + 30 * size))
        Path(name).write_text("".join(lines))
    Path("in/cut.pdf").write_text("%PDF-1.4\n1 0 obj\n")
    settings = {"stdout": subprocess.PIPE, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    others = [subprocess.Popen([sys.executable, "-c", PROGRAM, n], **settings) for n in "12"]
    due = [[answer(call, cache=False) for call in calls(seed)] for seed in range(3)]
    found = [at_once(0), *(json.loads(other.communicate()[0]) for other in others)]
    assert found == due
    assert any(isinstance(result, str) for results in due for result in results)
