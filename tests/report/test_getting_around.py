"""The keyboard, a finger, Back and the printer."""

import io

import pypdfium2
import pytest
from playwright.sync_api import expect

from chunkfit import Segment
from tests.report.pages import LAYOUTS, headings, is_uncovered, meeting, meeting_report

# A click by Playwright may scroll first.
OPEN = "(link) => { link.focus({ preventScroll: true }); link.click(); }"
PLACE = """() => ({
  scrolled: Math.round(scrollY),
  drawn: [...document.querySelectorAll(".chunk")].map((chunk) => chunk.id),
  current: document.querySelector(".current")?.closest(".chunk").id,
  controls: ["search", "selection", "found"].map((id) => document.getElementById(id).value),
})"""


@pytest.mark.parametrize("button", ["#later", "#earlier"])
def test_space_after_more_chunks_goes_one_screen_down(show, hundred_chunks, button):
    page = show(hundred_chunks, "#chunk-50")
    page.click(button)
    drawn, scrolled = headings(page), page.evaluate("scrollY")
    page.keyboard.press("Space")
    assert headings(page) == drawn
    page.locator("html").evaluate(
        "async (_, to) => { for (let n = 0; n < 300 && scrollY < to; n++)"
        " await new Promise(requestAnimationFrame); }",
        scrolled + 400,
    )
    assert 400 <= page.evaluate("scrollY") - scrolled <= 720


@pytest.mark.parametrize("way", ["search", "link", "list"])
def test_back_returns_to_the_same_place_search_and_counter(show, tmp_path, way):
    segments = [
        Segment("1", None, None, "Ana", "Shut." if n % 2 else "The tide is in. " * 60)
        for n in range(120)
    ]
    page = show(meeting_report(tmp_path, segments, None, chunk_size=1, layout="markdown"))
    if way == "search":
        page.fill("#search", "shut")
        page.press("#search", "Enter")
    elif way == "link":
        page.click("[href='#show-tiny']")
    else:
        page.select_option("#selection", "tiny")
    for _ in range(2):
        page.get_by_label("Previous", exact=True).click()
    for counter in ("59 of 60", "60 of 60"):
        expect(page.locator("#found")).to_have_text(counter)
        before = page.evaluate(PLACE)
        page.locator(f"#{before['current']} h3 a").evaluate(OPEN)
        expect(page.locator("#found")).to_have_text("")
        opened = page.evaluate(PLACE)
        for move, place in (("back", before), ("forward", opened), ("back", before)):
            page.evaluate(f"history.{move}()")
            expect(page.locator("#found")).to_have_text(place["controls"][2])
            # Firefox may round a fractional scroll position.
            scrolled = pytest.approx(place["scrolled"], abs=1)
            assert page.evaluate(PLACE) == place | {"scrolled": scrolled}
        expect(page.get_by_label("Next", exact=True)).to_be_focused()
        page.keyboard.press("Enter")


@pytest.mark.parametrize("width", [360, 700])
@pytest.mark.parametrize("layout", ["json", "markdown"])
def test_a_tap_on_the_timeline_shows_who_speaks_and_when(show, tmp_path, layout, width):
    turns = [
        Segment("1", n * 600_000, (n + 1) * 600_000, f"Voice {n}", "The tide is in. " * 200)
        for n in range(3)
    ]
    page = show(meeting_report(tmp_path, turns, 9_000, layout=layout, profile="none"))
    page.set_viewport_size({"width": width, "height": 640})
    chart = page.locator("#timeline .chart")
    tap = chart.tap if page.evaluate("navigator.maxTouchPoints") else chart.click
    for minute in (9, 15, 28):
        tap(position={"x": chart.bounding_box()["width"] * (minute + 0.5) / 30, "y": 3})
        name, time = page.locator(".turn:has(.current) .who > *").all()
        assert name.text_content() == f"Voice {minute // 10}"
        assert time.text_content().removeprefix("≈").startswith(f"00:{minute:02}:")
        assert all(map(is_uncovered, (name, time, page.locator("mark.current"))))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_keyboard_reaches_every_minute_of_one_chunk(show, tmp_path, layout):
    page = show(meeting_report(tmp_path, meeting(75), 18_000, layout=layout))
    assert headings(page) == ["Chunk 1"]
    page.focus("#timeline .chart")
    for key, minute in (*(("ArrowRight", n) for n in (1, 2, 3, 4, 4)), ("Home", 0), ("End", 4)):
        page.keyboard.press(key)
        expect(page.locator("#timeline .readout")).to_contain_text(f"00:0{minute}:00 · Speaker")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page.locator("mark.current")).to_contain_text("Point 46")


def test_the_keyboard_passes_over_silence(show, tmp_path):
    said = [Segment("1", 5_000, 9_000, "Ana", "Lunch."), Segment("2", 3_630_000, None, "Wei", "Hi")]
    page = show(meeting_report(tmp_path, said, 2_000))
    page.focus("#timeline .chart")
    for key, due in (("ArrowRight", "01:00:30 · Wei"), ("ArrowLeft", "00:00:05 · Ana")):
        page.keyboard.press(key)
        assert page.get_attribute("#timeline .chart", "aria-valuetext") == f"{due} · Chunk 1"


def test_print_has_every_chunk_and_leaves_the_page_as_it_was(show, tmp_path):
    page = show(meeting_report(tmp_path, meeting(50), None, chunk_size=1), "#chunk-45")
    before = page.evaluate(PLACE)
    paper = pypdfium2.PdfDocument(io.BytesIO(page.pdf()))
    printed = " ".join(" ".join(sheet.get_textpage().get_text_range() for sheet in paper).split())
    assert [n for n in range(1, 51) if f"Point {n} concerns" not in printed] == []
    assert page.evaluate(PLACE) == before
