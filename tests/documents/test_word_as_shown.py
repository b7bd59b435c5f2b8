"""Numbers, links, headers and pages, as Word shows them."""

import io
import zipfile

import pytest

from chunkfit.infrastructure.readers.documents.converted.counting import numeral
from tests.docx_files import build_zip, para, row, run, word_file
from tests.reading import document_of, text_of


@pytest.mark.parametrize(
    ("system", "numerals"),
    [
        ("一", {2: "二", 10: "十", 21: "二十一", 105: "一百零五", 110: "一百一十"}),
        ("百一", {105: "百五", 1011: "千十一"}),
        ("а", {2: "б", 10: "к"}),
        ("יא", {11: "יא", 15: "טו"}),
        ("①", {20: "⑳", 21: "21"}),
        ("๑", {10: "๑๐"}),
        ("001", {7: "007"}),
        ("1st", {2: "2nd", 12: "12th"}),
        ("First", {5: "Fifth", 20: "Twentieth", 121: "One hundred twenty-first"}),
        ("?", {3: "3"}),
    ],
)
def test_lists_count_in_their_own_script(system, numerals):
    assert {value: numeral(value, system) for value in numerals} == numerals


def test_a_level_that_never_restarts_counts_on():
    level = '<w:lvl w:ilvl="{}"><w:numFmt w:val="{}"/>{}<w:lvlText w:val="{}"/></w:lvl>'
    levels = level.format(0, "chineseCounting", "", "第%1章")
    levels += level.format(1, "decimal", '<w:lvlRestart w:val="0"/>', "§%2")
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    item = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'
    body = "".join(para("x", properties=item.format(depth)) for depth in (0, 1, 0, 1))
    text = text_of("a.docx", word_file(body, numbering=numbering))
    assert text.split()[::2] == ["第一章", "§1", "第二章", "§2"]


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def test_a_link_in_a_field_has_its_address():
    instruction = '<w:r><w:instrText> HYPERLINK "https://x.org/a" \\l "b"</w:instrText></w:r>'
    body = para("See ", mark("begin"), instruction, mark("separate"), "tides", mark("end"), ".")
    assert text_of("a.docx", word_file(body)) == "See [tides](https://x.org/a#b)."


def test_a_fallback_is_read_where_only_it_has_the_text():
    forms = "<mc:Choice><w:new/></mc:Choice><mc:Fallback><w:t>😊</w:t></mc:Fallback>"
    body = para(f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>")
    assert text_of("a.docx", word_file(body)) == "😊"


@pytest.mark.parametrize(("switch", "is_shown"), [("<w:titlePg/>", True), ("", False)])
def test_a_first_pages_header_counts_only_where_it_is_switched_on(switch, is_shown):
    section = f'<w:sectPr><w:headerReference w:type="first" r:id="header"/>{switch}</w:sectPr>'
    document = document_of("a.docx", word_file(para("Text") + section, header=para("Mill")))
    assert ("Mill" in document.text, not document.dropped) == (is_shown, is_shown)


def test_what_a_merged_cell_covers_stays_out():
    rows = row(("North", '<w:vMerge w:val="restart"/>'), "Mill") + row(
        ("Old", "<w:vMerge/>"), "Forge"
    )
    document = document_of("a.docx", word_file(f"<w:tbl>{row('Zone', 'Stop')}{rows}</w:tbl>"))
    assert document.text.endswith("| North | Forge |\n")
    assert document.dropped == {"hidden_text": 3}


RECORDED, TYPED = "<w:r><w:lastRenderedPageBreak/></w:r>", '<w:r><w:br w:type="page"/></w:r>'


def test_pages_start_where_word_broke_them():
    broken = "".join(f"<w:tc>{para(RECORDED, text)}</w:tc>" for text in ("three", "x"))
    body = para(run("One*", "<w:b/>"), " and ", RECORDED, "two")
    body += f"<w:tbl>{row('a', 'b')}<w:tr>{broken}</w:tr>{row('c', 'd')}</w:tbl>"
    body += para(TYPED) + para(RECORDED, "four", TYPED) + para("five")
    document = document_of("a.docx", word_file(body))
    openings = [document.text[start:].strip("|* ")[:3] for start in document.page_starts]
    assert openings == ["One", "two", "thr", "fou", "fiv"]


def test_a_file_that_records_no_pages_has_none():
    assert not document_of("a.docx", word_file(para("One", TYPED, "two"))).page_starts


def changed(data, **members):
    archive = zipfile.ZipFile(io.BytesIO(data))
    kept = {name: archive.read(name) for name in archive.namelist()} | members
    return build_zip({name: content for name, content in kept.items() if content})


def test_a_part_that_is_named_but_missing_warns():
    data = changed(word_file(para("Text"), footnotes=""), **{"word/footnotes.xml": None})
    (notice,) = document_of("a.docx", data).notices
    assert (notice.message, notice.is_loss) == ("names footnotes that the file does not hold", True)


CORE = "<p><title>Dose</title><creator>Ana</creator><created>2026-01-31T09:00:00Z</created></p>"
INFO = r"{\info{\title Dose}{\author Ana}{\creatim\yr2026\mo1\dy31}{\revtim\yr2027}{\doccomm x}}"


@pytest.mark.parametrize(
    "data",
    [changed(word_file(para("Text")), **{"docProps/core.xml": CORE}), rf"{{\rtf1{INFO}Text}}"],
    ids=["docx", "rtf"],
)
def test_a_file_states_its_title_author_and_date(data):
    found = document_of("a", data)
    assert (found.text, found.title, found.author, found.date) == (
        "Text\n",
        "Dose",
        "Ana",
        "2026-01-31",
    )
