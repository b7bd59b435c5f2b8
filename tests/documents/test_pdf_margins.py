"""Furniture repeats, or is a page's number. Other small print is kept."""

import pytest

from tests.pdf_files import lines, text, turned
from tests.pdf_pages import MORE_PROSE, PARAGRAPH, PROSE, read

BODY = lines([*PROSE, *MORE_PROSE] * 3, 130, x=150)


@pytest.mark.parametrize(
    "furniture",
    [
        [text("- 37 -", 750, x=300)],
        [text("Page 3 of 9", 750, x=300)],
        [text("Port Review", 128, x=40), text("164", 166, x=40)],
    ],
)
def test_a_page_number_is_known_on_a_single_page(furniture):
    document = read([*furniture, BODY])
    assert document.text == read([BODY]).text
    assert list(document.dropped) == ["page_furniture"]


@pytest.mark.parametrize(
    "content",
    [
        text("Do not exceed 4 tablets in 24 hours", 752, size=8),
        text("01.05.25-31.05.25", 752, size=8),
        text("Holm Shipping, 4 Quay Street, Cork", 40, size=8),
        text("Invoice 1042", 40, x=400, size=8),
        turned("arXiv:2401.00001v2 [cs.CL] 3 Jan 2024", 500, 30, 14, 90),
    ],
)
@pytest.mark.parametrize("pages", [1, 6])
def test_small_print_that_does_not_repeat_stays(content, pages):
    assert not read([content, BODY], *[[BODY]] * (pages - 1)).dropped


def pages_that_end_with(footer):
    """Four pages, whose text and footer end at different heights."""
    return [
        [lines(PROSE * count, 100), text(footer.format(count), 130 + 48 * count, x=200, size=8)]
        for count in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize("footer", ["Harbour Board | Report 2025 | {}", "{}"])
def test_a_numbered_footer_is_furniture_at_any_height(footer):
    assert read(*pages_that_end_with(footer)).text.split() == PARAGRAPH.split() * 10


def test_a_last_line_that_most_pages_repeat_is_kept_once():
    assert read(*pages_that_end_with("Subject to audit")).text.count("Subject to audit") == 1


def test_a_large_running_head_close_above_the_text_is_kept_once():
    document = read(*[[text("The Harbour Board", 112, x=150, size=13), BODY]] * 4)
    assert document.text.count("The Harbour Board") == 1


def test_a_running_head_in_the_side_margin_is_no_heading():
    head = lines(["Port", "Notes"], 130, x=40, size=13, leading=15)
    document = read(*([BODY, head, text(str(n), 178, x=40)] for n in (41, 42, 43)))
    assert (document.text, document.headings) == (read(*[[BODY]] * 3).text, [])


def test_a_side_heading_that_comes_back_on_every_page_stays():
    assert read(*[[text("Purpose", 130, x=40), BODY]] * 3).text.count("Purpose") == 3


def test_a_footer_of_two_lines_is_furniture_at_any_height():
    pages = [
        [
            lines(PROSE * n, 130),
            lines([f"Harbour Board | {n}", "harbour.example"], 160 + 48 * n, size=8, leading=10),
        ]
        for n in (2, 3, 4)
    ]
    assert read(*pages).text.split() == PARAGRAPH.split() * 9
