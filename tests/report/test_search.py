import pytest
from playwright.sync_api import expect

from chunkfit import Segment
from chunkfit.domain.base.text.folding import folded
from tests.report.pages import (
    HANDBOOK,
    LAYOUTS,
    document_report,
    headings,
    is_uncovered,
    meeting,
    meeting_report,
    scrolls_sideways,
)


def search(page, query, steps=1):
    page.fill("#search", query)
    for _ in range(steps):
        page.press("#search", "Enter")
    return page.locator("mark.current").all_text_contents()


def test_matches_are_counted_and_stepped_through(show, hundred_chunks):
    page = show(hundred_chunks)
    found = page.locator("#found")
    page.keyboard.press("/")
    page.keyboard.type("POINT  19")
    expect(found).to_have_text("11 matches")
    page.keyboard.press("Enter")
    expect(found).to_have_text("1 of 11")
    expect(page.locator("#chunk-10 .current")).to_have_text("Point 19")
    page.keyboard.press("Shift+Enter")
    expect(found).to_have_text("11 of 11")
    assert is_uncovered(page.locator("#chunk-100 .current"))
    page.get_by_label("Previous", exact=True).click()
    expect(found).to_have_text("10 of 11")
    page.get_by_label("Next", exact=True).click()
    expect(found).to_have_text("11 of 11")
    assert search(page, "speaker 3", 2) == ["Speaker 3"]
    expect(found).to_have_text("2 of 33")
    assert search(page, "(.*") == []
    expect(found).to_have_text("No match")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_match_in_overlap_or_context_is_one_stop(show, tmp_path, layout):
    options = {"layout": layout, "overlap": 30}
    page = show(meeting_report(tmp_path, meeting(60), **options))
    assert search(page, "ferry", 3) == ["ferry"]
    expect(page.locator("#found")).to_have_text("3 of 60")
    page = show(
        document_report(tmp_path, HANDBOOK, target_tokens=200, contextualize=True, **options)
    )
    for query, count in (("boat", 90), ("pier", 3)):
        search(page, query)
        expect(page.locator("#found")).to_have_text(f"1 of {count}")


def test_the_search_forgives_what_find_forgives(show, tmp_path):
    written = {
        "don't": "don’t",
        "cafe": "café",
        "resume": "re\u0301sume\u0301",
        "strasse": "Straße",
        "lodz": "Łódź",
        "oeuvre": "œuvre",
        "office": "oﬃce",
        "well known": "well–known",
        "ice-cream": "ice\u00a0cream",
        "harbour": "har\u00adbour",
        "istanbul": "İstanbul",
        '"so"': "“so”",
        "ΟΔΟΣ": "οδός",
        "كتب": "كَتَبَ",
        "ガス": "ｶﾞｽ",
        "NAÏVE": "naive",
        "한국": "\u1112\u1161\u11ab\u1100\u116e\u11a8",
    }
    page = show(document_report(tmp_path, " 🙂 ".join(written.values())))
    for query, text in written.items():
        assert folded(query) == folded(text)
        assert search(page, query) == [text]


def test_a_hyphen_that_joins_no_words_is_searched_for(show, tmp_path):
    text = "a > b --> c, 1 or -1 or 1- or 11, use --force or force, x - y, x y, x--y. " * 3
    page = show(document_report(tmp_path, text))
    for query in ("-->", "-1", "1-", "--force", "or -1", "x - y", "x--y", "--", "-"):
        assert search(page, query) == [query]
        expect(page.locator("#found")).to_have_text(f"1 of {text.count(query)}")


def test_a_slash_starts_a_new_query_unless_one_is_being_typed(show, hundred_chunks):
    page = show(hundred_chunks)
    box = page.locator("#search")
    page.keyboard.type("/ferry")
    box.blur()
    page.keyboard.type("/point")
    expect(box).to_have_value("point")
    page.keyboard.press("Enter")
    page.keyboard.type("/and/or")
    expect(box).to_have_value("and/or")


@pytest.mark.parametrize("overlap", [0, 10])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_phrase_is_found_across_turns_and_cuts(show, tmp_path, layout, overlap):
    options = {"layout": layout, "overlap": overlap}
    page = show(meeting_report(tmp_path, meeting(12), None, chunk_size=4, **options))
    assert search(page, "ferry. Point 3") == ["ferry.", "Point 3"]
    assert " ".join(search(page, "ferry. Point 5")).split() == ["ferry.", "Point", "5"]
    assert headings(page) == ["Chunk 1", "Chunk 2"]
    expect(page.locator("#found")).to_have_text("1 of 1")


