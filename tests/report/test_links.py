"""Each figure leads to what it counts."""

import json

import pytest
from playwright.sync_api import expect

from chunkfit import Segment, chunk_file
from tests.output.test_released import each_output
from tests.report.pages import (
    HANDBOOK,
    LAYOUTS,
    document_report,
    headings,
    is_uncovered,
    meeting,
    meeting_report,
    report_of,
)
from tests.shared_data import shared

FULL = "The tide is in and the boats are out. " * 4


def sections(count, odd):
    """A chunk's worth under each heading. `odd` has other bodies, by number from 1."""
    return "".join(f"# Pier\n\n{odd.get(n, FULL)}\n\n" for n in range(1, count + 1))


def test_a_count_of_cuts_leads_to_those_cuts(show, tmp_path):
    text = sections(30, {10: "tide " * 60, 20: "tide " * 60})
    page = show(document_report(tmp_path, text, target_tokens=50))
    page.get_by_role("link", name="2 between words").click()
    assert headings(page) == ["Chunk 10", "Chunk 11", "Chunk 21", "Chunk 22"]
    for number, chunk in ((1, 10), (2, 21)):
        expect(page.locator("#found")).to_have_text(f"{number} of 2")
        cut = page.locator(f"#chunk-{chunk} .cut.current")
        expect(cut).to_have_text("cut between words")
        assert is_uncovered(cut)
        page.keyboard.press("Enter")
    page.select_option("#selection", "")
    expect(page.locator("#chunk-9")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("the tide is in\n" * 40, "at a line’s end"),
        ("the tide is in\n\n" * 40, "after a paragraph"),
        (sections(5, {}), "at a heading"),
    ],
)
def test_cuts_without_overlap_are_called_what_they_are(show, tmp_path, text, cut):
    page = show(document_report(tmp_path, text, target_tokens=50, overlap=0))
    assert set(page.locator(".cut").all_text_contents()) == {f"cut {cut}", "end"}


def test_tiny_largest_and_smallest_chunks_are_links(show, tmp_path):
    text = sections(60, {7: "Shut.", 44: FULL + "Mind the gap."})
    page = show(document_report(tmp_path, text, target_tokens=50))
    page.click("[href='#show-tiny']")
    assert headings(page) == ["Chunk 7"]
    for figure, number in (("largest", 44), ("smallest", 7)):
        page.locator(".gauge span", has_text=figure).get_by_text(f"chunk {number}").click()
        expect(page.locator(f"#chunk-{number}")).to_be_focused()
        assert is_uncovered(page.locator(f"#chunk-{number} h3"))
        page.go_back()
        expect(page.locator(".gauge")).to_be_in_viewport()


