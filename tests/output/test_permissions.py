"""Output is no more widely readable than its input."""

import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def source(run):
    before = os.umask(0o022)
    Path("in").mkdir()
    Path("in/a.html").write_text("<h1>Pay</h1><p>Ana earns more.")
    yield Path("in/a.html")
    os.umask(before)


def modes(folder):
    return {path.stat().st_mode & 0o777 for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_chunks_and_their_report_follow_the_input(run, source, mode):
    source.chmod(mode)
    run("chunk in/a.html -o out --layout markdown")
    run("report out")
    assert modes("out") == {mode}


def test_a_closed_folder_protects_what_is_made_from_its_files(run, source):
    source.parent.chmod(0o700)
    run("chunk in -o out")
    assert modes("out") == {0o600}


def test_output_is_closed_once_its_input_is(run, source):
    run("chunk in -o out")
    source.chmod(0o600)
    run("chunk in -o out")
    assert modes("out/a.html") == {0o600}
