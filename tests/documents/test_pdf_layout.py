"""Reading order, paragraphs, headings, tables, forms and furniture, on PDFs of our own."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pdf_files import Widget, build_pdf, lines, rule, table, text
from tests.pdf_pages import (
    EDGES,
    MORE_PROSE,
    OTHER_PARAGRAPH,
    PARAGRAPH,
    PIPE_TABLE,
    PROSE,
    ROWS,
    blocks,
    outline,
    read,
)
from tests.reading import read_pdf


def test_wrapped_lines_join_and_a_gap_parts_paragraphs():
    document = read([lines(PROSE, 200), lines(MORE_PROSE, 260)])
    assert document.text == f"{PARAGRAPH}\n\n{OTHER_PARAGRAPH}\n"
    assert (document.format, document.extracted, document.dropped) == ("pdf", True, {})


def test_an_indent_starts_a_paragraph():
    page = [lines(PROSE, 200), text(MORE_PROSE[0], 248, x=90), lines(MORE_PROSE[1:], 260)]
    assert read(page).text == f"{PARAGRAPH}\n\n{OTHER_PARAGRAPH}\n"


def test_short_lines_keep_their_ends():
    assert read([lines(["Ana Ruiz", "Quay Street", "Cork"], 200)]).text.count("\n") == 3


def test_entries_of_an_index_keep_their_lines_and_lose_their_leaders():
    entries = [f"{word} {'. ' * 30}12" for word in ("anchor", "ballast", "capstan")]
    document = read([lines(entries, 200)])
    assert document.text.splitlines() == ["anchor 12", "ballast 12", "capstan 12"]
    assert (document.dropped, document.notices) == ({"dot_leaders": 90}, [])


def test_prose_that_looks_like_markdown_is_not_structure():
    document = read([text("# of ships in port", 200), text("| not | a table |", 230, x=150)])
    assert document.text == "# of ships in port\n\n| not | a table |\n"
    assert not document.headings
    assert not document.blocks


@pytest.mark.parametrize("drawn", ["by column", "right first", "across"])
def test_columns_are_read_downward_however_they_are_drawn(drawn):
    left = [text(line, 200 + 12 * n) for n, line in enumerate(PROSE)]
    right = [text(line, 200 + 12 * n, x=320) for n, line in enumerate(MORE_PROSE)]
    body = {
        "by column": left + right,
        "right first": right + left,
        "across": [line for pair in zip(left, right, strict=True) for line in pair],
    }[drawn]
    closing = "A closing line runs across the whole width of the page, under both of the columns."
    assert read([*body, text(closing, 300)]).text == (
        f"{PARAGRAPH}\n\n{OTHER_PARAGRAPH}\n\n{closing}\n"
    )


def test_a_title_that_is_drawn_last_is_read_first():
    assert read([lines(PROSE, 200), text("Tides", 170, size=18)]).text.startswith("# Tides\n\nThe")


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_page_reads_as_an_upright_one(turn):
    page = [text("Tides", 170, size=18), lines(PROSE, 200), table(ROWS, 300, EDGES, ruled=True)]
    assert read(page, turn=turn) == read(page)


def test_pages_start_at_their_text_and_empty_ones_count():
    document = read([], [lines(PROSE, 200)], [], [lines(MORE_PROSE, 200)], [])
    second = document.text.index("Farther")
    assert list(document.page_starts) == [0, 0, second, second, len(document.text)]
    assert not document.notices


def test_a_sentence_and_a_word_go_on_over_the_page():
    document = read(
        [lines([PROSE[0], "gather there to hear about an exam-"], 600)], [text("ple.", 200)]
    )
    assert document.text.endswith("about an example.\n")
    assert document.text[document.page_starts[1] :] == "ple.\n"


@pytest.mark.parametrize(
    ("head", "tail", "elsewhere", "expected"),
    [
        ("estab-", "lished", "", "established"),
        ("pre-", "compiled", "It is pre-compiled.", "pre-compiled"),
        ("data-", "base", "A database has data and a base.", "database"),
        ("deep-", "water", "The water is deep.", "deep-water"),
        ("well-", "known", "", "well-known"),
        ("state-of-", "the-art", "", "state-of-the-art"),
        ("Anglo-", "Irish", "", "Anglo-Irish"),
        ("1990-", "1995", "", "1990-1995"),
        ("pre-", "and post-war", "", "pre- and post-war"),
    ],
)
def test_broken_words_are_mended_and_compounds_keep_their_hyphen(head, tail, elsewhere, expected):
    document = read(
        [lines([f"{PROSE[0]} {head}", f"{tail} {PROSE[3]}"], 200), text(elsewhere, 300)]
    )
    assert f"pilots {expected} the bar" in document.text
    assert document.dropped == ({} if "-" in expected else {"line_end_hyphens": 1})


def test_characters_beyond_one_utf16_unit_do_not_shift_the_layout():
    page = [text("~~~~~~ ^ signs", 150), text("Tides", 180, size=18), table(ROWS, 300, EDGES)]
    document = read_pdf(build_pdf(page, characters={"~": "d83dde00", "^": "d800"}))
    assert document.text == f"{'😀' * 6} \ufffd signs\n\n# Tides\n\n{PIPE_TABLE}\n"
    assert "U+FFFD: 1" in str(document.notices[0])


def test_headings_come_from_size_and_weight():
    document = read(
        [
            text("The Port", 170, size=20, face="bold"),
            text("Tides", 200, size=14),
            lines(PROSE, 220),
            text("Neap tides", 290, size=12, face="bold"),
            lines(MORE_PROSE, 302),
            text("A bold sentence is not a heading.", 370, face="bold"),
            text("Mills", 400, size=14),
            lines(PROSE, 420),
        ]
    )
    assert outline(document) == [(1, "The Port"), (2, "Tides"), (3, "Neap tides"), (2, "Mills")]
    assert document.text[document.headings[2].start : document.headings[2].end] == "### Neap tides"


def test_bookmarks_outrank_type_and_take_the_printed_number():
    document = read(
        [text("Large but no heading", 170, size=20), text("1 Tides", 200), lines(PROSE, 212)],
        [text("1.1 Neap", 200), text("tides", 212), lines(PROSE, 224), lines(MORE_PROSE, 400)],
        bookmarks=[(1, "Tides", 1, 190), (2, "Neap tides", 2, 190), (1, "Unprinted", 2, 390)],
    )
    assert outline(document) == [(1, "1 Tides"), (2, "1.1 Neap tides"), (1, "Unprinted")]
    unprinted = document.headings[-1]
    assert unprinted.start == unprinted.end == document.text.index("Farther")


def test_bookmarks_that_name_no_printed_title_are_ignored():
    page = [text("Tides", 170, size=18), lines(PROSE, 200)]
    assert outline(read(page, bookmarks=[(1, "scan0001", 1, 0)])) == [(1, "Tides")]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_becomes_a_pipe_table(ruled):
    document = read([lines(PROSE, 200), table(ROWS, 270, EDGES, ruled=ruled), lines(PROSE, 350)])
    assert blocks(document) == [("table", PIPE_TABLE)]
    assert document.text[: document.blocks[0].header_end].endswith("Cargo |\n| --- | --- | --- |")


@pytest.mark.parametrize("ruled", [True, False])
def test_a_wrapped_cell_stays_in_its_row(ruled):
    rows = [*ROWS[:2], ["Cork\nharbour", "7", "butter and\nSalt beef"], ROWS[3]]
    document = read([table(rows, 270, EDGES, ruled=ruled, pitch=30)])
    assert "\n| Cork harbour | 7 | butter and Salt beef |\n" in document.text


def test_the_title_of_a_lone_table_is_a_heading():
    page = [text("Arrivals", 230, size=16), table(ROWS, 270, EDGES, ruled=True)]
    assert outline(read(page)) == [(1, "Arrivals")]


def test_cells_centred_beside_a_wrapped_one_share_its_row():
    page = [table(ROWS[:2], 270, EDGES), text("Cork", 308, 74), lines(["7 and", "more"], 302, 162)]
    page += [text("butter", 308, 242), table([ROWS[3]], 330, EDGES, header_face="plain")]
    assert "\n| Cork | 7 and more | butter |\n| Riga" in read(page).text


def test_rules_part_cells_that_nearly_touch():
    rows = [["1000", "2000"], ["3000", "4000"]]
    assert "| 3000 | 4000 |" in read([table(rows, 270, [72, 98, 124], ruled=True)]).text


def test_rows_need_no_rules_of_their_own():
    rules = [rule(72, y, 340, y) for y in (259, 275, 323)] + [rule(x, 259, x, 323) for x in EDGES]
    assert blocks(read([table(ROWS, 270, EDGES), *rules])) == [("table", PIPE_TABLE)]


def test_a_table_goes_on_over_the_page_under_its_header():
    rest = table(
        [["Oslo", "1", "ice"], ["Hull", "2", "wool"]], 80, EDGES, ruled=True, header_face="plain"
    )
    document = read([table(ROWS, 650, EDGES, ruled=True)], [rest])
    assert blocks(document) == [("table", f"{PIPE_TABLE}\n| Oslo | 1 | ice |\n| Hull | 2 | wool |")]
    assert document.text[document.page_starts[1] :].startswith("| Oslo")


def test_a_table_that_repeats_its_header_on_each_page_is_one_table():
    document = read(*[[table(ROWS, 60, EDGES, pitch=20)]] * 4)
    body = PIPE_TABLE.split("\n", 2)[2]
    assert blocks(document) == [("table", "\n".join([PIPE_TABLE, body, body, body]))]
    assert document.dropped == {"page_furniture": 3 * len("PortShipsCargo")}


def test_framed_columns_of_prose_are_no_table():
    frame = [rule(60, y, 560, y) for y in (180, 260)] + [
        rule(x, 180, x, 260) for x in (60, 310, 560)
    ]
    assert not read([lines(PROSE, 200), lines(MORE_PROSE, 200, x=320), *frame]).blocks


def test_list_items_with_hanging_marks_are_a_list_and_no_table():
    items = [["1.", "Check the tide"], ["2.", "Call the pilot"], ["3.", "Cast off"]]
    document = read([table(items, 200, [72, 100], header_face="plain")])
    assert blocks(document) == [("list", "1. Check the tide\n2. Call the pilot\n3. Cast off")]
    assert len(document.blocks[0].children) == 3


def test_the_letter_o_that_word_draws_as_a_bullet_opens_an_item():
    items = ["Tide 1.1", "Wind 1.2", "Swell 1.3", "Fog 1.4"]
    page = [text("• Check the weather", 200)]
    for n, item in enumerate(items):
        page += [text("o", 212 + 12 * n, x=108, face="code"), text(item, 212 + 12 * n, x=126)]
    ((kind, written),) = blocks(read(page))
    assert kind == "list"
    assert [line.strip() for line in written.splitlines()[1:]] == [f"o {item}" for item in items]


def test_code_is_fenced_and_keeps_its_indent():
    code = [text("# add up", 270, face="code"), text("total += n", 282, x=96, face="code")]
    document = read([lines(PROSE, 200), *code])
    assert blocks(document) == [("code", "```\n# add up\n    total += n\n```")]


def test_form_values_follow_their_labels():
    document = read(
        [
            text("Name of the master", 200),
            Widget("Master", "Ana Ruiz", 200),
            text("Wanted on arrival", 300),
            Widget("Pilot", True, 300),
            Widget("Tug", False, 320),
            Widget("Remarks", "", 340),
        ]
    )
    assert blocks(document) == [
        ("form_field", "Master: Ana Ruiz"),
        ("form_field", "[x] Pilot\n[ ] Tug"),
    ]
    assert document.text.startswith("Name of the master\n\nMaster: Ana Ruiz\n\nWanted")


def test_printed_blanks_are_form_fields():
    assert blocks(read([text("Signed: ________", 200)])) == [("form_field", "Signed: ________")]


def test_running_headers_and_page_numbers_are_removed_and_counted():
    document = read(
        *(
            [text("Port guide", 40), lines(PROSE, 100), text(f"Sheet {number} of 20", 760)]
            for number in range(11, 15)
        )
    )
    assert document.text == "\n\n".join([PARAGRAPH] * 4) + "\n"
    assert document.dropped == {"page_furniture": 4 * len("PortguideSheet11of20")}


def test_lines_near_the_edge_that_differ_are_kept():
    notes = ["Paid 17 pounds", "Paid 5 pounds", "Paid 230 pounds"]
    document = read(*([lines(PROSE, 100), text(note, 760)] for note in notes))
    assert all(note in document.text for note in notes)


def test_numbered_titles_on_successive_pages_are_kept():
    document = read(*([text(f"Day {n}", 90, size=18), lines(PROSE, 130)] for n in (1, 2, 3)))
    assert outline(document) == [(1, "Day 1"), (1, "Day 2"), (1, "Day 3")]


def test_the_only_text_on_the_pages_is_not_furniture():
    document = read(*([text(f"This is page {n}", 72)] for n in (1, 2, 3)))
    assert document.text.count("This is page") == 3


_X, _Y = st.integers(1, 12).map(lambda n: 40 * n), st.integers(2, 60).map(lambda n: 12 * n)
_DRAWINGS = st.one_of(
    st.builds(
        text,
        st.sampled_from([*PROSE, "1", "2.", "-", "bro-", "ken", "• item", "Title", "[x]", "a|b"]),
        _Y,
        _X,
        st.sampled_from([6, 10, 18]),
        st.sampled_from(["plain", "bold", "code"]),
    ),
    st.builds(table, st.just(ROWS), _Y, st.just(EDGES), ruled=st.booleans()),
    st.builds(Widget, st.just("Field"), st.booleans(), _Y),
)


@given(st.lists(st.lists(_DRAWINGS, max_size=25), max_size=4), st.booleans())
def test_no_arrangement_loses_text_or_disorders_offsets(pages, has_bookmarks):
    bookmarks = [(1, "Title", 1, 290), (2, "Unprinted", len(pages) + 1, 700)]
    first = [text("Title", 300), lines(PROSE, 320)]
    read(first, *pages, bookmarks=bookmarks if has_bookmarks else ())
