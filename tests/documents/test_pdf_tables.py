"""Tables with few or no rules, cells that share a ruled box, headers, and what is no table."""

import pytest

from chunkfit.domain.reading.page_layout.pages.model import Phrase
from chunkfit.domain.reading.page_layout.tables.columns import Column, Columns
from tests.pdf_files import build_pdf, lines, rule, table, text
from tests.pdf_pages import EDGES, MORE_PROSE, PROSE, read
from tests.reading import read_pdf

FIGURES = [
    ["Port", "Ships", "Tons"],
    ["Bergen", "12", "4,100"],
    ["Cork", "7", "950"],
    ["Riga", "130", "22,000"],
    ["Oslo", "41", "8,300"],
]


def across(*heights, left=72, right=340):
    return [rule(left, y, right, y) for y in heights]


def down(top, bottom, *places):
    return [rule(x, top, x, bottom) for x in places]


def cells(document):
    (block,) = document.blocks
    rows = document.text[block.header_start or block.start : block.end].split("\n")
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows if "---" not in row]


def header(document):
    (block,) = document.blocks
    return block.header_end and document.text[block.start : block.header_end].split("\n")


def test_a_table_that_is_drawn_column_by_column_keeps_its_rows():
    columns = zip(*FIGURES, strict=True)
    page = [lines(column, 270, x, leading=16) for x, column in zip(EDGES, columns, strict=False)]
    assert cells(read([*page, *across(259, 275, 339)])) == FIGURES


def test_rows_that_share_a_ruled_box_are_parted():
    rules = [*across(259, 275, 307, 339), *down(259, 339, *EDGES)]
    assert cells(read([table(FIGURES, 270, EDGES), *rules])) == FIGURES


def test_columns_that_share_a_ruled_box_are_parted():
    rules = [*across(*range(259, 340, 16)), *down(259, 339, 72, 160, 340)]
    assert cells(read([table(FIGURES, 270, EDGES), *rules])) == FIGURES


def test_labels_beside_a_grid_belong_to_it():
    rules = [*across(*range(259, 340, 16), left=160), *down(259, 339, *EDGES[1:])]
    assert cells(read([table(FIGURES, 270, EDGES), *rules])) == FIGURES


def test_a_heading_over_two_columns_is_in_the_header_of_both():
    page = [text("Arrivals", 254, 200, face="bold"), table(FIGURES, 270, EDGES)]
    document = read([*page, *across(242, 275, 339), *across(258, left=160)])
    assert header(document) == [
        "|  | Arrivals | Arrivals |",
        "| --- | --- | --- |",
        "| Port | Ships | Tons |",
    ]


def test_a_header_of_two_lines_is_one_row():
    page = [table([["", "Foreign", "Metric"]], 258, EDGES), table(FIGURES, 270, EDGES)]
    document = read([*page, *across(246, 275, 339)])
    assert cells(document) == [["Port", "Foreign Ships", "Metric Tons"], *FIGURES[1:]]


def test_a_row_of_figures_is_not_repeated_as_a_header():
    document = read([table(FIGURES[1:], 270, EDGES, header_face="plain")])
    assert (cells(document), header(document)) == ([["", "", ""], *FIGURES[1:]], None)


def test_a_label_that_spans_rows_stands_in_each():
    rows = [FIGURES[0], FIGURES[1], ["", "7", "950"], FIGURES[3]]
    rules = [*across(259, 275, 307, 323), *across(291, left=160), *down(259, 323, *EDGES)]
    assert cells(read([table(rows, 270, EDGES), *rules]))[2] == ["Bergen", "7", "950"]


@pytest.mark.parametrize("wrapped", [["Port of", "", ""], ["Port of", "7", "950"]])
def test_a_wrapped_label_keeps_its_values(wrapped):
    rest = ["Cork", "", ""] if wrapped[1] else ["Cork", "7", "950"]
    page = [table([*FIGURES[:2], wrapped, rest, *FIGURES[3:]], 270, EDGES, pitch=12)]
    assert cells(read(page))[2:4] == [["Port of Cork", "7", "950"], FIGURES[3]]


def test_figures_centred_beside_wrapped_labels_keep_them():
    edges, figures = [72, 170, 240], [["7", "950"], ["0.4", "0.5"]]
    labels = ["Dues paid by ships", "in all of the ports,", "Gini index of dues,", "all ports"]
    page = [table(FIGURES[:2], 254, edges), lines(labels, 286, 74), *across(242, 258, 326)]
    page.append(table(figures, 292, edges[1:], pitch=24, header_face="plain"))
    assert cells(read(page))[2:] == [
        ["Dues paid by ships in all of the ports,", "7", "950"],
        ["Gini index of dues, all ports", "0.4", "0.5"],
    ]


