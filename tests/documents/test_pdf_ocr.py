"""Pages that hold no readable text are named, and --ocr reads them."""

import logging
import string
from pathlib import Path

import pytest

from chunkfit import DocumentChunker
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.base.errors import ArgumentError, InputError
from chunkfit.infrastructure.readers.documents.pdf.doubt import Doubt
from chunkfit.infrastructure.readers.documents.pdf.hocr import read_hocr
from chunkfit.infrastructure.readers.documents.pdf.notices import pages_with_ink_left
from chunkfit.infrastructure.readers.documents.pdf.picture import Picture
from chunkfit.infrastructure.readers.documents.pdf.second_look import checked
from tests.pdf_files import (
    PICTURE,
    Widget,
    build_pdf,
    lines,
    picture_of,
    png_of,
    scan_of,
    table,
    text,
)
from tests.pdf_pages import EDGES, MORE_PROSE, OTHER_PARAGRAPH, PARAGRAPH, PROSE, needs_tesseract
from tests.reading import read_pdf

OCR = ReadOptions(ocr=True)
PAGE = [lines(PROSE, 200)]
PRINTED = [lines(MORE_PROSE, 200, size=12, leading=15)]
LOGO = "q 60 0 0 30 72 740 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def mapped_to(characters):
    return {a: f"{ord(b):04x}" for a, b in zip(string.ascii_lowercase, characters, strict=False)}


def test_a_scan_under_a_long_stamp_is_a_loss():
    stamp = text(
        "Case 1:26-cv-01234 Document 17 Filed 01/31/26 Page 2 of 2 PageID 4567 Harbour Court", 30
    )
    (notice,) = read_pdf(build_pdf(PAGE, [scan_of(PRINTED), stamp])).notices
    assert notice.message.startswith("page 2 is mostly pictures")
    assert notice.is_loss


def test_a_photograph_is_named_but_is_no_loss():
    (notice,) = read_pdf(build_pdf(PAGE, [PICTURE])).notices
    assert not notice.is_loss


@pytest.mark.parametrize("page", [[LOGO, text("Port guide", 760)], [PICTURE, *PAGE]])
def test_a_blank_page_and_a_background_are_not_named(page):
    assert not read_pdf(build_pdf(PAGE, page)).notices


@pytest.mark.parametrize(
    "characters",
    [map(chr, range(0xE000, 0xE020)), "!#$%&*+/;<=>?@[]^{}~!#$%&*", "bcdfghjklmnpqrstvwxzbcdfgh"],
    ids=["private", "signs", "other letters"],
)
def test_a_broken_font_map_is_a_loss(characters):
    data = build_pdf([*PAGE, lines(MORE_PROSE, 300)], characters=mapped_to(characters))
    (notice,) = read_pdf(data).notices
    assert "page 1 has text that a broken font map garbles. Give --ocr" in notice.message
    assert notice.is_loss


@needs_tesseract
def test_only_the_scanned_pages_are_read_by_ocr(caplog):
    data = build_pdf(PAGE, [scan_of(PRINTED), Widget("Miller", "Ana", 400)])
    with caplog.at_level(logging.INFO, "chunkfit"):
        document = read_pdf(data, ReadOptions(ocr=True, boxes=True))
    assert document.text == f"{PARAGRAPH}\n\n{OTHER_PARAGRAPH}\n\nMiller: Ana\n"
    assert (document.ocr_pages, document.notices) == ((2,), [])
    assert caplog.messages == ["OCR: read page 2 (1 of 1)"]
    box = next(box for _, _, box in document.placed if box.page == 2)
    assert box[1:] == pytest.approx((72, 190, 111, 203), abs=3)


@needs_tesseract
def test_garbled_text_is_read_as_it_is_shown():
    data = build_pdf(PRINTED, characters=mapped_to(map(chr, range(0xE000, 0xE020))))
    assert read_pdf(data, OCR).text == f"{OTHER_PARAGRAPH}\n"


@needs_tesseract
def test_a_table_in_a_picture_is_a_table(tmp_path):
    rows = [
        ["Port", "Ships", "Tons"],
        ["Bergen", "120", "4100"],
        ["Cork", "750", "9500"],
        ["Riga", "130", "2200"],
    ]
    (tmp_path / "scan.png").write_bytes(png_of([*PRINTED, table(rows, 300, EDGES)]))
    chunks = DocumentChunker(ocr=True).split_file(tmp_path / "scan.png")
    assert "\n| Cork | 750 | 9500 |\n" in "".join(chunk.text for chunk in chunks)


@needs_tesseract
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (png_of(PRINTED)[:200], "tesseract|damaged"),
        (b"other.png\n", "is not a PNG"),
        (png_of([]), "no text"),
    ],
    ids=["cut short", "text", "blank"],
)
def test_a_picture_that_cannot_be_read_is_refused(run, data, message):
    Path("scan.png").write_bytes(data)
    with pytest.raises(InputError, match=message):
        DocumentChunker(ocr=True).split_file("scan.png")


def test_a_missing_program_is_named_only_when_a_page_needs_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert read_pdf(build_pdf(PAGE), OCR).text == f"{PARAGRAPH}\n"
    with pytest.raises(InputError, match="apt install tesseract-ocr`"):
        read_pdf(build_pdf([PICTURE]), OCR)


@needs_tesseract
def test_a_missing_language_comes_with_its_package():
    with pytest.raises(InputError, match="apt install tesseract-ocr-xx-old"):
        read_pdf(build_pdf([PICTURE]), ReadOptions(ocr=True, ocr_language="eng+xx_old"))


def test_a_language_must_be_a_code():
    with pytest.raises(ArgumentError, match="such as deu"):
        read_pdf(build_pdf([PICTURE]), ReadOptions(ocr=True, ocr_language="deu, eng"))


@needs_tesseract
@pytest.mark.parametrize("ruled", [False, True])
def test_a_column_of_single_digits_is_not_passed_over(ruled):
    rows = [["Port", "Cargo", "Tons", "Ships"], ["Bergen", "Fish", "85,400", "5"]]
    rows += [["Cork", "Butter", "72,100", "3"], ["Riga", "Timber", "68,300", "7"]]
    page = table(rows, 300, range(72, 600, 120), ruled=ruled, pitch=30, header_face="plain")
    assert "| Cork | Butter | 72,100 | 3 |" in read_pdf(build_pdf([scan_of([page])]), OCR).text


@needs_tesseract
def test_a_page_that_is_upside_down_is_turned():
    scan = f"q -1 0 0 -1 612 792 cm {scan_of([text(PROSE[0], 200, size=14)])} Q"
    document = read_pdf(build_pdf([scan]), ReadOptions(ocr=True, boxes=True))
    assert document.text == f"{PROSE[0]}\n"
    assert document.placed[0].box[1:] == pytest.approx((516, 588, 540, 604), abs=4)


def test_ink_that_gives_no_words_is_a_doubt():
    class ReadsOneWord:
        def hocr(self, *_):
            word = "<span class='ocrx_word' title='bbox 150 395 200 425; x_wconf 95'>The</span>"
            line = f"<span title='bbox 150 395 200 425'>{word}</span>"
            return f"<html><div class='ocr_page' title='bbox 0 0 1275 1650'>{line}</div></html>"

    picture, tesseract = Picture(*picture_of(PRINTED), 150), ReadsOneWord()
    (first,) = read_hocr(tesseract.hocr(), 150)
    assert checked(first, picture, tesseract)[1] is Doubt.INK_LEFT
    (notice,) = pages_with_ink_left([2])
    assert (notice.message[:16], list(notice.pages)) == ("page 2 has marks", [2])
