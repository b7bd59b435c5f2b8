import json
from pathlib import Path

from tests.pdf_files import build_pdf, lines, text
from tests.pdf_pages import PROSE
from tests.transcripts.test_further_shapes import written


def test_it_gives_the_signs_the_speakers_and_what_was_left_out(run):
    Path("call.html").write_text("<nav>Home \x1b[2J</nav>" + written("<p>{who}: {text}</p>"))
    printed = run("explain call.html").stdout
    assert printed.startswith("call.html: a transcript (plain, in utf-8)\n")
    for line in ("+1.0  labels take turns", "Al Ek: 6", "navigation (", "): Home", "No warnings."):
        assert line in printed
    assert "\x1b" not in printed


def test_as_json(run):
    page = [text("Harbour news", 30), lines(PROSE, 100)]
    Path("a.pdf").write_bytes(build_pdf(page, page, page))
    found = json.loads(run("explain a.pdf --json").stdout)
    assert (found["kind"], found["format"], found["encoding"]) == ("document", "pdf", None)
    (left_out,) = found["left_out"]
    assert (left_out["kind"], left_out["amount"]) == ("page_furniture", 33)
    assert left_out["sample"].startswith("Harbour news")


def test_a_page_that_is_mostly_navigation_is_warned_of_and_not_called_whole(run):
    Path("a.html").write_text(f"<nav>{' '.join(PROSE * 2)}</nav><p>Closed today.</p>")
    assert "most of the file's text was left out (as navigation)" in run("explain a.html").stdout
    run("chunk a.html -o out")
    said = run("verify out --source a.html").stderr
    assert "most of the file's text was left out" in said
    assert "nothing of" not in said


def test_a_missing_file_is_named(run):
    assert "gone.txt" in run("explain gone.txt", status=1).stderr
