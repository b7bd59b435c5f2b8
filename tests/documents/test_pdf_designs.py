"""Forms, invoices and brochures keep each value with its label."""

import pytest

from tests.pdf_files import lines, rule, table, text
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


def placed(rows, y, edges, faces, pitch=14):
    """Rows of texts at `edges`. `faces` gives the face for a row and a column."""
    return [
        text(words, y + pitch * n, x, face=faces(n, column))
        for n, row in enumerate(rows)
        for column, (words, x) in enumerate(zip(row, edges, strict=False))
        if words
    ]


def bold_rows(*numbers):
    return lambda row, _: "bold" if row in numbers else "plain"


def test_values_under_their_labels_stay_with_them():
    rows = [
        ["Bank", "Account"],
        ["Coastal Savings", "0041227"],
        ["Town", "Code"],
        ["Cork", "41-22"],
    ]
    document = read(placed(rows, 200, [72, 320], bold_rows(0, 2)))
    assert document.text.splitlines()[2:] == [
        "| Bank | Coastal Savings |",
        "| Account | 0041227 |",
        "| Town | Cork |",
        "| Code | 41-22 |",
    ]
    assert not document.headings


def test_one_row_of_values_under_labels_is_a_table():
    rows = [["Bank", "Account"], ["Coastal Savings", "0041227"]]
    assert "| Coastal Savings | 0041227 |" in read(placed(rows, 200, [72, 320], bold_rows(0))).text


def beside(labels, values):
    """Bold labels, and then their values, which do not line up."""
    left = [text(label, 200 + 14 * n, face="bold") for n, label in enumerate(labels)]
    return [*left, *(text(value, 200 + 14 * n, 220 + 40 * n) for n, value in enumerate(values))]


def test_labels_and_values_that_make_no_table_stay_on_their_lines():
    written = read(beside(["Order", "Terms", "Berth"], ["Ibis", "Cash", "East"])).text
    assert written.splitlines() == ["Order | Ibis", "Terms | Cash", "Berth | East"]


def test_a_line_of_prose_beside_a_bold_word_is_not_taken_for_its_value():
    values = ["Allies", "Friends of the harbour and of all its pilots", "Owners"]
    page = beside(["Lead", "Agency", "Partners"], values)
    assert "Agency | Friends" not in read(page).text


def test_the_stretched_spaces_of_justified_prose_make_no_table():
    rows = [["swept", "on", "up"], ["past", "Cork", "to"], ["where", "Ana", "had"]]
    rows += [["hoped", "Bo", "and"], ["her", "son", "do"]]
    widths = {"up": 11.1, "to": 8.3, "had": 16.7, "and": 16.7, "do": 11.1}
    page = [
        text(word, 200 + 12 * n, x)
        for n, row in enumerate(rows)
        for word, x in zip(row, (72, 120, 180 - widths[row[-1]]), strict=True)
    ]
    assert not read(page).blocks


def test_labels_that_share_a_ruled_box_keep_their_own_values_and_head_no_column():
    rows = [
        ["Hull:", "Larch"],
        ["Radio:", ""],
        ["Owner:", "T. Vik"],
        ["Use:", "Trips"],
        ["Fuel:", "Oil"],
    ]
    rules = [rule(70, y, 340, y) for y in (188, 232, 246, 260)]
    rules += [rule(x, 188, x, 260) for x in (70, 158, 340)]
    document = read([*placed(rows, 200, [72, 160], bold_rows()), *rules])
    assert document.text.splitlines() == ["|  |  |", "| --- | --- |"] + [
        f"| {label} | {value} |" for label, value in rows
    ]


def test_line_items_keep_their_columns_and_their_descriptions():
    rows = [["Pos.", "Item", "Discount", "Price", "Total"]]
    for n, name in enumerate(["Power", "Water"], 1):
        rows += [[str(n), name, "", "4.50", "9.00"], ["", "Basic fee"], ["", f"Berth E{n}"]]
    written = read(placed(rows, 200, [72, 110, 280, 380, 460], bold_rows(0), pitch=17)).text
    assert "| 2 | Water Basic fee Berth E2 |  | 4.50 | 9.00 |" in written


def test_fields_below_two_addresses_do_not_come_under_their_titles():
    addresses = placed(
        [["Bill to", "Ship to"], ["Ana", "Bo"], ["Cork", "Riga"]], 200, [72, 320], bold_rows(0)
    )
    fields = placed([["Order:", "HB-1"], ["Terms:", "Cash"]], 260, [72, 320], bold_rows())
    assert "| Cork | Riga |\n\nOrder: HB-1" in read([*addresses, *fields]).text


@pytest.mark.parametrize("is_grid", [False, True])
def test_figures_keep_the_labels_that_their_rules_leave_out(is_grid):
    rows = [
        ["Fees", "$ 620", "$ 710"],
        ["Cost of dredging and of all the repairs to the wall", "588", "681"],
    ]
    rows += [["Wages", "524", "623"], ["less: tax", "33", "44"]]
    rules = [rule(395, y, 540, y) for y in (189, 203, 217, 231, 245)]
    rules += [rule(x, 189, x, 245) for x in (395, 470, 540) if is_grid]
    assert (
        "| Wages | 524 | 623 |"
        in read([*placed(rows, 200, [72, 400, 480], bold_rows()), *rules]).text
    )


def test_headings_over_one_rule_share_its_columns():
    rows = [["", "2025", "2024", "Rise", "2025", "2024", "Rise"]]
    rows += [
        [name, "3,120", "3,005", "4%", "9,120", "8,805", "3%"]
        for name in ("North", "South", "Yard")
    ]
    top = [text("Month", 184, x=216, face="bold"), text("Total", 184, x=399, face="bold")]
    page = [
        *top,
        rule(158, 188, 490, 188),
        *placed(rows, 200, [72, *range(160, 461, 60)], bold_rows(0)),
    ]
    assert "|  | Month | Month | Month | Total | Total | Total |" in read(page).text


def test_a_wrapped_label_is_not_given_to_the_row_above():
    rows = [
        ["Fees", "620", "710"],
        ["Total of all the dues and"],
        ["tolls", "588", "681"],
        ["Tax", "3", "4"],
    ]
    heights = (200, 212, 224, 240)
    page = [
        part
        for row, y in zip(rows, heights, strict=True)
        for part in placed([row], y, [72, 300, 380], bold_rows())
    ]
    assert "| Total of all the dues and tolls | 588 | 681 |" in read(page).text


def test_the_titles_of_two_boxes_are_not_spliced():
    left = [text("Who may come", 180, size=13, face="bold"), lines(PROSE, 200)]
    right = [text("Where to ask", 180, x=305, size=13, face="bold"), lines(MORE_PROSE, 200, x=330)]
    written = read([left[0], right[0], left[1], right[1]]).text
    assert written.startswith(f"# Who may come\n\n{PARAGRAPH}\n\n# Where to ask\n")


def test_a_bar_shows_the_gap_between_two_texts_on_a_line():
    page = [text("Prices include tax", 200), text("Paid by card", 200, x=360)]
    assert read(page).text == "Prices include tax | Paid by card\n"
