import json
import shutil
from pathlib import Path

import pytest
from pytest_bdd import given, parsers, scenarios, then

from tests.pdf_files import Annotation, Tag, build_pdf, lines, png_of, rule, scan_of, table, text
from tests.pdf_pages import EDGES, MORE_PROSE, PROSE

scenarios("pdfs.feature")


def save(*pages):
    Path("document.pdf").write_bytes(build_pdf(*pages))


def chunks():
    return list(map(json.loads, Path("out/chunks.jsonl").read_text(encoding="utf-8").splitlines()))


def chunk_with(words):
    return next(chunk for chunk in chunks() if words in chunk["text"])


@given("a contract whose titles are run in")
def contract(run):
    first = lines([f"1. DUTIES. {PROSE[0]}", *PROSE[1:]], 200)
    save([first, lines([f"2. TERM. {MORE_PROSE[0]}", *MORE_PROSE[1:]], 270)])


@given("a tagged report whose headings look like its text")
def tagged(run):
    first = [Tag("H1", text("Tides", 188)), Tag("P", lines(PROSE, 200))]
    save([*first, Tag("H1", text("Mills", 260)), Tag("P", lines(MORE_PROSE, 272))])


@given("an invoice with a bank and an account under their labels")
def invoice(run):
    save([table([["Bank", "Account"], ["Harbour Savings", "0445566"]], 200, [72, 240])])


@given("a dose that a reviewer struck out and commented on")
def reviewed(run):
    strike = Annotation("StrikeOut", "/T(Ana)/Contents(Halved in May.)", 200, 144, 174)
    save([text("The dose is 40 mg 20 mg.", 200, face="code"), strike])


@given("a long table with a caption and two header rows")
def long_table(run):
    rows = [["Port", "Ships", "Tons"], *([f"Pier {n}", f"{n}", f"{n},000"] for n in range(1, 25))]
    rules = [rule(x, y, 340, y) for x, y in ((72, 242), (160, 258), (72, 275), (72, 659))]
    top = [lines(PROSE, 160), text("Table 1. Traffic", 232), text("Arrivals", 254, 200)]
    save([*top, table(rows, 270, EDGES), *rules])


@given("a paragraph beside the labels of a chart's axis")
def beside_a_chart(run):
    save([lines(PROSE, 200, x=300), lines(["60", "40", "20", "0"], 200)])


@then("the paragraph is whole")
def whole():
    assert " ".join(PROSE) in chunk_with(PROSE[0])["text"]


@given("a PDF whose second page is a scan")
def partly_scanned(run):
    save([lines(PROSE, 200)], [scan_of([lines(MORE_PROSE, 200)])])


@given("a picture of a page")
def picture(run):
    Path("page.png").write_bytes(png_of([lines(PROSE, 200)]))


@given("tesseract is installed")
def tesseract():
    if not shutil.which("tesseract"):
        pytest.skip("the tesseract program is not installed")


@then(parsers.parse('the chunk that says "{words}" is cited as "{title}"'))
def cited(words, title):
    assert chunk_with(words)["heading_path"] == [title]


@then(parsers.parse('a chunk has the line "{line}"'))
def has_line(line):
    assert line in [each for chunk in chunks() for each in chunk["text"].splitlines()]


@then("the caption is in the chunk with the first row")
def captioned():
    assert "Table 1. Traffic" in chunk_with("| Pier 1 |")["text"]


@then("every later chunk of the table repeats the caption and both header rows")
def repeated():
    later = [c for c in chunks() if "| Pier" in c["text"] and "| Pier 1 |" not in c["text"]]
    assert {chunk["context"].strip() for chunk in later} == {
        "Table 1. Traffic\n\n"
        "|  | Arrivals | Arrivals |\n| --- | --- | --- |\n| Port | Ships | Tons |"
    }


@then("every chunk has boxes on its page")
def boxed():
    assert {frozenset(box["page"] for box in c["boxes"]) for c in chunks()} == {frozenset([1])}


@then("the scan's words are in a chunk of page 2")
def scanned():
    assert 2 in chunk_with("the miller waits for the pond")["page_numbers"]


@then("the index says that page 2 was read by OCR")
def named():
    assert '"ocr_pages":[2]' in "".join(Path("out/index.json").read_text(encoding="utf-8").split())
