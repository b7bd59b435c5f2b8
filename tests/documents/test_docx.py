"""What the Word reader makes of each feature."""

import io
import zipfile

import pytest

from chunkfit import read_transcript
from chunkfit.application.ports import Source
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.base.errors import InputError
from chunkfit.infrastructure.readers.reader import read_source
from tests.docx_files import build_zip, para, row, run, word_file
from tests.reading import document_of, outline_of, text_of

RAISED = '<w:vertAlign w:val="superscript"/>'
LOWERED = '<w:vertAlign w:val="subscript"/>'
HEADING = '<w:pStyle w:val="Heading1"/>'


def box(state):
    return (
        f"<w:r><w:fldChar><w:ffData><w:checkBox>{state}</w:checkBox></w:ffData></w:fldChar></w:r>"
    )


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


PARAGRAPHS = {
    "5-10 mg": ["5", "<w:r><w:noBreakHyphen/></w:r>", "10 mg"],
    "20 µg": ["20 ", '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "g"],
    "3 µm ≥ 2": ["3 ", run("m", '<w:rFonts w:ascii="Symbol"/>'), "m ≥ 2"],
    "☑ Done": ['<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', " Done"],
    "10^6 cells": ["10", run("6", RAISED), " cells"],
    "10^{-3}m": ["10", run("-", RAISED), run("3", RAISED + "<w:b/>"), "m"],
    "H₂O and 101_2": ["H", run("2", LOWERED), "O and 101", run("2", LOWERED)],
    "the 1st": ["the 1", run("st", RAISED)],
    "Harbour **wall**": [run("H", "<w:b/>"), "arbour ", run("wall", "<w:b/>")],
    "~~5~~7 days": [run("5", "<w:strike/>"), "7 days"],
    "東京(とうきょう)へ": [
        f"<w:r><w:ruby><w:rt>{run(reading)}</w:rt><w:rubyBase>{run(base)}</w:rubyBase></w:ruby></w:r>"
        for base, reading in [("東", "とう"), ("京", "きょう")]
    ]
    + ["へ"],
    "[x] Yes [ ] No": [box("<w:checked/>"), " Yes ", box('<w:default w:val="0"/>'), " No"],
    "Blue": [
        '<w:r><w:fldChar><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="Red"/>'
        '<w:listEntry w:val="Blue"/></w:ddList></w:ffData></w:fldChar></w:r>'
    ],
    "Page 4": ["Page ", "<w:r><w:instrText>PAGEREF a</w:instrText></w:r>", "4"],
    r"$\frac{12}{x^{3}}(a)$": [
        f"<m:oMath><m:f><m:num>{math(12)}</m:num><m:den><m:sSup><m:e>{math('x')}</m:e>"
        f"<m:sup>{math(3)}</m:sup></m:sSup></m:den></m:f><m:d><m:e>{math('a')}</m:e></m:d></m:oMath>"
    ],
    "Around\n\nBoxed": [
        "Around",
        "<w:r><mc:AlternateContent>"
        + "".join(
            f"<mc:{tag}><w:txbxContent>{para('Boxed')}</w:txbxContent></mc:{tag}>"
            for tag in ("Choice", "Fallback")
        )
        + "</mc:AlternateContent></w:r>",
    ],
    r"\# not a heading, snake_case": ["# not a heading, snake_case"],
}


@pytest.mark.parametrize("shown", PARAGRAPHS)
def test_a_paragraph_reads_as_word_shows_it(shown):
    assert text_of("a.docx", word_file(para(*PARAGRAPHS[shown]))) == shown


def test_hidden_and_deleted_text_is_dropped_and_counted():
    deleted = "<w:del><w:r><w:delText>ten</w:delText></w:r></w:del>"
    body = para("Pay ", run("late", "<w:vanish/>"), deleted, f"<w:ins>{run('two')}</w:ins>")
    document = document_of("a.docx", word_file(body))
    assert (document.text, document.notices) == ("Pay two\n", [])
    assert document.dropped == {"hidden_text": 4, "tracked_deletions": 3}


def test_a_sign_with_no_character_is_a_warning():
    body = para('<w:r><w:sym w:font="Webdings" w:char="F045"/></w:r>')
    assert "U+FFFD" in document_of("a.docx", word_file(body)).notices[0].message


def test_notes_and_comments_stand_by_their_place():
    marks = '<w:r><w:footnoteReference w:id="7"/><w:commentReference w:id="0"/></w:r>'
    data = word_file(
        para("One", properties=HEADING) + para("In 1954", marks) + para("Two", properties=HEADING),
        footnotes=f'<w:footnote w:id="7">{para("Or later.")}</w:footnote>',
        comments=f'<w:comment w:id="0" w:author="Bo">{para("Sure?")}</w:comment>',
    )
    assert text_of("a.docx", data).split("\n\n") == [
        *("# One", "In 1954[^1]", "[^1]: Or later.", "> Comment by Bo: Sure?", "# Two")
    ]


def test_a_header_comes_once_and_a_page_number_not_at_all():
    head = para("Ferry Ltd")
    data = word_file(para("Body"), header1=head, header2=head, footer1=para("Page 1 of 9"))
    assert text_of("a.docx", data) == "(Page header) Ferry Ltd\n\nBody"


def test_merged_cells_and_rows_in_controls():
    down, across = '<w:vMerge w:val="restart"/>', '<w:gridSpan w:val="2"/>'
    rows = [
        row(("Zone", down), ("Fare", across)),
        row(("", "<w:vMerge/>"), "Day", "Night"),
        row(("North", down), "2", "3"),
        f"<w:sdt><w:sdtContent>{row(('', '<w:vMerge/>'), '4', 'a|b')}</w:sdtContent></w:sdt>",
    ]
    assert text_of("a.docx", word_file(f"<w:tbl>{''.join(rows)}</w:tbl>")).split("\n") == [
        "| Zone | Fare Day | Fare Night |",
        "| --- | --- | --- |",
        "| North | 2 | 3 |",
        r"| North | 4 | a\|b |",
    ]


def test_clauses_have_the_numbers_that_word_shows():
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (kind, pattern) in enumerate([("upperRoman", "%1."), ("lowerLetter", "%1(%2)")])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    body = "".join(
        para("x", properties=f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="1"/></w:numPr>')
        for at in (0, 1, 1, 0, 1)
    )
    text = text_of("a.docx", word_file(body, numbering=numbering))
    assert text.split("\n") == ["I. x", "  I(a) x", "  I(b) x", "II. x", "  II(a) x"]


def test_a_style_inherits_its_heading_level():
    styles = (
        '<w:style w:styleId="A"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    )
    data = word_file(para("Tides", properties='<w:pStyle w:val="B"/>'), styles=styles)
    assert outline_of(document_of("a.docx", data)) == [(2, "Tides")]


def test_embedded_parts_are_read_or_named():
    body = '<w:altChunk r:id="a"/><w:altChunk r:id="b"/>'
    data = word_file(body, a_docx=word_file(para("Inner")), b_bin=b"\x89PNG\r\n\x1a\n\0")
    document = document_of("a.docx", data)
    assert document.text == "Inner\n"
    assert "embedded object 2 was not read: it is a PNG" in document.notices[0].message


def test_a_part_that_is_used_many_times_counts_each_time():
    data = word_file('<w:altChunk r:id="a"/>' * 100, a_txt="word " * 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        document_of("a.docx", data, max_input_bytes=100_000)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>', "entities"),
        ("<a>" * 5000 + "</a>" * 5000, "too deeply"),
    ],
    ids=["entity", "deep"],
)
def test_refusals(xml, cause):
    with pytest.raises(InputError, match=cause):
        document_of("a.docx", build_zip({"word/document.xml": xml}))


def test_a_transcript_keeps_what_the_conversion_dropped(tmp_path):
    turns = [("Al", "0:01"), ("Bo", "0:05"), ("Al", "0:09")]
    body = "".join(para(f"{who}   {at}", "<w:r><w:br/></w:r>", "Hello.") for who, at in turns)
    path = tmp_path / "a.docx"
    path.write_bytes(word_file(body + para(run("secret", "<w:vanish/>"))))
    assert [segment.speaker for segment in read_transcript(path)] == ["Al", "Bo", "Al"]
    transcript = read_source(Source("a.docx", path.read_bytes()), ReadOptions()).content
    assert transcript.dropped["hidden_text"] == 6


def test_a_link_keeps_its_address_and_a_picture_its_description():
    link = f'<w:hyperlink r:id="site">{run("the chart")}</w:hyperlink>'
    picture = '<w:r><w:drawing><w:docPr descr="A ferry"/></w:drawing></w:r>'
    archive = zipfile.ZipFile(io.BytesIO(word_file(para("See ", link, picture))))
    members = {name: archive.read(name) for name in archive.namelist()}
    members["word/_rels/document.xml.rels"] = (
        '<a><b Id="site" Target="https://example.com/a (1)" TargetMode="External"/></a>'
    )
    text = text_of("a.docx", build_zip(members))
    assert text == "See [the chart](https://example.com/a%20%281%29)\n\nA ferry"


def test_lines_in_a_code_style_are_one_listing():
    style = '<w:pStyle w:val="Code"/>'
    body = para("if a:", properties=style) + para("    b()", properties=style)
    assert text_of("a.docx", word_file(body)) == "```\nif a:\n    b()\n```"
