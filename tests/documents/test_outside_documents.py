"""Real PDF, DOCX and HTML files against their model-labelled facts."""

import json
import re
import unicodedata
from bisect import bisect_right
from functools import cache

import pytest

from chunkfit import DocumentChunker
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.base.errors import InputError
from chunkfit.domain.base.limits import MAX_INPUT_BYTES
from chunkfit.infrastructure.readers.documents.markdown import read_markdown
from tests.pdf_files import assert_sound
from tests.pdf_pages import needs_tesseract
from tests.reading import document_of, docx_to_markdown, read_pdf
from tests.shared_data import shared

PDFS = ["paper_two_column.pdf", "manual_bookmarks.pdf", "report_ruled_tables.pdf", "form.pdf"]
DOCX, HTML = "headings_table.docx", "page_nav_table.html"
FILES = [*PDFS, DOCX, HTML]


def content(name):
    return shared(f"documents/{name}").read_bytes()


def labels(name):
    return json.loads(content("facts.json"))[name]


@cache
def read(name):
    if name == DOCX:
        return read_markdown(docx_to_markdown(content(name), MAX_INPUT_BYTES))
    return document_of(name, content(name))


def plain(text):
    return " ".join(re.sub("[*`]", "", unicodedata.normalize("NFKC", text)).split())


def offsets(document, phrase):
    pattern = r"[\s*`]+".join(map(re.escape, phrase.split()))
    return [match.start() for match in re.finditer(pattern, document.text)]


def heading_path(document, offset):
    path = []
    for heading in document.headings:
        if heading.start <= offset:
            path = [*(higher for higher in path if higher.level < heading.level), heading]
    return [plain(heading.title) for heading in path]


@pytest.mark.parametrize("name", FILES)
def test_every_phrase_is_intact_on_its_page_and_under_its_heading(name):
    document = read(name)
    for fact in labels(name)["facts"]:
        found = [
            offset
            for offset in offsets(document, fact["phrase"])
            if fact["page"] in (None, bisect_right(document.page_starts, offset))
        ]
        assert found, fact
        assert fact["heading"] in heading_path(document, found[0]), fact


@pytest.mark.parametrize("name", FILES)
def test_the_facts_hold_for_default_chunks_too(name):
    chunks = DocumentChunker().split_file(shared(f"documents/{name}"))
    for fact in labels(name)["facts"]:
        assert any(
            fact["phrase"] in plain(chunk.text)
            and fact["page"] in (None, *chunk.page_numbers)
            and fact["heading"] in map(plain, chunk.heading_path)
            for chunk in chunks
        ), fact
    lines = [line for c in chunks if c.content_type == "table" for line in c.text.split("\n")]
    rows = [[plain(cell) for cell in line.split("|")[1:-1]] for line in lines]
    assert [row for row in labels(name)["table_rows"] if row not in rows] == []


@pytest.mark.parametrize("name", FILES)
def test_listed_rows_are_lines_of_a_table(name):
    document = read(name)
    rows = [
        [plain(cell) for cell in line.split("|")[1:-1]]
        for block in document.blocks
        if block.kind == "table"
        for line in document.text[block.start : block.end].split("\n")
    ]
    assert [row for row in labels(name)["table_rows"] if row not in rows] == []


@pytest.mark.parametrize("name", PDFS)
def test_no_text_of_a_pdf_is_lost(name):
    assert_sound(read(name), content(name))
    assert len(read(name).page_starts) == labels(name)["pages"]


def test_the_manual_loses_its_running_header():
    assert not re.search(r"Guide \d+ / 57", read("manual_bookmarks.pdf").text)


def test_the_scan_is_refused():
    with pytest.raises(InputError, match="--ocr"):
        read_pdf(content("scanned.pdf"))


def test_the_first_row_of_a_word_table_is_its_header():
    document = read(DOCX)
    (table,) = document.blocks
    assert document.text[table.start : table.header_end].startswith("| 1 | 2 | 3 |")


def test_the_page_has_no_navigation():
    assert [label for label in labels(HTML)["navigation"] if label in read(HTML).text] == []


def test_each_clause_of_the_contract_is_a_section():
    document = read_pdf(shared("office/sample_contract.pdf").read_bytes())
    clauses = [h.title for h in document.headings if h.level == 1 and h.title[0].isdigit()]
    assert [int(title.partition(".")[0]) for title in clauses] == list(range(1, 25))
    at = document.text.index("strict policy prohibiting unlawful harassment")
    assert heading_path(document, at) == ["9. HARASSMENT."]


def test_each_state_has_a_row_of_its_own():
    document = read_pdf(shared("office/nics-background-checks-2015-11.pdf").read_bytes())
    assert "\n| Alaska | 209 | 3,062 | 3,209 | 191 | 184 | 0 | 9 | 3 | 0 |" in document.text


@pytest.mark.parametrize(
    ("name", "phrase"),
    [("arabic-lam-alef", "الأطفال يلعبون خلال"), ("cjk-wide-spacing", "借阅五本图书")],
)
def test_other_scripts_read_as_they_are_seen(name, phrase):
    assert phrase in read_pdf(shared(f"document-cases/pdf-{name}.pdf").read_bytes()).text


@needs_tesseract
def test_the_scan_is_read_with_ocr():
    document = read_pdf(content("scanned.pdf"), ReadOptions(ocr=True))
    assert "Then Miss Watson she took me in the closet and prayed" in document.text
