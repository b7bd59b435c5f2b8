"""What a file holds and does not show: it is marked, or left out and counted."""

import pytest

from tests.office_files import build_pptx, build_xlsx, edited, saved, shape
from tests.reading import document_of, outline_of, text_of

FARES = [["Item", "Price", "Margin"], ["tea", 5, 1], ["rum", 7, 2]]
MARKED = [
    "| Item | Price | Margin (hidden) |",
    "| --- | --- | --- |",
    "| tea | 5 | 1 (hidden) |",
    "| (hidden row) rum | 7 | 2 |",
]


def test_hidden_rows_and_columns_of_an_xlsx_are_marked():
    column = "<sheetData>", '<cols><col min="3" max="3" hidden="1"/></cols><sheetData>'
    book = edited(build_xlsx({"Fares": FARES}), column, ('<row r="3"', '<row r="3" hidden="1"'))
    assert text_of("a.xlsx", book).splitlines()[2:] == MARKED


@pytest.mark.parametrize("name", ["hidden.xls", "hidden.ods"])
def test_hidden_rows_and_columns_of_other_sheets_are_marked(name):
    assert text_of(name, saved(name)).splitlines()[2:] == MARKED


@pytest.mark.parametrize("name", ["hidden.ppt", "hidden.odp"])
def test_a_hidden_slide_is_marked_in_its_title(name):
    assert outline_of(document_of(name, saved(name))) == [
        (1, "Slide 1"),
        (1, "Slide 2 (hidden slide)"),
    ]


def test_a_hidden_slide_of_a_pptx_is_marked_in_its_title():
    deck = edited(build_pptx(shape("Offer", role="title")), ("<sld ", '<sld show="0" '))
    assert text_of("a.pptx", deck) == "# Offer (hidden slide)"


def priced(sheet, attributes=""):
    price = (
        f'<p class="price">Tea costs <span class="was old" id="w" {attributes}>9</span> 5 euros.'
    )
    return document_of("a.html", f"{sheet}<main>{price}</main>")


@pytest.mark.parametrize(
    "rules",
    [
        ".was{display:none}",
        "h1, #w { color: red; display: none !important }",
        "span.was.old{visibility:hidden}",
        "main .price > .was{display:none}",
        ".old{display:inline-block} .was{display:none}",
        "@import 'a.css'; @media print{p{color:red}} @media screen{.was{display:none}}",
    ],
)
def test_text_that_a_style_sheet_hides_is_left_out_and_counted(rules):
    document = priced(f"<style>{rules}</style>")
    assert document.text == "Tea costs 5 euros.\n"
    assert (document.dropped["hidden_text"], document.notices) == (1, [])


@pytest.mark.parametrize(
    "sheet",
    [
        "<style>@media (max-width:600px){.was{display:none}}</style>",
        "<style media=print>.was{display:none}</style>",
        "<style>.was{display:none} @media (min-width:600px){.old{display:inline}}</style>",
        "<style>.was{display:none} .price:hover .was{display:inline}</style>",
        "<style>.was{display:none} .was{display:inline}</style>",
        "<style>.sale .was, .was.new, .was::after, div.was, body{display:none}</style>",
    ],
)
def test_text_that_may_be_shown_is_kept(sheet):
    assert priced(sheet).text == "Tea costs 9 5 euros.\n"


def test_an_elements_own_style_overrules_the_style_sheet():
    assert "9" in priced("<style>.was{display:none}</style>", 'style="display:inline"').text