def test_a_subheading_takes_no_values():
    rows = [*FIGURES[:3], ["Baltic", "", ""], *FIGURES[3:]]
    assert cells(read([table(rows, 270, EDGES, pitch=12)])) == rows


def test_leaders_are_left_out_and_counted():
    rows = [FIGURES[0], *([f"{port} . . . . . .", *rest] for port, *rest in FIGURES[1:])]
    document = read([table(rows, 270, EDGES)])
    assert (cells(document), document.dropped) == (FIGURES, {"table_leaders": 24})


def test_a_title_and_a_note_inside_the_frame_are_no_rows():
    page = [text("Table 1. Arrivals", 254), table(FIGURES, 270, EDGES, ruled=True)]
    page += [text("Source: the pilots", 350), *across(243, 355), *down(243, 355, 72, 340)]
    document = read(page)
    assert cells(document) == FIGURES
    assert document.text.startswith("Table 1. Arrivals\n\n|")


def test_a_table_beside_a_column_of_prose():
    page = [table(FIGURES, 200, [72, 130, 190], pitch=12), *across(190, 203, 252, right=250)]
    document = read([*page, lines(PROSE, 200, x=320)])
    assert cells(document) == FIGURES
    assert " ".join(PROSE) in document.text


def test_two_tables_stay_two():
    assert len(read([table(FIGURES, 200, EDGES), table(FIGURES, 296, EDGES)]).blocks) == 2


def test_values_that_are_drawn_apart_stay_on_their_labels_line():
    page = [lines(["Harbour dues", "Pilotage"], 200), lines(["1,200", "85"], 200, x=400)]
    assert read(page).text == "Harbour dues 1,200\nPilotage 85\n"


@pytest.mark.parametrize(
    "page",
    [
        [lines(PROSE, 200), lines(MORE_PROSE, 200, x=320), *across(188, 242, right=540)],
        [
            table([[str(n), f"{n // 2}%"] for n in (80, 60, 40, 20, 0)], 200, [72, 300]),
            *across(190, 270),
        ],
        [
            table(
                [[f"{name} . . . . . . . .", "12"] for name in ("Tides", "Mills", "Tolls")],
                200,
                [72, 300],
            )
        ],
        [
            table(
                [[str(n), line] for n, line in zip((3, 7, 8), PROSE, strict=False)], 200, [72, 100]
            )
        ],
    ],
    ids=["columns between rules", "axes of a chart", "contents", "footnotes"],
)
def test_text_that_only_lines_up_is_no_table(page):
    assert "table" not in [block.kind for block in read(page).blocks]


def test_each_ruled_tier_of_a_header_is_a_header_row():
    page = [text("Arrivals", 254, 200, face="bold"), table(FIGURES, 270, EDGES)]
    rules = [
        *across(243, *range(259, 340, 16)),
        *down(243, 339, 72, 160, 340),
        *down(259, 339, 240),
    ]
    assert header(read([*page, *rules])) == [
        "|  | Arrivals | Arrivals |",
        "| --- | --- | --- |",
        "| Port | Ships | Tons |",
    ]


def test_a_half_empty_table_keeps_its_columns():
    rows = [["Crate", "Shelf", "Sold", "Spoilt", "State"], ["C-1", "", "31", "", ""]]
    rows += [["", "B2", "", "9", ""], ["C-3", "", "", "", "low"], ["", "D1", "54", "", ""]]
    assert cells(read([table(rows, 270, range(72, 500, 80))])) == rows


def test_a_table_in_right_to_left_script_starts_at_the_right():
    page = [table([["c", "b", "a"], ["1", "2", "d"], ["3", "4", "e"]], 270, EDGES, ruled=True)]
    hebrew = {letter: f"{0x5D0 + n:04x}" for n, letter in enumerate("abcde")}
    document = read_pdf(build_pdf(page, characters=hebrew))
    assert cells(document) == [["א", "ב", "ג"], ["ד", "2", "1"], ["ה", "4", "3"]]


def test_entries_in_lower_case_are_no_running_text():
    rows = [["Cargo", "Store", "Use"], ["dried fish", "north shed", "ship food"]]
    rows += [["pine tar", "south shed", "hull care"], ["hemp rope", "east loft", "new rigging"]]
    assert cells(read([table(rows, 270, EDGES, pitch=12)])) == rows


