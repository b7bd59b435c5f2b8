"""Forms, invoices and brochures keep each value with its label."""

from tests.pdf_files import lines, table, text
from tests.pdf_pages import EDGES, MORE_PROSE, PARAGRAPH, PIPE_TABLE, PROSE, ROWS, read


def test_a_table_without_rules_keeps_a_column_that_has_no_values():
    rows = [
        ["Name", "Mon", "Tue", "Wed", "Thu"],
        ["Ana", "", "", "", "4"],
        ["Bo", "1", "", "", ""],
        ["Cy", "", "", "3", ""],
    ]
    page = [
        text(cell, 200 + 16 * y, x=72 + 80 * x)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell
    ]
    assert "| Cy |  |  | 3 |  |" in read(page).text


def test_key_figures_side_by_side_keep_their_labels():
    page = [
        part
        for x, figure, label in ((72, "42%", "of farms"), (220, "1,200", "cattle"))
        for part in (text(figure, 200, x=x, size=24), text(label, 216, x=x))
    ]
    assert read(page).text.replace("#", "").split() == ["42%", "of", "farms", "1,200", "cattle"]


def test_a_letterhead_above_a_title_is_no_header_of_the_table_below():
    head = [text("Brook Ltd", 200), text("No. 20417", 200, x=240), text("Invoice", 240, size=20)]
    assert "\n\n| Port | Ships | Cargo |\n| ---" in read([*head, table(ROWS, 280, EDGES)]).text


def test_a_clause_below_columns_keeps_its_mark():
    columns = [lines(PROSE, 200), lines(MORE_PROSE, 200, x=320)]
    document = read([*columns, text("(a)", 300), lines(PROSE, 300, x=130)])
    assert f"(a) {PARAGRAPH}" in document.text


def test_a_narrow_paragraph_ends_the_table_above_it():
    narrow = lines(["Ships wait", "here until", "it is light."], 275)
    below = [
        part
        for x, figure in ((72, "42%"), (180, "1,200"), (320, "7"))
        for part in (text(figure, 330, x=x, size=22), text("of the boats in port", 346, x=x))
    ]
    assert PIPE_TABLE in read([table(ROWS, 200, EDGES), narrow, *below]).text


def test_the_registered_number_at_the_foot_of_a_letter_is_kept():
    page = [lines(PROSE, 200), text("Registered in England 0445566", 765, size=7)]
    assert "0445566" in read(page).text


def test_a_sum_at_the_foot_of_the_page_is_no_page_number():
    page = [lines(PROSE, 200), lines(["12", "7", "130"], 704, x=300), text("149", 756, x=300)]
    assert "149" in read(page).text
