"""The text is what a reader sees, and boxes say where."""

import pypdfium2
import pytest

from chunkfit.application.settings.read_options import ReadOptions
from tests.pdf_files import build_pdf, lines, mixed, table, text, turned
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