def test_a_frame_around_two_tables_does_not_make_them_one():
    pairs = [[f"Pier {letter}", f"Berth {letter}"] for letter in "ABCDEF"]
    sides = [table(pairs, 270, [x, x + 90], header_face="plain") for x in (72, 320)]
    frame = [*across(259, 275, 360, left=60, right=540), *down(259, 360, 60, 300, 540)]
    assert read([*sides, *frame]).text.count("| Pier C | Berth C |\n") == 2


def test_gaps_part_the_cells_of_right_to_left_script():
    rows = [["ab", "bc", "cd"], ["12", "de", "ea"], ["340", "ac", "bd"], ["7", "ce", "da"]]
    hebrew = {letter: f"{0x5D0 + n:04x}" for n, letter in enumerate("abcde")}
    document = read_pdf(build_pdf([table(rows, 270, EDGES)], characters=hebrew))
    assert [row[2:] for row in cells(document)[1:]] == [["12"], ["340"], ["7"]]


def test_text_that_is_printed_over_a_cell_is_not_lost():
    columns = Columns([Column(0, 50), Column(100, 150)])
    (piece,) = columns.pieces([Phrase("4", 100, 110, 0, 0, 10), Phrase("T", 20, 40, 0, 1, 10)])
    assert (piece.phrase.text, piece.first, piece.last) == ("4 T", 1, 1)


@pytest.mark.parametrize("heights", [(), (203, 217)], ids=["no rules", "rules round the header"])
def test_a_heading_spans_the_columns_that_repeat_under_each(heights):
    edges = [72, *range(180, 540, 60)]
    rows = [["", *["Plan", "Done", "Left"] * 2]]
    rows += [[port, *(str(n + 311) for n in range(6))] for port in ("Bergen", "Cork", "Riga")]
    tier = [text("Inward", 200, 242, face="bold"), text("Outward", 200, 422, face="bold")]
    rules = [rule(178, y, 520, y) for y in heights]
    document = read([*tier, *rules, table(rows, 214, edges)])
    assert "|  | Inward | Inward | Inward | Outward | Outward | Outward |" in document.text
    assert document.text.count("| --- |\n") == 1


def test_a_description_that_starts_above_its_figures_is_no_header():
    page = [
        table([["Code", "Item", "Units", "Sum"]], 200, [70, 130, 300, 360], header_face="plain")
    ]
    for n, item in enumerate(["Rope", "Tar", "Nails"]):
        y = 232 + 42 * n
        page += [text(f"K{n}", y), lines([item, "From stock", "Paid"], y - 12, 132)]
        page += [text("2", y, 302), text("14.50", y, 362)]
    assert "| K0 | Rope From stock Paid | 2 | 14.50 |" in read(page).text


def test_the_last_line_of_a_value_stays_under_its_label():
    fields = [
        ("Bank", ["Coastal Savings"], 200, 72),
        ("Account", ["004122"], 200, 300),
        ("Address", ["4 Customs Row", "Eastmouth"], 232, 72),
        ("Branch", ["Quayside"], 232, 300),
    ]
    page = [
        part
        for label, value, y, x in fields
        for part in (text(label, y, x, face="bold"), lines(value, y + 14, x, leading=14))
    ]
    assert "| Address | 4 Customs Row Eastmouth |" in read(page).text


def test_labels_and_values_that_share_ruled_cells_are_rows():
    rows = [
        ["Hull\nBerth", "Larch\nEast wall"],
        ["Fuel\nFlag", "Diesel\nNorway"],
        ["Use\nCrew", "Trips\nLocal"],
    ]
    document = read([table(rows, 200, [72, 200, 400], ruled=True, pitch=32, header_face="plain")])
    assert "| Fuel | Diesel |\n| Flag | Norway |" in document.text


def test_the_addresses_above_a_table_are_no_part_of_its_header():
    address = ["Bill to", "Vik and Sons", "4 Customs Row", "Eastmouth", "Norway"]
    rows = [["Item", "Units", "Sum"], ["Rope", "2", "14.50"], ["Tar", "1", "9.00"]]
    page = [lines(address, 150), lines(["Ship to", "The Yard", "North Quay", "Cork"], 150, 250)]
    page += [table(rows, 230, [70, 300, 400], header_face="plain")]
    page += [rule(70, y, 450, y) for y in (234, 250, 266)]
    assert "\n| Item | Units | Sum |\n| --- |" in read(page).text
