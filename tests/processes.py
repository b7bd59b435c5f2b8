"""chunkfit as a real process."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

CHUNKFIT = [sys.executable, "-m", "chunkfit"]


def wait_until(condition, seconds=90):
    """The first true result of `condition`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.005)
    return result


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def dask_cluster(folder):
    """A scheduler's address, its process, and those of two workers, each in a folder of its own."""
    from distributed import Client

    port, started = free_port(), []
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    # Left alone, each process samples its own stack and clock many times a second.
    environment = os.environ | {
        "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
        "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    }

    def start(*arguments):
        (own := folder / str(len(started))).mkdir(parents=True)
        command = [sys.executable, "-m", "dask", *arguments, *local]
        started.append(
            subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=own, env=environment)
        )

    def is_ready():
        with suppress(OSError), Client(address, timeout=2, set_as_default=False) as client:
            return len(client.nthreads()) == 2

    try:
        start("scheduler", "--port", str(port))
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        wait_until(is_ready)
        yield address, *started
    finally:
        for process in started:
            process.kill()
            process.wait()
