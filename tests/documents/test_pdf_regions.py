"""A sentence stays whole, whatever stands beside it or in its way."""

import pytest

from tests.pdf_files import lines, rule, text, turned
from tests.pdf_pages import MORE_PROSE, OTHER_PARAGRAPH, PARAGRAPH, PROSE, read

CARDS = [
    ["landed at the north", "quay since the thaw", "came in"],
    ["for the best kept", "lighthouse on the", "Baltic"],
    ["painted by hand in", "the sheds over two", "winters"],
]
NOTE = "1 The pilots keep a book of their own."


def paragraphs(*pages):
    return read(*pages).text.strip().split("\n\n")


def test_the_labels_of_an_axis_take_no_line_out_of_a_paragraph():
    ticks = lines(["60", "40", "20", "0"], 200, x=60)
    assert PARAGRAPH in paragraphs([lines(PROSE, 200, x=300), ticks])


@pytest.mark.parametrize("note", ["163", "See the chart"])
def test_a_margin_note_that_is_drawn_within_a_paragraph_follows_it(note):
    page = [lines(PROSE[:2], 300), text(note, 312, x=400), lines(PROSE[2:], 324)]
    assert paragraphs(page) == [PARAGRAPH, note]


@pytest.mark.parametrize("is_drawn_across", [False, True])
def test_cards_side_by_side_are_read_one_by_one(is_drawn_across):
    drawn = [
        [text(f"{n}5%", 300, 72 + 150 * n, size=30)]
        + [text(line, 320 + 12 * row, 72 + 150 * n) for row, line in enumerate(card)]
        for n, card in enumerate(CARDS)
    ]
    order = zip(*drawn, strict=True) if is_drawn_across else drawn
    expected = [part for n, card in enumerate(CARDS) for part in (f"{n}5%", " ".join(card))]
    assert paragraphs([line for group in order for line in group]) == expected


def test_hanging_clauses_are_prose():
    clauses = [PROSE[:2], PROSE[2:], MORE_PROSE[:2], MORE_PROSE[2:]]
    clauses = [[first.capitalize(), f"{second.rstrip('.')}."] for first, second in clauses]
    page = [
        part
        for n, clause in enumerate(clauses, 1)
        for part in (text(f".{n}", 200 + 36 * n), lines(clause, 200 + 36 * n, x=120, leading=15))
    ]
    assert read(page).text.splitlines() == [f".{n} {' '.join(c)}" for n, c in enumerate(clauses, 1)]


def test_lists_in_ruled_cells_are_not_paired_into_rows():
    left = ["• How to read a", "tide table", "• When to call", "the pilot", "• Knots"]
    right = ["• Dues", "• What the miller", "charges for a sack", "• Keeping the", "pond clear"]
    frame = [rule(60, y, 400, y) for y in (180, 270, 300)]
    frame += [rule(x, 180, x, 300) for x in (60, 230, 400)]
    page = [lines(left, 200), lines(right, 200, x=240), text("Lunch", 290), *frame]
    assert read(page).text.splitlines()[:5] == [
        "• How to read a tide table",
        "• When to call the pilot",
        "• Knots",
        "• Dues",
        "• What the miller charges for a sack",
    ]


def test_a_paragraph_is_finished_before_the_footnote_of_its_column():
    left = [lines([*MORE_PROSE, *PROSE[:2]], 200), text(NOTE, 300, size=8)]
    right = lines([*PROSE[2:], *MORE_PROSE], 200, x=320)
    assert paragraphs([*left, right]) == [f"{OTHER_PARAGRAPH} {PARAGRAPH} {OTHER_PARAGRAPH}", NOTE]


def test_a_paragraph_is_finished_before_a_caption():
    caption = "Figure 1. The bar at low water"
    page = [lines(PROSE[:2], 200), text(caption, 330), lines(PROSE[2:], 360)]
    assert paragraphs(page) == [PARAGRAPH, caption]


def test_a_paragraph_goes_on_over_the_page_and_the_footnote_keeps_its_page():
    document = read([lines(PROSE[:2], 600), text(NOTE, 700, size=8)], [lines(PROSE[2:], 200)])
    assert PARAGRAPH in document.text
    assert document.text.index(NOTE) < document.page_starts[1] == document.text.index(PROSE[2])


def test_a_paragraph_goes_on_past_a_large_stamp_that_runs_up_the_margin():
    stamp = turned("Preprint of 3 January 2024", 500, 30, 14, 90)
    assert PARAGRAPH in read([lines(PROSE[:2], 600), stamp], [lines(PROSE[2:], 200)]).text


def test_a_quote_that_hangs_into_the_gutter_does_not_end_the_columns():
    left = lines([*PROSE, *PROSE], 200)
    right = [lines(MORE_PROSE, 200, x=320), text(f'"{MORE_PROSE[0]}', 248, x=316)]
    written = read([left, *right, lines(MORE_PROSE[1:], 260, x=320)]).text
    assert written.startswith(f"{PARAGRAPH} {PARAGRAPH}\n\n")


def test_a_bullet_keeps_an_item_that_starts_in_lower_case():
    page = [text("•", 200), lines(PROSE[1:3], 200, x=90), text("•", 224), text(PROSE[3], 224, x=90)]
    assert read(page).text == f"• {PROSE[1]} {PROSE[2]}\n• {PROSE[3]}\n"


@pytest.mark.parametrize("x", [60, 360])
def test_a_scale_close_beside_a_paragraph_is_no_column_of_values(x):
    ticks = lines(["100", "80", "60", "40"], 200, x=x, leading=24)
    written = paragraphs([lines([*PROSE, *MORE_PROSE], 200, x=100), ticks])
    assert f"{PARAGRAPH} {OTHER_PARAGRAPH}" in written


def test_cards_with_titles_are_no_table():
    page = [
        part
        for n, (title, card) in enumerate(zip(("Tons", "Prize", "Boats"), CARDS, strict=True))
        for part in (text(title, 300, 72 + 150 * n, face="bold"), lines(card, 318, 72 + 150 * n))
    ]
    assert paragraphs(page)[1::2] == [" ".join(card) for card in CARDS]


def test_captions_side_by_side_are_not_mixed():
    left = ["Figure 1. The harbour seen from", "the north pier at low water in", "the spring."]
    right = ["Figure 2. The mill and its pond", "after the great flood of the year", "before last."]
    pairs = enumerate(zip(left, right, strict=True))
    page = [
        text(line, 300 + 12 * n, x)
        for n, pair in pairs
        for line, x in zip(pair, (72, 320), strict=True)
    ]
    assert paragraphs(page) == [" ".join(left), " ".join(right)]
