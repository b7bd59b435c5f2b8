"""Comments, struck text and the check boxes of forms."""

import pytest

from tests.pdf_files import Annotation, Widget, build_pdf, lines, rule, text
from tests.pdf_pages import MORE_PROSE, OTHER_PARAGRAPH, PARAGRAPH, PROSE, read
from tests.reading import read_pdf

# Each character is 6 points wide, so that "40 mg" runs from 144 to 174.
DOSE = text("The dose is 40 mg 20 mg, or twofour.", 200, face="code")


@pytest.mark.parametrize(
    ("strike", "expected"),
    [
        (rule(144, 197, 174, 197), "is ~~40 mg~~ 20 mg,"),
        ("144 594.7 36 0.6 re f", "is ~~40 mg~~ 20 mg,"),
        (Annotation("StrikeOut", "", 200, 144, 174), "is ~~40 mg~~ 20 mg,"),
        (rule(180, 197, 210, 197), "40 mg ~~20 mg~~, or"),
        (rule(240, 197, 258, 197), "or ~~two~~four."),
    ],
)
def test_struck_text_is_marked(strike, expected):
    assert expected in read([DOSE, strike]).text


@pytest.mark.parametrize(
    "line",
    [rule(144, 201.5, 174, 201.5), rule(20, 197, 500, 197), rule(144, 191, 174, 191)],
    ids=["an underline", "a line of a chart", "a line above"],
)
def test_other_lines_strike_nothing(line):
    assert "~" not in read([DOSE, line]).text


@pytest.mark.parametrize(("kind", "left"), [("Text", 30), ("Text", 500), ("Highlight", 100)])
def test_a_comment_follows_its_paragraph(kind, left):
    comment = Annotation(kind, "/T(Ana)/Contents(We agreed on dusk.)", 212, left, left + 20)
    document = read([lines(PROSE, 200), lines(MORE_PROSE, 300), comment])
    assert document.text.strip().split("\n\n") == [
        PARAGRAPH,
        "> Comment by Ana: We agreed on dusk.",
        OTHER_PARAGRAPH,
    ]


def test_a_comment_comes_before_a_paragraph_that_goes_on_over_the_page():
    comment = Annotation("Text", "/T(Ana)/Contents(At dusk.)", 612, 30, 50)
    document = read([lines(PROSE[:2], 600), comment], [lines(PROSE[2:], 200)])
    assert document.text == f"> Comment by Ana: At dusk.\n\n{PARAGRAPH}\n"


def test_a_hidden_comment_is_counted_and_a_link_is_no_comment():
    hidden = Annotation("Text", "/F 2/Contents(Old note)", 212, 30, 50)
    link = Annotation("Link", "/Contents(To the tide table)", 212, 100, 150)
    document = read([lines(PROSE, 200), hidden, link])
    assert (document.text, document.dropped) == (f"{PARAGRAPH}\n", {"hidden_text": 7})


def test_a_forms_check_box_comes_once_before_its_printed_label():
    page = [text("Pilot wanted", 200, x=90), Widget("cb1", True, 200, 72, 84)]
    page += [text("Tug wanted", 213, x=90), Widget("cb2", False, 213, 72, 84)]
    assert read(page).text == "[x] Pilot wanted\n[ ] Tug wanted\n"


def test_a_box_that_is_printed_under_a_forms_check_box_gives_way_to_it():
    page = [text("¤", 200, x=75), text("Pilot wanted", 200, x=90), Widget("cb", True, 200, 72, 84)]
    assert read_pdf(build_pdf(page)).text == "[x] Pilot wanted\n"
