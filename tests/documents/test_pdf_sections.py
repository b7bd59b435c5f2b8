"""Headings that numbers announce, titles of several lines, and slides."""

import pytest

from tests.pdf_files import lines, mixed, table, text
from tests.pdf_pages import EDGES, PARAGRAPH, PROSE, ROWS, outline, read


def sections(*titles, face="plain"):
    """Each title on a line of its own, above a paragraph."""
    return [
        part
        for n, title in enumerate(titles)
        for part in (text(title, 170 + 90 * n, face=face), lines(PROSE, 190 + 90 * n))
    ]


def clauses(*openings):
    return [lines([f"{o} {PROSE[0]}", *PROSE[1:]], 170 + 70 * n) for n, o in enumerate(openings)]


def test_a_title_in_capitals_is_parted_from_its_clause():
    document = read(clauses("1. DUTIES.", "2. TERM AND NOTICE."))
    paragraphs = [" ".join(part.split()) for part in document.text.split("\n\n")]
    assert paragraphs == ["# 1. DUTIES.", PARAGRAPH, "# 2. TERM AND NOTICE.", PARAGRAPH]


def test_a_bold_title_is_parted_from_its_clause():
    page = [
        part
        for y, title in ((200, "4.1 Dues. "), (270, "4.2 Late payment. "))
        for part in (
            mixed(y, (title, "bold", 10, 0), (PROSE[0], "plain", 10, 0)),
            lines(PROSE[1:], y + 12),
        )
    ]
    assert outline(read(page)) == [(1, "4.1 Dues."), (1, "4.2 Late payment.")]


def test_levels_come_from_the_numbers():
    titles = ["2 Tides", "2.3 Neaps", "2.3.1 In winter", "2.4 Springs", "3 Mills"]
    assert outline(read(sections(*titles, face="bold"))) == list(
        zip([1, 2, 3, 2, 1], titles, strict=True)
    )


def test_articles_need_no_other_type():
    titles = ["Article 4", "4.1 Harbour Dues", "4.2 Pilotage", "Article 5"]
    assert outline(read(sections(*titles))) == list(zip([1, 2, 2, 1], titles, strict=True))


def test_a_clause_without_a_title_is_not_cited_as_the_one_before():
    assert outline(read(clauses("1. DUTIES.", "2.", "3. TERM.")))[1] == (1, "2.")


def test_one_titled_item_among_plain_ones_is_no_heading():
    assert outline(read(clauses("A. DUTIES.", "B.", "C."))) == []


def test_numbered_sentences_are_no_headings():
    assert outline(read(clauses("1.", "2.", "2.1", "2.2"))) == []


def test_a_title_of_three_lines_is_one_heading():
    title = lines(["A Report on", "The Harbour", "And Its Pilots"], 200, size=18, leading=34)
    document = read([title, lines(PROSE, 320)])
    assert outline(document) == [(1, "A Report on The Harbour And Its Pilots")]


def test_the_title_of_a_numbered_table_is_no_heading():
    page = [text("Table 1.", 236), text("Arrivals by Port", 250, size=12, face="bold")]
    assert outline(read([lines(PROSE, 170), *page, table(ROWS, 270, EDGES)])) == []


def test_slides_are_siblings():
    points = lines(PROSE, 330, size=18, leading=24)
    slides = [[text("The Port", 270, size=44), points], [text("Tides", 270, size=28), points]]
    document = read(*slides, [lines(PROSE[:1], 400, size=18)], crop="0 230 612 574")
    assert outline(document) == [(1, "The Port"), (1, "Tides"), (1, "Slide 3")]


def test_bold_type_makes_headings_where_it_recurs():
    titles = ["Tides", "Mills", "Tolls"]
    assert outline(read(sections(*titles, face="bold"))) == [(1, title) for title in titles]


def test_a_bold_line_that_stands_alone_is_no_heading():
    page = [lines(PROSE, 100), *sections("Pay by noon on Friday", face="bold")]
    assert outline(read(page)) == []


def test_a_signer_is_no_heading_though_the_headings_are_bold_too():
    signer = [text("Marit Solheim", 450, face="bold"), text("Harbour Master", 462)]
    page = [*sections("Tides", "Mills", "Tolls", face="bold"), *signer, lines(PROSE, 490)]
    assert [title for _, title in outline(read(page))] == ["Tides", "Mills", "Tolls"]


@pytest.mark.parametrize(
    "line", ["Balance Due: $127.50", "For prices, see the list by the door of the mill."]
)
def test_a_large_amount_or_sentence_is_no_heading(line):
    assert outline(read([lines(PROSE, 100), text(line, 170, size=14), lines(PROSE, 200)])) == []


def test_a_deadline_is_no_heading_though_the_headings_are_bold_too():
    page = sections("Tides", "Mills", "Dues are paid by 12 March", "Tolls", face="bold")
    assert [title for _, title in outline(read(page))] == ["Tides", "Mills", "Tolls"]


def test_a_signer_in_larger_type_is_no_heading():
    signer = [text("Marit Solheim", 350, size=13), text("Harbour Master", 374), lines(PROSE, 400)]
    page = [text("Tides", 170, size=16), lines(PROSE, 200), *signer]
    assert outline(read(page)) == [(1, "Tides")]


def test_the_title_of_a_box_beside_a_heading_is_a_heading_too():
    left = [text("Who may land?", 200, size=13), lines(PROSE, 220)]
    right = [
        text("Contact", 200, 380, size=13),
        lines(["Ring 4471", "Weekdays"], 223, 380, 11, leading=19),
    ]
    page = [text("The Port", 100, size=18), lines(PROSE, 120), *left, *right]
    assert [title for _, title in outline(read(page))] == ["The Port", "Who may land?", "Contact"]
