"""The timeline tells stored times from estimated ones, and leaves pauses empty."""

import pytest
from playwright.sync_api import expect

from chunkfit import Segment
from tests.report.pages import LAYOUTS, data_of, is_uncovered, meeting, meeting_report

LATE_MS = 18_600_000  # 05:10:00


def spans(html):
    return [(start, end) for start, end, *_ in data_of(html)["timeline"]["spans"]]


def delayed(segments, ms):
    return [Segment(s.id, s.start_ms + ms, s.end_ms + ms, s.speaker, s.text) for s in segments]


@pytest.mark.parametrize(
    ("layout", "readout", "time", "shares"),
    [
        ("json", "00:01:00 · Wei", "00:01:00", "the speaking time"),
        ("markdown", "About 00:01:00 · probably Ana", "≈00:01:00", "all words"),
        ("jsonl", "About 00:01:00 · probably Ana", "≈00:01:00", "all words"),
    ],
)
def test_an_estimate_is_marked_where_it_is_read(show, tmp_path, layout, readout, time, shares):
    said = [
        Segment("1", 30_000, 50_000, "Ana", "The tide is in. " * 20),
        Segment("2", 50_000, 90_000, "Wei", "Let me think. " * 5),
        Segment("3", 90_000, 100_000, "Ana", "Take your time."),
    ]
    page = show(meeting_report(tmp_path, said, 2_000, layout=layout))
    expect(page.locator("#timeline .note")).to_contain_text(f"Shares are of {shares}.")
    page.focus("#timeline .chart")
    expect(page.locator("#timeline .readout")).to_have_text("00:00:30 · Ana · Chunk 1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#timeline .readout")).to_have_text(f"{readout} · Chunk 1")
    page.keyboard.press("Enter")
    expect(page.locator("time.picked")).to_have_text(time)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("pause", [45_000, 7_200_000])
def test_a_pause_is_given_to_no_speaker(tmp_path, layout, pause):
    said = meeting(120)
    html = meeting_report(tmp_path, said[:55] + delayed(said[55:], pause), 9_000, layout=layout)
    assert max(end for start, end in spans(html) if start < 220_000) == 220_000
    assert min(start for start, _ in spans(html) if start >= 220_000) == 220_000 + pause


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_turn_with_no_end_lasts_until_the_next_if_its_words_can(tmp_path, layout):
    starts = [("Ana", 0), ("Wei", 2_000), ("Ana", 4_000), ("Wei", 7_000), ("Ana", 40_000)]
    said = [Segment("1", start, None, name, "The tide is in.") for name, start in starts]
    html = meeting_report(tmp_path, said, None, chunk_size=1, layout=layout)
    assert [end for _, end in spans(html)] == [2_000, 4_000, 7_000, 9_000, 42_000]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("opening", [[], [Segment("0", None, None, "Ana", "Are we on?")]])
def test_a_late_start_is_where_the_axis_begins(show, tmp_path, layout, opening):
    said = opening + delayed(meeting(60), LATE_MS)
    page = show(meeting_report(tmp_path, said, 9_000, layout=layout))
    expect(page.locator(".facts li").first).to_have_text("05:10:00–05:14:00")
    ticks = page.locator(".ticks text").all_text_contents()
    assert (ticks[0], ticks[-1]) == ("05:09:00" if opening else "05:10:00", "05:14:00")
    page.focus("#timeline .chart")
    page.keyboard.press("End")
    expect(page.locator("#timeline .readout")).to_contain_text("05:13:00")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_readout_stays_on_screen_beside_the_last_of_fifty_speakers(show, tmp_path, width):
    page = show(meeting_report(tmp_path, meeting(200, 50), 2_000))
    page.set_viewport_size({"width": width, "height": 640})
    page.get_by_text("42 more speakers").click()
    page.locator(".names li").last.evaluate("(name) => name.scrollIntoView({ block: 'center' })")
    chart = page.locator("details .chart").bounding_box()
    page.mouse.move(chart["x"] + chart["width"] * 0.495, chart["y"] + chart["height"] - 10)
    expect(page.locator("#timeline .readout")).to_contain_text("Speaker 50")
    assert is_uncovered(page.locator("#timeline .readout"))
