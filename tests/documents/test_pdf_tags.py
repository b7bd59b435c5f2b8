"""What the author tagged comes first, where it agrees with the page."""

import pytest

from tests.pdf_files import Tag, lines, table, tagged_table, text
from tests.pdf_pages import (
    EDGES,
    MORE_PROSE,
    OTHER_PARAGRAPH,
    PARAGRAPH,
    PIPE_TABLE,
    PROSE,
    ROWS,
    outline,
    read,
)


def paragraph(words, y, x=72):
    return Tag("P", lines(words, y, x))


def test_headings_and_their_levels_come_from_tags_whatever_their_type():
    page = [Tag("H1", text("Tides", 100)), paragraph(PROSE, 120), Tag("H2", text("Neaps", 200))]
    page += [Tag("P", text("Large but no heading", 230, size=18)), paragraph(MORE_PROSE, 260)]
    assert outline(read(page)) == [(1, "Tides"), (2, "Neaps")]


def test_headings_are_inferred_where_the_author_tagged_none():
    page = [Tag("P", text("Tides", 100, size=18)), paragraph(PROSE, 130)]
    assert outline(read(page)) == [(1, "Tides")]


def test_a_passage_that_is_tagged_as_a_heading_is_none():
    page = [Tag("H1", text("Tides", 100)), Tag("H1", lines(PROSE * 2, 120))]
    page += [Tag("H1", text("Mills", 260)), paragraph(MORE_PROSE, 280)]
    assert outline(read(page)) == [(1, "Tides"), (1, "Mills")]


def test_columns_are_read_in_the_order_of_their_tags():
    page = [paragraph(PROSE, 200, x=320), paragraph(MORE_PROSE, 200)]
    assert read(page).text == f"{PARAGRAPH}\n\n{OTHER_PARAGRAPH}\n"


def test_tags_that_lead_back_up_the_page_give_way_to_it():
    page = [paragraph(MORE_PROSE, 400), paragraph(PROSE, 200)]
    assert read(page).text == f"{PARAGRAPH}\n\n{OTHER_PARAGRAPH}\n"


def test_a_footnote_stays_out_of_the_sentence_that_it_is_tagged_in():
    note = Tag("Note", text("1 See the almanac.", 700, size=8))
    page = [Tag("P", lines(PROSE[:2], 200), note, lines(PROSE[2:], 224))]
    assert read(page).text == f"{PARAGRAPH}\n\n1 See the almanac.\n"


def test_a_sentence_stays_whole_where_each_line_is_tagged_as_a_paragraph():
    page = [paragraph([line], 200 + 12 * n) for n, line in enumerate(PROSE)]
    assert read(page).text == f"{PARAGRAPH}\n"


def test_a_tagged_table_needs_no_rules_and_no_gaps():
    page = [tagged_table([["ab", "cd"], ["ef", ""], ["", "gh"]], 200, [72, 86])]
    assert read(page).text == "| ab | cd |\n| --- | --- |\n| ef |  |\n|  | gh |\n"


def test_a_tagged_cell_stands_in_each_column_and_row_that_it_spans():
    def cell(kind, words, y, x, attributes=""):
        return Tag(kind, text(words, y, x), attributes=attributes)

    rows = [
        [cell("TH", "Port", 200, 72), cell("TH", "Cargo", 200, 160, "/ColSpan 2")],
        [
            cell("TD", "Cork", 216, 72, "/RowSpan 2"),
            cell("TD", "tar", 216, 160),
            cell("TD", "7", 216, 240),
        ],
        [cell("TD", "ice", 232, 160), cell("TD", "9", 232, 240)],
    ]
    assert read([Tag("Table", *(Tag("TR", *row) for row in rows))]).text.splitlines() == [
        "| Port | Cargo | Cargo |",
        "| --- | --- | --- |",
        "| Cork | tar | 7 |",
        "| Cork | ice | 9 |",
    ]


def test_cells_that_are_tagged_out_of_their_columns_are_read_from_the_page():
    tags = tagged_table(ROWS, 200, EDGES)
    tags.children[1].children = tags.children[1].children[::-1]
    assert read([tags]).text == f"{PIPE_TABLE}\n"


@pytest.mark.parametrize(("false_pages", "first"), [(2, PARAGRAPH), (3, OTHER_PARAGRAPH)])
def test_tags_are_given_up_if_the_first_pages_show_them_false(false_pages, first):
    def false_page(n):
        tags = tagged_table(ROWS, 200 + 50 * n, EDGES)
        tags.children[1].children = tags.children[1].children[::-1]
        return [tags]

    last = [paragraph(PROSE, 200, x=320), paragraph(MORE_PROSE, 200)]
    document = read(*map(false_page, range(false_pages)), last)
    assert document.text.strip().split("\n\n")[-2] == first


@pytest.mark.parametrize(("paragraphs", "headings"), [(3, 100), (50, 0)])
def test_a_long_file_is_read_by_place_if_its_tags_are_one_endless_row(paragraphs, headings):
    def page(n):
        name = f"Pier {'abcdefghij'[n // 10]}{'klmnopqrst'[n % 10]}"
        below = [paragraph([f"{name} is open."], 212 + 10 * k) for k in range(paragraphs)]
        return [Tag("H1", text(name, 200)), *below]

    document = read(*map(page, range(100)))
    assert len(document.headings) == headings
    assert document.text.count("is open.") == 100 * paragraphs


def test_the_tags_in_a_large_division_are_read():
    marks = [Tag("Figure") for _ in range(300)]
    page = [Tag("Document", Tag("H1", text("Tides", 100)), *marks, Tag("H2", text("Neaps", 112)))]
    assert outline(read(page)) == [(1, "Tides"), (2, "Neaps")]


def test_a_tagged_table_that_holds_headings_only_arranges_the_page():
    def row(title, words, y):
        return Tag("TR", Tag("TD", Tag("H1", text(title, y))), Tag("TD", paragraph(words, y, 200)))

    document = read([Tag("Table", row("Tides", PROSE, 200), row("Mills", MORE_PROSE, 300))])
    assert document.text == f"# Tides\n\n{PARAGRAPH}\n\n# Mills\n\n{OTHER_PARAGRAPH}\n"


def test_a_header_that_a_later_page_repeats_without_tags_heads_no_row_of_values():
    more = [["Oslo", "1", "ice"], ["Hull", "2", "wool"]]
    second = [table(ROWS[:1], 60, EDGES), tagged_table(more, 76, EDGES, header="TD")]
    document = read([tagged_table(ROWS, 650, EDGES)], second)
    assert document.text == f"{PIPE_TABLE}\n| Oslo | 1 | ice |\n| Hull | 2 | wool |\n"


def test_an_untagged_line_in_the_margin_is_left_out_when_it_comes_again():
    pages = [[paragraph(PROSE, 200)] for _ in range(8)]
    for page, y in zip(pages, (740, 750), strict=False):
        page.append(text("Part One: the tides", y))
    assert read(*pages).text.count("Part One") == 1


def test_a_numbered_line_above_a_tagged_heading_is_no_part_of_it():
    page = [
        Tag("H1", text("Tides", 100)),
        paragraph(["Annex 2"], 120),
        Tag("H1", text("Mills", 140)),
    ]
    assert outline(read(page)) == [(1, "Tides"), (1, "Mills")]
