"""Warnings, what was left out, and the page of a batch."""

import json
import re

import pytest
from playwright.sync_api import expect

from chunkfit import load_chunks
from tests.report.pages import HANDBOOK, document_report, report_of, scrolls_sideways

CUE = "WEBVTT\n\nNOTE draft\n\n00:01.000 --> 00:05.000\nAna: The ferry is late.\n"
PAGE = "<nav>Home</nav><h1>Harbour</h1><p>The ferry is late.</p>"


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
def test_the_page_and_the_command_give_what_was_dropped_its_unit(
    show, run, tmp_path, name, text, due
):
    (tmp_path / name).write_text(text)
    assert f"left out on purpose: {due}" in run(["chunk", name, "-o", "out"]).output
    expect(show(report_of(tmp_path / "out")).locator("#dropped")).to_contain_text(due)


def test_a_batch_has_one_page_that_lists_every_file(show, run, tmp_path):
    odd = "-it's <b id=leak>.md"
    inputs = {
        odd: HANDBOOK,
        "backwards.vtt": CUE.replace("00:01.000", "00:09.000"),
        "broken.pdf": "%PDF-1.7 and no more",
        "photo.xyz": "\0\1\2" * 9,
        **dict.fromkeys(("edited.md", "lost.md", "gone.md"), HANDBOOK),
    }
    (tmp_path / "in").mkdir()
    for name, text in inputs.items():
        (tmp_path / "in" / name).write_text(text)
    batch = "chunk in -o out --target-tokens 300 --profile none"
    run(batch, status=None)
    (tmp_path / "in/gone.md").unlink()
    run(batch, status=None)
    out = tmp_path / "out"
    (out / "edited.md/chunks.jsonl").write_text("{}\n")
    (out / "lost.md/index.json").write_text("{")
    html = report_of(out)
    assert str(tmp_path) not in html
    page = show(html)

    def row(group, name):
        return page.locator(f"#{group} .file", has=page.get_by_text(name, exact=True))

    expect(page.locator(".verdict")).to_have_text("3 files failed or damaged")
    expect(row("failed", "broken.pdf").locator(".status")).to_have_text("failed")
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
    assert not scrolls_sideways(page)


def test_a_batch_says_which_earlier_chunks_still_load(show, tab, run, tmp_path):
    inputs = tmp_path / "in"
    inputs.mkdir()
    for name in ("emptied.md", "excluded.md", "gone.md", "sound.md"):
        (inputs / name).write_text("The ferry is late.")
    (inputs / "failing.vtt").write_text(CUE)
    (inputs / ".hidden.md").write_text("Not for the batch.")
    run("chunk in -o out --jobs 1")
    (inputs / "emptied.md").write_text("")
    (inputs / "failing.vtt").write_text("%PDF-1.7 and no more")
    (inputs / "gone.md").unlink()
    run("chunk in -o out --jobs 1 --exclude excluded.md", status=1)
    run("report out")
    tab.goto((tmp_path / "out/report.html").as_uri())

    def names(selector, text=""):
        return tab.locator(selector, has_text=text).locator("h3").all_text_contents()

    loaded = [chunk.path for chunk in load_chunks(tmp_path / "out")]
    assert loaded == ["emptied.md", "failing.vtt", "sound.md"]
    expect(tab.locator(".facts")).to_contain_text("3 chunks in all")
    assert names("#skipped .file") == [".hidden.md", "emptied.md", "excluded.md"]
    assert names("#removed .file") == ["gone.md"]
    assert names(".file", "still load with") == ["failing.vtt", "emptied.md"]
    assert names(".file", "no longer load") == ["excluded.md", "gone.md"]
    assert sorted(tab.locator(".file a").all_text_contents()) == loaded
    tab.get_by_role("link", name="emptied.md").click()
    expect(tab.locator(".words")).to_have_text("The ferry is late.")

    (inputs / "failing.vtt").write_text(CUE)
    run("chunk in -o out --jobs 1 --prune")
    show(report_of(tmp_path / "out"))
    expect(tab.locator(".verdict")).to_have_text("3 files chunked, 2 skipped")
    expect(tab.locator("#removed .reason")).to_have_text("it is gone, and its output was removed")


def test_a_page_outside_a_batch_has_no_link_to_one(show, tmp_path):
    page = show(document_report(tmp_path, HANDBOOK))
    expect(page.locator("a:not([href^='#'])")).to_have_count(0)


@pytest.mark.parametrize("page_at", ["out/report.html", "pages/all #1.html"])
def test_one_command_writes_a_batchs_pages_and_links_to_them(show, tab, run, tmp_path, page_at):
    names = ["a.md", "deep/50% #1?.md", "javascript:b.md", "report.html", "محضر.md"]
    (tmp_path / "in/deep").mkdir(parents=True)
    for name in names:
        (tmp_path / "in" / name).write_text(PAGE)
    run("chunk in -o out --jobs 1")
    target = [] if page_at.startswith("out") else ["-o", page_at]
    said = run(["report", "out", *target]).stderr
    assert said == f"Wrote {page_at}, which links to 5 pages in out\n"
    for name in names:
        tab.goto((tmp_path / page_at).as_uri())
        tab.get_by_role("link", name=name, exact=True).click()
        expect(tab.locator("h1")).to_have_text(name.removeprefix("deep/"))
        expect(tab.locator(".words")).to_contain_text("The ferry is late.")
        tab.get_by_role("link", name="All files").click()
        expect(tab.locator("h1")).to_have_text("5 files")
    run("verify out")


def test_a_file_that_can_get_no_page_is_named_and_stops_no_other(run, tmp_path):
    for name in ("edited.md", "sound.md", "taken.md"):
        (tmp_path / name).write_text(HANDBOOK)
    run("chunk edited.md sound.md taken.md -o out --layout jsonl --jobs 1")
    (tmp_path / "out/edited.md/chunks.jsonl").write_text("{}\n")
    (mine := tmp_path / "out/taken.md/report.html").write_text("<p>Mine")

    def links():
        return re.findall(r'href="\./(.*?)/', (tmp_path / "out/report.html").read_text("utf-8"))

    assert 'href="./' not in run("report out -o -").stdout
    assert not (tmp_path / "out/sound.md/report.html").exists()
    assert re.findall(r"(\S+) got no page", run("report out").stderr) == ["edited.md", "taken.md"]
    assert (links(), mine.read_text()) == (["sound.md"], "<p>Mine")
    run("report out --force")
    assert links() == ["sound.md", "taken.md"]
