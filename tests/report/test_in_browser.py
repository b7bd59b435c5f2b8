import json

import pytest
from playwright.sync_api import expect

from chunkfit import Segment
from tests.report.pages import (
    HANDBOOK,
    LAYOUTS,
    document_report,
    headings,
    meeting,
    meeting_report,
    report_of,
    scrolls_sideways,
)

MARKUP = "</script><!--<img src=x id=leak>\"'&amp;{{ 7 * 7 }}"
HEBREW = "שלום עולם, מה נשמע?"
FIRST_LETTER = """(words) => {
  const range = new Range();
  range.selectNode(document.createTreeWalker(words, NodeFilter.SHOW_TEXT).nextNode());
  range.setStart(range.startContainer.firstChild, 0);
  range.collapse(true);
  return range.getBoundingClientRect().x;
}"""


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_text_is_shown_with_cuts_and_overlap(show, tmp_path, layout):
    page = show(meeting_report(tmp_path, meeting(), layout=layout, overlap=20))
    expect(page.locator("h1")).to_have_text("Transcript")
    expect(page.locator("#chunk-1 .cut")).to_contain_text("cut ")
    expect(page.locator("#chunk-1 .overlap")).to_have_count(0)
    repeated = page.locator("#chunk-2 .overlap").last.text_content()
    assert page.locator("#chunk-1 .words").last.text_content().endswith(repeated)


def test_speech_names_and_warnings_stay_text(show, tmp_path):
    segments = [Segment("1", 0, 9, MARKUP, MARKUP), Segment("2", 9, 20, "דנה", HEBREW)]
    meeting_report(tmp_path, segments, 2_000)
    index = tmp_path / "out/index.json"
    index.write_text(json.dumps(json.loads(index.read_bytes()) | {"warnings": [MARKUP]}))
    page = show(report_of(tmp_path / "out"))
    page.fill("#search", "<img")
    for selector in (".words", ".who bdi", ".names bdi", ".warnings li"):
        assert MARKUP in page.locator(selector).all_text_contents()
    expect(page.locator("#leak")).to_have_count(0)


def test_headings_and_file_names_stay_text(show, tmp_path):
    name = "<img id=leak>&amp;.md"
    page = show(document_report(tmp_path, f"# `{MARKUP}`\n\n{MARKUP}", name, contextualize=True))
    expect(page.locator("h1")).to_have_text(name)
    for selector in ("a.section", ".context", ".words", ".chunk header"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    expect(page.locator("#leak")).to_have_count(0)


@pytest.mark.parametrize("kind", ["transcript", "document"])
def test_right_to_left_text_starts_on_the_right_after_overlap_too(show, tmp_path, kind):
    said = [f"مرحبا بكم في الميناء {n}." for n in range(30)]
    if kind == "document":
        html = document_report(tmp_path, " ".join(said), target_tokens=100, overlap=30)
    else:
        segments = [Segment(str(n), None, None, "Dana", text) for n, text in enumerate(said, 1)]
        html = meeting_report(tmp_path, segments, 300, overlap=30)
    page = show(html)
    expect(page.locator("#chunk-2 .overlap")).to_have_count(1)
    for words in page.locator("#chunk-1 .words, #chunk-2 .words").all():
        first, line = words.evaluate(FIRST_LETTER), words.bounding_box()
        assert first > line["x"] + line["width"] - 100


def test_only_the_chunks_near_the_reader_are_drawn(show, hundred_chunks):
    page = show(hundred_chunks, "#chunk-90")
    expect(page.locator("#chunk-90")).to_be_in_viewport()
    assert headings(page) == [f"Chunk {n}" for n in range(61, 101)]
    expect(page.get_by_text("Later chunks")).to_be_hidden()
    page.get_by_text("Earlier chunks").click()
    expect(page.locator("#chunk-60")).to_be_in_viewport()
    page.get_by_text("Later chunks").click()
    expect(page.locator("#chunk-81")).to_be_in_viewport()


def test_the_keyboard_goes_from_the_chart_to_the_text(show, hundred_chunks):
    page = show(hundred_chunks)
    page.fill("#search", "Point 1 ")
    page.focus(".gauge :checked")
    page.keyboard.press("ArrowRight")
    page.focus("#sizes .chart")
    for key in ("End", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#sizes .readout")).to_contain_text("Chunk 99")
    expect(page.locator("#sizes .readout")).to_contain_text("bytes")
    expect(page.locator(".plot:visible")).to_contain_text("256,000")
    page.keyboard.press("Enter")
    expect(page.locator("#chunk-99")).to_be_focused()
    expect(page.locator("#chunk-99")).to_be_in_viewport()


def test_the_outline_has_headings_from_inside_chunks_and_leads_to_them(show, tmp_path):
    page = show(document_report(tmp_path, HANDBOOK, profile="claude-code", target_tokens=1_000))
    titles = page.locator("a.section bdi").all_text_contents()
    assert titles == ["Harbour", "Pier 1", "Pier 2", "Pier 3"]
    assert headings(page) == ["Chunk 1", "Chunk 2"]
    page.focus("a.section[tabindex='0']")
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(page.locator(".chunk:focus .current")).to_have_text("## Pier 3")


def test_fifty_speakers_fold_away(show, tmp_path):
    page = show(meeting_report(tmp_path, meeting(200, 50), 2_000))
    expect(page.locator(".names li:visible")).to_have_count(8)
    page.get_by_text("42 more speakers").click()
    expect(page.locator(".names li:visible")).to_have_count(50)


def test_nothing_overflows_a_narrow_screen(show, tmp_path):
    long = "Llanfair" * 20
    for html in (
        meeting_report(tmp_path, [Segment("1", 0, 9, long, long)], 2_000),
        document_report(tmp_path, f"# {long}\n\n{long}", f"{long}.md"),
    ):
        page = show(html)
        page.set_viewport_size({"width": 320, "height": 640})
        assert not scrolls_sideways(page)


def test_colours_follow_the_readers_scheme(show, tmp_path, pytestconfig):
    if pytestconfig.getoption("browser") == "firefox":
        pytest.skip("Playwright cannot set the colour scheme of a stock Firefox")
    page = show(meeting_report(tmp_path, meeting(4)))

    def red_of(part):
        return int(page.evaluate(f"getComputedStyle(document.body).{part}")[4:].split(",")[0])

    page.emulate_media(color_scheme="light")
    assert red_of("color") < 64 < 192 < red_of("backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert red_of("backgroundColor") < 64 < 192 < red_of("color")
