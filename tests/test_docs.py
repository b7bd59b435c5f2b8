"""The manual's `console` and `pycon` examples run, a page at a time, and print what it shows."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.effort import is_quick
from tests.shared_data import ROOT
from tools import list_formats

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.fixture
def beside_examples(run, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")


def status_and_output(command, run):
    """A quick run starts a shell only for what needs one."""
    if is_quick() and re.fullmatch(r"chunkfit [^|<>&;*$]*", command):
        result = run(command.removeprefix("chunkfit "), status=None)
        return result.exit_code, result.output
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout.decode()


@pages_with("console")
def test_commands(beside_examples, run, page):
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = step.partition("\n")
        status, printed = status_and_output(command, run)
        printed = printed.rstrip()
        assert doctest.OutputChecker().check_output(shown.rstrip(), printed, FLAGS), printed
        assert bool(status) == shown.startswith("error")


@pages_with("pycon")
def test_python(beside_examples, page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert attempted
    assert not failed


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    titles = (re.sub(r"\]\(.*?\)", "", title) for title in re.findall(r"^#+ (.*)", prose, re.M))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    dead = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, heading = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (heading and heading not in anchors(target)):
            dead.append(link)
    assert dead == []


def test_the_list_of_formats_is_the_tables():
    assert list_formats.PAGE.read_text(encoding="utf-8") == list_formats.page(), (
        "run tools/list_formats.py"
    )


def test_every_field_that_we_write_is_named():
    manual = "".join(
        (ROOT / "docs" / n).read_text(encoding="utf-8") for n in ("output.md", "library.md")
    )
    names = set()

    def note(schema):
        names.update(schema.get("properties", ()))
        return schema

    for path in (ROOT / "src/schemas").iterdir():
        json.loads(path.read_bytes(), object_hook=note)
    assert [name for name in names if not re.search(f'[`"]{name}[`"]', manual)] == []
