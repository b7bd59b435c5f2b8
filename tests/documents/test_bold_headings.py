"""Bold lines as the headings of a word processor's file that has no heading styles."""

import pytest

from tests.docx_files import para, run, word_file
from tests.reading import document_of, outline_of

PROSE = para("Moorings on the east wall will be let by the season.")


def bold(text):
    return para(run(text, "<w:b/>"))


def outline(*paragraphs):
    return outline_of(document_of("a.docx", word_file("".join(paragraphs))))


def sections(*titles):
    return [paragraph for title in titles for paragraph in (bold(title), PROSE)]


def test_bold_lines_that_recur_are_headings():
    assert outline(*sections("Tides", "Mills", "Tolls")) == [
        (1, "Tides"),
        (1, "Mills"),
        (1, "Tolls"),
    ]


def test_numbers_give_the_levels():
    titles = ["1. Berths", "1.1 Keys", "2. Fees"]
    assert outline(*sections(*titles)) == list(zip([1, 2, 1], titles, strict=True))


def test_they_rank_below_a_styled_title():
    title = para("Rules", properties='<w:pStyle w:val="Title"/>')
    assert outline(title, *sections("1. Berths")) == [(1, "Rules"), (2, "1. Berths")]


def test_a_signer_is_no_heading():
    signer = [bold("Marit Solheim"), para("Harbour Master"), PROSE]
    assert len(outline(*sections("Tides", "Mills", "Tolls"), *signer)) == 3


@pytest.mark.parametrize(
    "lines",
    [["Pay by Friday"], ["Ana", "Bo", "Ana", "Bo"], ["Ana 0:03", "Bo 0:09", "Cy 0:12"]],
    ids=["emphasis", "speakers", "speakers with times"],
)
def test_other_bold_lines_are_no_headings(lines):
    assert outline(*sections(*lines)) == []


def test_heading_styles_leave_bold_lines_alone():
    styled = [para(title, properties='<w:pStyle w:val="Heading1"/>') for title in ("A", "B")]
    assert len(outline(*styled, *sections("Tides", "Mills", "Tolls"))) == 2


def test_a_deadline_among_bold_headings_is_none():
    assert len(outline(*sections("Tides", "Mills", "Dues are paid by 12 March", "Tolls"))) == 3


def test_a_section_sign_numbers_a_heading():
    assert outline(*sections("§ 1 Zweck", "§ 2 Sitz")) == [(1, "§ 1 Zweck"), (1, "§ 2 Sitz")]