def test_the_verdict_leads_to_the_chunks_that_do_not_fit(show, tmp_path):
    text = sections(9, {5: "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 40})
    page = show(document_report(tmp_path, text, target_tokens=50, keep_tables_whole=True))
    page.get_by_role("link", name="1 chunk past the target").click()
    expect(page.locator(".chunk .passed")).to_be_in_viewport()
    assert len(headings(page)) == 1


def test_a_chunk_over_a_ceiling_is_flagged_from_the_verdict_to_its_header(show, tmp_path):
    said = meeting(9)
    said[4] = Segment("5", 16_000, 20_000, "Speaker 3", FULL * 20)
    page = show(meeting_report(tmp_path, said, None, chunk_size=3, max_bytes=2_000))
    size = (tmp_path / "out/chunks/chunk-002.json").stat().st_size
    expect(page.locator(".gauge.over:has(:checked)")).to_contain_text(f"{size:,} of 2,000, chunk 2")
    expect(page.locator(".plot.shown rect.over")).to_have_count(1)
    page.get_by_role("link", name="1 chunk over a ceiling").click()
    assert headings(page) == ["Chunk 2"]
    expect(page.locator(".chunk .passed")).to_have_text(f"{size:,} of 2,000 bytes")
    assert is_uncovered(page.locator(".chunk .passed"))


@pytest.mark.parametrize(
    ("options", "limits"),
    [
        ({}, ["1,000 p50k_base tokens", "24,500 claude tokens"]),
        ({"max_lines": 12}, ["12 lines", "1,000 p50k_base tokens"]),
        (
            {"max_lines": 12, "max_bytes": 1_500},
            ["12 lines", "1,500 bytes", "1,000 p50k_base tokens"],
        ),
    ],
)
def test_a_chunks_header_leads_with_the_limit_that_it_is_nearest_to(
    show, tmp_path, options, limits
):
    page = show(meeting_report(tmp_path, meeting(), 1_000, **options))
    sizes = page.locator("#chunk-1 header .size").all_text_contents()
    assert [size.partition(" of ")[2] for size in sizes] == limits
    expect(page.locator(".passed")).to_have_count(0)


@pytest.mark.parametrize("width", [360, 1200])
def test_a_short_bar_opens_its_short_chunk(show, tmp_path, width):
    page = show(document_report(tmp_path, sections(700, {333: "Shut."}), target_tokens=50))
    page.set_viewport_size({"width": width, "height": 800})
    page.locator("#sizes .chart").scroll_into_view_if_needed()
    boxes = page.locator("#sizes .plot.shown rect").evaluate_all(
        "(bars) => bars.map((bar) => bar.getBoundingClientRect().toJSON())"
    )
    short = min(boxes, key=lambda box: box["height"])
    page.mouse.click(short["left"], short["bottom"] - 1)
    expect(page.locator("#chunk-333")).to_be_focused()


def point_at_tick(page, label):
    chart = page.locator("#timeline .chart")
    chart.scroll_into_view_if_needed()
    tick, box = page.locator(".ticks text", has_text=label).bounding_box(), chart.bounding_box()
    return tick["x"] + tick["width"] / 2, box["y"] + 3


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_timeline_leads_to_the_words_spoken_then(show, tmp_path, layout):
    def said(n):
        start = (n * 5 + 2) * 60_000
        return Segment(str(n), start, start + 300_000, f"Voice {n % 2}", f"🙂 {n} " + "ebb " * 60)

    page = show(meeting_report(tmp_path, list(map(said, range(60))), 3_000, layout=layout))
    assert page.locator(".ticks text").all_text_contents() == [f"0{n}:00:00" for n in range(6)]
    page.mouse.move(*point_at_tick(page, "02:00:00"))
    readout = page.locator("#timeline .readout").text_content().removeprefix("About ")
    assert "01:57:00" <= readout[:8] <= "02:01:00"
    assert "Voice 1" in readout
    page.mouse.click(*point_at_tick(page, "02:00:00"))
    assert page.locator("mark.current").text_content() == said(23).text.strip()
    assert is_uncovered(page.locator("mark.current"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_timeline_leads_into_a_segment_that_was_cut(show, tmp_path, layout):
    speech = " ".join(f"w{second}" for second in range(3_000))
    page = show(
        meeting_report(tmp_path, [Segment("1", 0, 3_000_000, "Ana", speech)], layout=layout)
    )
    page.mouse.click(*point_at_tick(page, "00:30:00"))
    words = page.locator("mark.current").text_content().split()
    assert int(words[len(words) // 2][1:]) == pytest.approx(1_800, abs=50)


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_speaker_of_an_unspaced_script_ranks_by_what_they_say(show, tmp_path, layout, timed):
    turns = [("Ana", "Yes, go on.", 0, 3), ("佐藤", "港の船は出る" * 8, 3, 50)]
    segments = [
        Segment("1", *((n * 50 + t) * 1_000 if timed else None for t in times), name, text)
        for n in range(10)
        for name, text, *times in turns
    ]
    page = show(meeting_report(tmp_path, segments, 2_000, layout=layout))
    assert page.locator(".names li").all_text_contents() == ["佐藤 94%", "Ana 6%"]


def assert_sections_lead_to_their_headings(page):
    links = page.locator("a.section").all()
    assert len(links) > 2
    for link in links:
        link.dispatch_event("click")
        heading = page.locator("mark.current")
        assert link.locator("bdi").text_content().split()[-1] in heading.text_content()
        assert heading.text_content().startswith(("#", "def "))
        assert is_uncovered(heading)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_section_leads_to_its_heading(show, tmp_path, layout):
    text = HANDBOOK.replace("Berth", "🙂 Berth").replace(
        "## Pier 2", "港" * 4_100 + "\n\n## Pier 2"
    )
    options = {"max_line_length": 500, "target_tokens": 18_000, "layout": layout}
    assert_sections_lead_to_their_headings(show(document_report(tmp_path, text, **options)))


def test_a_section_is_found_after_lines_that_the_layout_broke(show, tmp_path):
    text = "".join(f"<h2>Pier {n}</h2><p>{'港' * 2_500}</p>" for n in range(3))
    html = document_report(tmp_path, text, "piers.html", profile="claude-code", max_line_length=500)
    assert_sections_lead_to_their_headings(show(html))


def test_a_definition_leads_to_its_line(show, tmp_path):
    code = "".join(f"def tide_{n}():\n" + "    ebb()\n" * 60 + "\n\n" for n in range(4))
    page = show(document_report(tmp_path, code, "tides.py", target_tokens=2_000))
    assert_sections_lead_to_their_headings(page)


def test_a_section_has_its_own_pages(show, tmp_path):
    document_report(tmp_path, HANDBOOK, target_tokens=9_000)
    index = tmp_path / "out/index.json"
    starts = [0, HANDBOOK.index("Berth 1-9"), HANDBOOK.index("## Pier 3")]
    paged = {"total_pages": 3, "page_starts": starts}
    index.write_text(json.dumps(json.loads(index.read_bytes()) | paged))
    page = show(report_of(tmp_path / "out"))
    pages = page.locator("a.section > span", has_text="pages").all_text_contents()
    assert pages == ["pages 1", "pages 1–2", "pages 2", "pages 3"]


def test_the_sections_of_a_real_pdf_lead_to_their_headings(show, tmp_path):
    chunk_file(shared("documents/paper_two_column.pdf"), tmp_path / "out", profile="claude-code")
    assert_sections_lead_to_their_headings(show(report_of(tmp_path / "out")))


def test_a_file_without_pages_is_given_none(show, tmp_path):
    page = show(document_report(tmp_path, HANDBOOK))
    expect(page.locator("a.section")).to_have_count(4)
    for part in (".summary", "#outline", "#text"):
        expect(page.locator(part)).not_to_contain_text("page", ignore_case=True)


@each_output
def test_output_of_every_release_opens_and_claims_no_page(show, folder):
    page = show(report_of(folder))
    assert len(headings(page)) == len(json.loads((folder / "index.json").read_bytes())["chunks"])
    expect(page.locator("#chunk-1 header")).not_to_contain_text("page 1")
    page.fill("#search", "ferry")
    expect(page.locator("mark").first).to_have_text("ferry", ignore_case=True)
