"""The text is what a reader sees, and boxes say where."""

import string
from itertools import accumulate

import pypdfium2
import pytest

from chunkfit.application.ports.read_options import ReadOptions
from tests.pdf_files import (
    HEIGHT,
    PICTURE,
    Typed,
    build_pdf,
    lines,
    mixed,
    rule,
    table,
    text,
    turned,
)
from tests.pdf_pages import EDGES, MORE_PROSE, PARAGRAPH, PROSE, ROWS, read
from tests.reading import read_pdf


def shown(array):
    return f"BT /plain 10 Tf 72 500 Td [{array}] TJ ET"


def count(words):
    return len("".join(words).replace(" ", ""))


@pytest.mark.parametrize(
    ("before", "raised", "after", "expected"),
    [
        ("It costs $750", "2", " a year", "It costs $750^2 a year"),
        ("Some (10", "4", ") pears", "Some (10^4) pears"),
        ("On the 4", "th", " day", "On the 4th day"),
    ],
)
def test_a_superscript_stays_apart_from_its_number(before, raised, after, expected):
    line = mixed(200, (before, "plain", 10, 0), (raised, "plain", 6, 4), (after, "plain", 10, 0))
    assert read([line]).text == f"{expected}\n"


def test_an_accent_joins_the_letter_that_it_is_drawn_over():
    assert read([shown(r"(caf) -110 (\264) 443 (e or `ls`)")]).text == "café or `ls`\n"


def test_a_space_under_a_ligature_leaves_no_gap():
    data = build_pdf(
        [shown("(certiW) 278 ( cate and sta@ room)")], characters={"W": "00660069", "@": "00660066"}
    )
    assert read_pdf(data).text == "certificate and staff room\n"


def test_text_that_is_drawn_twice_is_read_once():
    both = [*PROSE, *MORE_PROSE]
    document = read([lines(both, 200), lines(both, 200, x=72.3)])
    assert document.text.count("harbour") == 1
    assert document.dropped == {"drawn_twice": count(both)}


def test_text_outside_the_crop_box_is_dropped_and_counted():
    page = [lines(PROSE, 200), text("Proof nine", 700), text("Trim", 200, x=520)]
    document = read(page, crop="0 300 500 792")
    assert (document.text, document.dropped) == (f"{PARAGRAPH}\n", {"outside_page": 13})


@pytest.mark.parametrize("degrees", [0, 45])
def test_a_watermark_is_dropped_and_counted(degrees):
    document = read([turned("DRAFT", 235, 80, 60, degrees), lines(PROSE, 200)])
    assert (document.text, document.dropped) == (f"{PARAGRAPH}\n", {"watermarks": 5})


def test_line_numbers_are_dropped_and_counted():
    document = read([lines("1234", 200, x=40), lines(PROSE, 200)])
    assert (document.text, document.dropped) == (f"{PARAGRAPH}\n", {"line_numbers": 4})


def test_the_numbers_of_a_ranking_are_kept():
    document = read([lines("1234", 200, x=40), lines(["Riga", "Oslo", "Bergen", "Cork"], 200)])
    assert "3 Bergen" in document.text


@pytest.mark.parametrize("label", ["Invoice 100", "Order #", "Ticket No. 2026-4"])
def test_a_number_that_names_the_content_of_its_page_is_kept(label):
    document = read(*([text(f"{label}{n}", 50), lines(PROSE, 200)] for n in (1, 2, 3, 4)))
    assert f"{label}3" in document.text


@pytest.mark.parametrize(
    ("title", "expected"), [("Port guide", "Port guide"), ("my guide.docx", None)]
)
def test_the_title_and_date_are_the_files_own(title, expected):
    document = read([lines(PROSE, 200)], info=f"/Title({title})/CreationDate(D:20260131120000)")
    assert (document.title, document.date) == (expected, "2026-01-31")


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_boxes_cover_all_ink_and_name_every_word(turn):
    page = [text("Tides", 170, size=18), lines(PROSE, 200), table(ROWS[:3], 300, EDGES)]
    data = build_pdf([], page, turn=turn, crop="30 40 580 590" if turn % 180 else "30 100 580 700")
    assert not read_pdf(data).placed
    document = read_pdf(data, ReadOptions(boxes=True))
    words = [document.text[start:end] for start, end, _ in document.placed]
    assert words == [word for word in document.text.split() if word not in ("#", "|", "---")]
    with pypdfium2.PdfDocument(data) as pdf:
        bitmap = pdf[1].render(1, grayscale=True)
        inked = [
            divmod(at, bitmap.stride)
            for at, grey in enumerate(bytes(bitmap.buffer))
            if grey < 100 and at % bitmap.stride < bitmap.width
        ]
    boxes = [box for _, _, box in document.placed]
    assert {box.page for box in boxes} == {2}
    assert max(box.bottom - box.top for box in boxes) < 25
    assert inked
    for y, x in inked:
        assert any(
            b.left - 1.5 <= x <= b.right + 1 and b.top - 1 <= y <= b.bottom + 1 for b in boxes
        )


