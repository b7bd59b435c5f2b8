"""The cost of a whole command."""

import compileall
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

_FOR_WORKERS = str(Path(__file__).with_name("default_install"))
COMMAND = "from chunkfit.interfaces.cli import main; main()"
# Whatever else is installed, this runs as the default install does.
CHUNKFIT = [
    sys.executable,
    "-c",
    f"import os, sys; sys.modules['gigatoken'] = None; os.environ['PYTHONPATH'] = {_FOR_WORKERS!r};"
    + COMMAND,
]


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float
    """Of the process, or of its largest child."""
    cpu_seconds: float
    """With its children."""


def release(commit, folder):
    """The command of an earlier release, taken from the checkout's history into `folder`."""
    checkout, package = Path(__file__).parent.parent, folder / commit / "chunkfit"
    package.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", f"{commit}:src"], cwd=checkout)
    subprocess.run(["tar", "-x", "-C", package], input=archive, check=True)
    shutil.copy(Path(_FOR_WORKERS, "sitecustomize.py"), package.parent)
    compileall.compile_dir(package, quiet=1)
    first = f"import sys; sys.path.insert(0, {str(package.parent)!r}); sys.modules['toktok'] = None"
    return [*CHUNKFIT[:2], f"{first}; {CHUNKFIT[2].replace(_FOR_WORKERS, str(package.parent))}"]


def cost_of(*command, stdin=None, may_fail=False):
    start = time.perf_counter()
    with Path(stdin or os.devnull).open("rb") as stream:
        process = subprocess.Popen(command, stdin=stream, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode > may_fail or process.returncode < 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime)


def in_new_process(function, *arguments):
    """The result of a call that no earlier call has left a memo for."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def best_in_turns(*actions, runs):
    """The least result of each action. They take turns, so that a busy spell slows them all."""
    rounds = [[action() for action in actions] for _ in range(runs)]
    return [min(results) for results in zip(*rounds, strict=True)]


def seconds_for(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def wall_seconds_for(action, *arguments):
    """By the clock, so that waiting for the disk counts."""
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start
