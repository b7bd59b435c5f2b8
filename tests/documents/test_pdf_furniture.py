"""Furniture that does not repeat, or that stands beside the text."""

import pytest

from tests.pdf_files import lines, text, turned
from tests.pdf_pages import MORE_PROSE, PROSE, read

BODY = lines([*PROSE, *MORE_PROSE] * 3, 130, x=150)


@pytest.mark.parametrize(
    "furniture",
    [
        [text("214", 40), text("A. Ruiz and B. Holm", 40, x=300)],
        [text("Harbour Studies 12 (2019) 201-220", 60, size=8)],
        [text("Tides of the north", 50, size=8)],
        [text("guide_final.indd 7", 770, size=6)],
        [text("- 37 -", 750, x=300)],
        [text("Page 3 of 9", 750, x=300)],
        [turned("arXiv:2401.00001v2 [cs.CL] 3 Jan 2024", 500, 30, 14, 90)],
        [text("Port Review", 128, x=40), text("164", 166, x=40)],
    ],
)
def test_furniture_is_known_on_a_single_page(furniture):
    document = read([*furniture, BODY])
    assert document.text == read([BODY]).text
    assert list(document.dropped) == ["page_furniture"]


@pytest.mark.parametrize(
    "content",
    [
        [text("Holm Shipping", 40, face="bold")],
        [text("Holm Shipping, 4 Quay Street, Cork", 40, size=8)],
        [text("Holm Shipping", 40, size=8), text("Dear Ms Ruiz,", 110, x=150)],
        [text("Invoice 1042", 40, x=400, size=8)],
        [text("1 See the almanac", 750, size=8)],
        [text("1", 750, size=8), text("See the almanac.", 750, x=92, size=8)],
        [lines(["2 Ruiz, Tides of the North,", "Vol. 3, doi 10.1/abc"], 740, size=8, leading=10)],
        [text("Source: the pilots", 750, size=8)],
    ],
)
def test_a_letterhead_an_invoices_number_and_a_footnote_stay(content):
    assert not read([*content, BODY]).dropped


def test_a_running_head_in_the_side_margin_is_no_heading():
    head = lines(["Port", "Notes"], 130, x=40, size=13, leading=15)
    document = read(*([BODY, head, text(str(n), 178, x=40)] for n in (41, 42, 43)))
    assert (document.text, document.headings) == (read(*[[BODY]] * 3).text, [])


def test_a_side_heading_that_comes_back_on_every_page_stays():
    assert read(*[[text("Purpose", 130, x=40), BODY]] * 3).text.count("Purpose") == 3
