"""A real S3 server on loopback: rclone, serving a folder."""

import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.processes import free_port, wait_until

KEY, SECRET = "test-key", "a-secret-that-must-not-show"


class Server(NamedTuple):
    url: str
    folder: Path
    """Where the bucket's objects lie."""
    process: subprocess.Popen


@pytest.fixture
def bucket(tmp_path, monkeypatch):
    s3fs = pytest.importorskip("s3fs", reason="the extra 's3' is not installed")
    if not shutil.which("rclone"):
        pytest.skip("there is no S3 server to test with: install rclone 1.65 or newer")
    port, folder = free_port(), tmp_path / ".server" / "archive"
    folder.mkdir(parents=True)
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_PROXY": "127.0.0.1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    command = ["rclone", "serve", "s3", folder.parent, "--addr", f"127.0.0.1:{port}"]
    # Tests also write to the folder itself, so listings must not last. At 0, rclone spins.
    command += ["--auth-key", f"{KEY},{SECRET}", "--dir-cache-time", "1ms"]

    def is_up():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    s3fs.S3FileSystem.clear_instance_cache()
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(is_up)
            yield Server("s3://archive", folder, process)
        finally:
            process.kill()
