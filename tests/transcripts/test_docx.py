import struct

import pytest

from chunkfit.domain.base.errors import InputError
from tests.docx_files import Bold, Italic, build_docx, build_zip
from tests.reading import docx_to_markdown
from tests.transcripts.samples import read, rows, texts

LIMIT = 100_000
CENTRAL_HEADER = b"PK\x01\x02"
FLAGS_OFFSET, SIZE_OFFSET = 8, 24


def read_docx(*paragraphs):
    return read(build_docx(*paragraphs), ".docx")


def with_last_header_field(data, offset, packed):
    start = data.rindex(CENTRAL_HEADER) + offset
    return data[:start] + packed + data[start + len(packed) :]


def test_older_teams_paragraphs():
    transcript = read_docx(
        "0:0:0.0 --> 0:0:1.250\nAl Ray\nHi.", "0:0:2.0 --> 0:0:3.0\nLee, Bea\nYes."
    )
    assert rows(transcript) == [(0, 1250, "Al Ray", "Hi."), (2000, 3000, "Lee, Bea", "Yes.")]


def test_newer_teams_paragraphs():
    transcript = read_docx(
        [Bold("Plans")],
        [Bold("Al Ray "), "started transcription"],
        [Bold("\nAl Ray   "), "0:04\nIt is ", Italic("very"), " dry."],
        [Bold("\nBea   "), "0:09\nGood."],
    )
    assert rows(transcript) == [
        (4000, None, "Al Ray", "It is very dry."),
        (9000, None, "Bea", "Good."),
    ]
    assert transcript.title == "Plans"


@pytest.mark.parametrize(
    "speech",
    [
        "2 * 3 is *not* **5** or __6__.",
        "Type <b> or [a](b) or `c` or ~~d~~.",
        "R&D wrote &amp; in C:\\temp\\",
        "1. First.",
        "- Second.",
    ],
)
def test_no_escape_ends_up_in_speech(speech):
    assert texts(read_docx(f"Al   0:01\n{speech}", "Bea   0:02\nFine.")) == [speech, "Fine."]


def test_prose_is_a_document():
    assert read_docx("A report.", "It has two paragraphs.") is None


BOMB = build_docx("a" * 10_000_000)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(BOMB, r"100,000 bytes.*--max-input-bytes", id="too large"),
        pytest.param(
            with_last_header_field(BOMB, SIZE_OFFSET, struct.pack("<I", 10)),
            r"100,000 bytes.*--max-input-bytes",
            id="size understated",
        ),
        pytest.param(build_docx("Hi.")[:-40], "damaged", id="cut off"),
        pytest.param(build_zip({"word/document.xml": "<a"}), "damaged", id="bad xml"),
        pytest.param(build_zip({"notes.txt": "Hi."}), "is a zip archive", id="other zip"),
        pytest.param(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "encrypted", id="password"),
        pytest.param(
            with_last_header_field(build_docx("Hi."), FLAGS_OFFSET, b"\x01"),
            "encrypted",
            id="zip password",
        ),
    ],
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=cause):
        docx_to_markdown(data, LIMIT)
