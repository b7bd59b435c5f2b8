"""Runs LibreOffice, the independent reader that the office benchmarks compare with."""

import subprocess
import tempfile
from pathlib import Path


def convert(paths, target, folder):
    """Save each of `paths` in `folder`, as `target`: a suffix, and perhaps a filter's options."""
    with tempfile.TemporaryDirectory() as profile:
        settings = f"-env:UserInstallation={Path(profile).as_uri()}"
        command = ["soffice", settings, "--headless", "--convert-to", target, "--outdir", folder]
        subprocess.run([*command, *paths], check=True, capture_output=True)