@pytest.mark.parametrize("overlap", [0, 10])
@pytest.mark.parametrize("unit", ["tide{} ", "tide{}", "港の船{}便。"])
def test_a_documents_text_is_found_across_any_cut(show, tmp_path, unit, overlap):
    text = "".join(map(unit.format, range(60))).strip()
    page = show(document_report(tmp_path, text, target_tokens=50, overlap=overlap))
    assert "".join(search(page, text)).replace(" ", "") == text.replace(" ", "")
    assert len(headings(page)) > 2


def test_unspaced_speech_is_found_across_segments(show, tmp_path):
    said = [Segment("1", 0, 9, "佐藤", "明日の"), Segment("2", 9, 20, "佐藤", "会議です")]
    page = show(meeting_report(tmp_path, said, None, chunk_size=1))
    assert search(page, "明日の会議") == ["明日の", "会議"]


@pytest.mark.parametrize("keys", [["Escape"], ["Backspace"] * 9])
def test_clearing_a_search_stays_at_the_match(show, hundred_chunks, keys):
    page = show(hundred_chunks)
    search(page, "Point 161")
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#found")).to_have_text("")
    assert is_uncovered(page.locator("#chunk-81 .current"))
    for neighbour in ("#chunk-80", "#chunk-82"):
        expect(page.locator(neighbour)).to_be_in_viewport()
    expect(page.locator("#search")).to_be_focused()


def test_clearing_a_search_stays_where_the_reader_scrolled(show, hundred_chunks):
    page = show(hundred_chunks)
    search(page, "0 concerns")
    page.locator("#chunk-50").evaluate("(chunk) => chunk.scrollIntoView()")
    page.fill("#search", "")
    for chunk in ("#chunk-50", "#chunk-51"):
        expect(page.locator(chunk)).to_be_in_viewport()


@pytest.mark.parametrize("query", ["§", "Point 1z", "e§"])
def test_a_search_that_finds_nothing_keeps_the_readers_place(show, tmp_path, query):
    page = show(meeting_report(tmp_path, meeting(600), 9_000))
    line = page.get_by_text("Point 451 concerns")
    line.evaluate("(line) => line.scrollIntoView({ block: 'center' })")
    top = pytest.approx(line.bounding_box()["y"], abs=1)
    page.keyboard.type(f"/{query}")
    expect(page.locator("#found")).to_have_text("No match")
    assert line.bounding_box()["y"] == top
    for _ in query:
        page.keyboard.press("Backspace")
    expect(page.locator("#found")).to_have_text("")
    assert line.bounding_box()["y"] == top


def test_thousands_of_matches_are_marked_only_on_enter(show, tmp_path):
    page = show(meeting_report(tmp_path, meeting(700), 9_000))
    page.keyboard.type("/n")
    expect(page.locator("#found")).to_have_text("Over 2,000 matches")
    expect(page.locator("mark")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_have_text("1 of 2,100")
    expect(page.locator("mark.current")).to_have_text("n")


def test_a_match_is_placed_exactly_after_much_text_that_changes_length(show, tmp_path):
    text = "Die Straße zum Hafen ist groß.\n\n" * 5_000 + "Das Floß liegt dort."
    page = show(document_report(tmp_path, text, target_tokens=2_000))
    assert search(page, "floss liegt") == ["Floß liegt"]


@pytest.mark.parametrize("width", [360, 640, 1280])
@pytest.mark.parametrize("query", ["ferry", "n"])
def test_the_next_button_stays_under_the_pointer(show, tmp_path, width, query):
    page = show(meeting_report(tmp_path, meeting(700), 9_000))
    page.set_viewport_size({"width": width, "height": 720})
    page.keyboard.type(f"/{query}")
    button = page.get_by_label("Next", exact=True)
    box = button.bounding_box()
    for number in range(1, 12):
        page.mouse.click(box["x"] + 17, box["y"] + 17)
        assert page.locator("#found").text_content().startswith(f"{number} of ")
        assert button.bounding_box() == pytest.approx(box, abs=1)


def test_a_phone_keeps_the_chunks_number_in_view(show, tmp_path):
    page = show(meeting_report(tmp_path, meeting(200), 3_000))
    page.set_viewport_size({"width": 360, "height": 640})
    page.fill("#search", "0 concerns")
    for _ in range(20):
        page.press("#search", "Enter")
        assert is_uncovered(page.locator("mark.current"))
        assert is_uncovered(page.locator(".chunk:has(.current) h3 a"))
    assert not scrolls_sideways(page)
