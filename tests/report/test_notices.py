"""Warnings, what was left out, and the page of a batch."""

import json
import shlex
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.report.pages import HANDBOOK, document_report, report_of

CUE = "WEBVTT\n\nNOTE draft\n\n00:01.000 --> 00:05.000\nAna: The ferry is late.\n"
PAGE = "<nav>Home</nav><h1>Harbour</h1><p>The ferry is late.</p>"


def chunkfit(folder, *arguments):
    command = [sys.executable, "-m", "chunkfit", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_warnings_are_on_the_first_screen_however_many(show, tmp_path):
    document_report(tmp_path, HANDBOOK)
    index = tmp_path / "out/index.json"
    warnings = [f"flaw {n}" for n in range(50)]
    index.write_text(json.dumps(json.loads(index.read_bytes()) | {"warnings": warnings}))
    page = show(report_of(tmp_path / "out"))
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.get_by_text("flaw 0")).to_be_in_viewport()
    page.get_by_text("47 more warnings").click()
    assert page.locator(".warnings li:visible").all_text_contents() == warnings


@pytest.mark.parametrize(
    ("name", "text", "due"),
    [("a.vtt", CUE, "comments (1 block)"), ("a.html", PAGE, "navigation (4 characters)")],
)
def test_the_page_and_the_command_give_what_was_dropped_its_unit(show, tmp_path, name, text, due):
    (tmp_path / name).write_text(text)
    run = chunkfit(tmp_path, "chunk", name, "-o", "out")
    assert f"left out on purpose: {due}" in run.stdout + run.stderr
    expect(show(report_of(tmp_path / "out")).locator("#dropped")).to_contain_text(due)


def test_a_batch_has_one_page_that_lists_every_file(show, tmp_path):
    odd = "-it's <b id=leak>.md"
    inputs = {
        odd: HANDBOOK,
        "backwards.vtt": CUE.replace("00:01.000", "00:09.000"),
        "empty.vtt": "",
        "photo.xyz": "\0\1\2" * 9,
        **dict.fromkeys(("edited.md", "lost.md", "gone.md"), HANDBOOK),
    }
    (tmp_path / "in").mkdir()
    for name, text in inputs.items():
        (tmp_path / "in" / name).write_text(text)
    batch = ("chunk", "in", "-o", "out", "--target-tokens", "300", "--profile", "none")
    chunkfit(tmp_path, *batch)
    (tmp_path / "in/gone.md").unlink()
    chunkfit(tmp_path, *batch)
    out = tmp_path / "out"
    (out / "edited.md/chunks.jsonl").write_text("{}\n")
    (out / "lost.md/index.json").write_text("{")
    html = report_of(out)
    assert str(tmp_path) not in html
    page = show(html)

    def row(group, name):
        return page.locator(f"#{group} .file", has=page.get_by_text(name, exact=True))

    expect(page.locator(".verdict")).to_have_text("3 files failed or damaged")
    expect(row("failed", "empty.vtt")).to_contain_text("is empty")
    expect(row("failed", "edited.md")).to_contain_text("its hash differs")
    expect(row("failed", "lost.md").locator(".status")).to_have_text("damaged")
    expect(row("warned", "backwards.vtt").locator(".warnings li")).to_have_count(1)
    expect(row("skipped", "photo.xyz")).to_contain_text("its type is not one")
    expect(row("removed", "gone.md")).to_have_count(1)
    sizes = [
        c["actual_tokens"] for c in json.loads((out / odd / "index.json").read_bytes())["chunks"]
    ]
    for fact in ("unchanged", "document", f"{len(sizes)} chunks", f"largest {max(sizes)} of 300"):
        expect(row("clean", odd)).to_contain_text(fact)
    expect(page.locator("#leak")).to_have_count(0)
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    _, *arguments = shlex.split(row("clean", odd).locator("code").text_content())
    assert chunkfit(out, *arguments).returncode == 0
    assert (out / odd / "report.html").exists()