def square(x, paint="S", side=9):
    return f"q 0.5 w {x} {HEIGHT - 201} {side} {side} re {paint} Q"


@pytest.mark.parametrize(
    "tick",
    [
        [rule(72, 192, 81, 201), rule(72, 201, 81, 192)],
        [f"73 {HEIGHT - 197} m 76 {HEIGHT - 200} l 81 {HEIGHT - 192} l S"],
        [square(72, "f")],
        [text("x", 200, x=74)],
    ],
    ids=["cross", "tick", "filled", "typed"],
)
def test_drawn_check_boxes_show_their_state(tick):
    page = [square(72), square(130), *tick, text("Yes", 200, x=86), text("No", 200, x=144)]
    document = read(page)
    assert (document.text, document.notices) == ("[x] Yes [ ] No\n", [])


def test_the_coloured_key_of_a_chart_is_no_check_box():
    assert read([f"q 1 0 0 rg {square(72, 'B')} Q", text("Tons", 200, x=86)]).text == "Tons\n"


def test_typed_text_follows_its_label_unless_it_is_hidden():
    labels = lines(["Boat:", "Master:"], 200, leading=30)
    typed = [Typed("Ana Ruiz", 230), Typed("Grey Heron", 200), Typed("Unseen", 400, flags=2)]
    document = read([labels, *typed, Typed("Paid in full", 500)])
    assert document.text == "Boat: Grey Heron\n\nMaster: Ana Ruiz\n\nPaid in full\n"


def test_text_that_is_typed_onto_a_scan_does_not_hide_the_scan():
    (notice,) = read([PICTURE, Typed(PARAGRAPH, 300)]).notices
    assert "mostly pictures" in notice.message


@pytest.mark.parametrize("is_drawn_last", [False, True])
@pytest.mark.parametrize(
    ("cap", "rest", "expected"),
    [("T", "he", "The"), ("A", "fter", "After"), ("A", "river", "A river")],
)
def test_a_drop_cap_opens_its_word(cap, rest, expected, is_drawn_last):
    beside = lines([f"{rest} {PROSE[0][4:]}", PROSE[1]], 200, x=94)
    parts = [text(cap, 212, size=32), f"{beside}\n{lines(PROSE[2:], 224)}"]
    data = build_pdf(parts[::-1] if is_drawn_last else parts)
    document = read_pdf(data, ReadOptions(boxes=True))
    assert document.text == f"{expected} {PARAGRAPH[4:]}\n"
    assert "".join(document.text[a:b] for a, b, _ in document.placed) == "".join(
        document.text.split()
    )


@pytest.mark.parametrize("space", [" ", ""], ids=["spaces drawn", "no spaces drawn"])
def test_a_korean_word_that_wraps_stays_one_word(space):
    printed = [
        "항구 사무소는 새벽에 문을 열고 도선사들은 그곳에 모여 배를" + space,
        "기다린다 바람이 강한 날에는 작은 배가 먼저 항구 안쪽에 들",
        "어오고 큰 배는 바다 멀리에서 물이 차오르기를 기다리고 있",
        "고 저녁이면 모두 돌아온다.",
    ]
    syllables = sorted(set("".join(printed)) - set(" ."))
    codes = dict(zip(syllables, string.ascii_letters + string.digits, strict=False))
    page = lines([line.translate(str.maketrans(codes)) for line in printed], 200, leading=18)
    characters = {code: f"{ord(syllable):04x}" for syllable, code in codes.items()}
    written = read_pdf(build_pdf([page], characters=characters)).text
    assert written == f"{printed[0].strip()} {''.join(printed[1:])}\n"


def test_answers_that_are_printed_over_blanks_follow_their_labels():
    form = text("Name: ______________________ Age: ______", 200)
    answers = [text("Ida Moss", 198, x=110), text("41", 198, x=258)]
    document = read([form, lines(PROSE, 300), *answers])
    assert document.text.replace("_", "").split()[:6] == ["Name:", "Ida", "Moss", "|", "Age:", "41"]


def test_words_that_are_placed_one_by_one_stay_apart():
    widths = {
        "We": 15.0,
        "will": 13.88,
        "lead": 18.9,
        "it": 5.0,
        "all": 10.0,
        "the": 13.9,
        "way": 18,
    }
    lefts = accumulate((width + 1.3 for width in widths.values()), initial=72)
    page = [text(word, 200, x=round(x, 2)) for word, x in zip(widths, lefts, strict=False)]
    assert read(page).text == "We will lead it all the way\n"


def test_letters_that_are_placed_one_by_one_are_one_word():
    page = [text(letter, 200, x=72 + 7.3 * n, face="code") for n, letter in enumerate("MOWED")]
    assert "MOWED" in read(page).text


def test_narrow_gaps_within_one_run_of_text_part_its_words():
    line = "the pilots gather at dawn to hear, by 6, when ships are due"
    shown = " -120 ".join(f"({word})" for word in line.split())
    assert read([f"BT /plain 10 Tf 72 600 Td [{shown}] TJ ET"]).text == f"{line}\n"
