"""The cost of a whole command."""

import multiprocessing
import os
import subprocess
import sys
import time
from typing import NamedTuple

# Whatever else is installed, this runs as the default install does.
CHUNKFIT = [
    sys.executable,
    "-c",
    "import sys; sys.modules['gigatoken'] = None; from chunkfit.interfaces.cli import main; main()",
]


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float
    """Of the process, or of its largest child."""


def cost_of(*command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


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
