"""Text runs the way that most of its letters do, and keeps its lines."""

import pytest
from playwright.sync_api import expect

from chunkfit import Segment
from tests.report.pages import LAYOUTS, document_report, meeting_report

ARABIC = "مرحبا بكم في الميناء."
CUES = [
    ("ltr", "Welcome 🙂 to the harbour."),
    ("rtl", ARABIC),
    ("ltr", "شكرا is how they thank the crew."),
    ("rtl", f"OK {ARABIC}"),
]
# Whether the last character is drawn to the left of the one before it.
SIDES = """(lines) => lines.map((line) => {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  let node;
  while (walker.nextNode()) if (walker.currentNode.data.trim()) node = walker.currentNode;
  const [before, last] = [2, 1].map((back) => {
    const [range, at] = [new Range(), node.data.trimEnd().length - back];
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect().x;
  });
  return [last < before ? "rtl" : "ltr", line.textContent.trim()];
})"""


def shown(page):
    return list(map(tuple, page.locator(".words").evaluate_all(SIDES)))


def subtitles(texts):
    return "".join(
        f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n"
        for n, text in enumerate(texts)
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_cue_of_subtitles_runs_its_own_way(show, tmp_path, layout):
    srt = subtitles(text for _, text in CUES)
    page = show(document_report(tmp_path, srt, "film.srt", layout=layout))
    assert shown(page) == CUES
    page.fill("#search", "harbour. مرحبا")
    assert page.locator("mark").all_text_contents() == ["harbour. ", "مرحبا"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_speaker_changes_between_arabic_and_english_within_a_turn(show, tmp_path, layout):
    said = [
        Segment(str(n), n * 900, n * 900 + 900, "Dana", text) for n, (_, text) in enumerate(CUES)
    ]
    page = show(meeting_report(tmp_path, said, 2_000, layout=layout))
    assert page.locator(".turn .who bdi").all_text_contents() == ["Dana"]
    assert shown(page) == CUES
    page.fill("#search", "crew. OK مرحبا")
    assert page.locator("mark").all_text_contents() == ["crew. ", "OK مرحبا"]
    assert shown(page) == CUES


def test_cues_that_end_no_sentence_are_told_apart_where_they_are_stored(show, tmp_path):
    cues = [("ltr", "and then,"), ("rtl", f"OK. {ARABIC}")]
    srt = subtitles(text for _, text in cues)
    assert shown(show(document_report(tmp_path, srt, "film.srt", layout="json"))) == cues


def test_each_line_of_a_document_runs_its_own_way_but_not_of_code(show, tmp_path):
    assert shown(show(document_report(tmp_path, "\n\n".join(text for _, text in CUES)))) == CUES
    page = show(document_report(tmp_path, f'def f():\n    x = "{ARABIC}"\n', "greet.py"))
    assert [side for side, _ in shown(page)] == ["ltr"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_turn_keeps_the_lines_of_its_lists_and_code(show, tmp_path, layout):
    listing = "Do this:\n- moor\n- pump\n\n```\nif wet:\n    pump()\n```"
    said = [Segment("1", 0, 9_000, "Ana", "Well."), Segment("2", 9_000, 60_000, "Ana", listing)]
    page = show(meeting_report(tmp_path, said, 2_000, layout=layout))
    assert page.locator(".words").inner_text() == f"Well.\n{listing}"
    page.click("#timeline .chart")
    expect(page.locator("mark.current")).to_contain_text(listing)
