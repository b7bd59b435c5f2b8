"""PDFs that cannot be read whole, and reading from several threads."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chunkfit.domain.base.errors import InputError
from chunkfit.domain.base.limits import MAX_PDF_PAGES
from tests.pdf_files import PICTURE, build_pdf, rule, text
from tests.reading import read_pdf

PAGE = [text("The harbour office opens at dawn.", 300)]


def test_a_scan_is_refused_with_a_pointer_to_ocr():
    with pytest.raises(InputError, match=r"has no text layer.*--ocr"):
        read_pdf(build_pdf([PICTURE], [PICTURE]))


def test_scanned_pages_among_others_are_listed_and_blank_ones_are_not():
    stamped = [PICTURE, text("Received", 400)]
    pages = [PAGE, [PICTURE], stamped, [rule(72, 50, 500, 50)], [PICTURE]]
    (notice,) = read_pdf(build_pdf(*pages)).notices
    assert str(notice).startswith("pages 2-3, 5 are mostly pictures")
    assert "--ocr" in str(notice)


def test_an_encrypted_file_is_refused():
    with pytest.raises(InputError, match="is encrypted"):
        read_pdf(build_pdf(PAGE, encrypted=True))


def test_a_file_cut_anywhere_is_refused():
    data = build_pdf(PAGE, PAGE).rstrip()
    for length in range(len(b"%PDF-"), len(data)):
        with pytest.raises(InputError, match="is truncated"):
            read_pdf(data[:length])


def test_a_file_cut_inside_a_later_revision_is_refused():
    with pytest.raises(InputError, match="is truncated"):
        read_pdf(build_pdf(PAGE) + b"6 0 obj\n<</Length 90>>\nstream\nBT")


def test_padding_after_the_end_is_harmless():
    assert read_pdf(build_pdf(PAGE) + b"\0" * 5000) == read_pdf(build_pdf(PAGE))


def test_a_repair_is_reported():
    document = read_pdf(build_pdf(PAGE).replace(b"startxref\n", b"startxref\n1"))
    assert "harbour" in document.text
    assert "repaired" in str(document.notices[0])


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7\nnothing\n%%EOF", build_pdf(PAGE).replace(b"/Count 1", b"/Count 2")]
)
def test_a_damaged_file_is_refused(data):
    with pytest.raises(InputError, match="is a damaged PDF"):
        read_pdf(data)


@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>"])
def test_other_bytes_are_refused(data):
    with pytest.raises(InputError, match="is not a PDF"):
        read_pdf(data)


def test_too_many_pages_are_refused_with_the_limit():
    with pytest.raises(InputError, match=f"limit of {MAX_PDF_PAGES:,}"):
        read_pdf(build_pdf(*[[]] * (MAX_PDF_PAGES + 1)))


def test_threads_get_the_same_documents():
    files = [build_pdf(*[[text(f"Ship {n} is in port.", 300)]] * 20) for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read_pdf, files)) == [read_pdf(data) for data in files]
