"""`make demo` prints what `demo.txt` shows. CI also holds the default install to that."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.shared_data import ROOT


@pytest.mark.skipif(not shutil.which("make"), reason="make is not on PATH")
def test_the_demo_answers_its_question_without_a_warning(run):
    shutil.copytree(ROOT / "examples", "examples")
    already_installed = [f"VENV={sys.prefix}", f"--assume-old={sys.prefix}/.base"]
    printed = subprocess.check_output(
        ["make", "--silent", "--file", ROOT / "Makefile", *already_installed, "demo"],
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"MAKEFLAGS": ""},  # It may be make that runs the tests.
    )
    assert printed == (ROOT / "tests/demo.txt").read_text(encoding="utf-8")
    assert "Oak costs thirty-one thousand" in printed
    assert "warning" not in printed
    assert Path("out/demo/report.html").exists()
