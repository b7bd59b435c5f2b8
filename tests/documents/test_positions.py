"""Runs that are raised or lowered by position, in Word's three formats."""

import gzip
from pathlib import Path

import pytest

from tests.docx_files import para, run, word_file
from tests.reading import document_of, text_of


def moved(text, rise, size=None):
    return run(text, f'<w:position w:val="{rise}"/>' + (f'<w:sz w:val="{size}"/>' if size else ""))


PARAGRAPHS = {
    "10^9 cells": ["10", moved("9", 8, 14), " cells"],
    "2^128": ["2", moved("128", "3pt")],
    "H₂O": ["H", moved("2", -4, 14), "O"],
    "^14 C": [moved("14", 6, 14), " C"],
    "All of 10^3": [moved("All of 10", 6), moved("3", 14, 14)],
    "Moved": [moved("Moved", 8, 14)],
    "One\nTwo": ["One", "<w:r><w:br/></w:r>", moved("Two", 8, 14)],
    "109": ["10", moved("9", 1)],
    "Once": [moved("O", -12, 60), "nce"],
    "Signed by the harbour master": ["Signed ", moved("by the harbour master", 6)],
}


@pytest.mark.parametrize("text", PARAGRAPHS)
def test_only_a_run_that_stands_off_its_line_is_marked(text):
    document = document_of("a.docx", word_file(para(*PARAGRAPHS[text])))
    assert (document.text.strip(), list(document.notices)) == (text, [])


RTF = {
    r"10{\up8\fs14 9} H\dn4\fs16 2\dn0\fs24 O": "10^9 H₂O",
    r"10\up 9\plain  m": "10^9 m",
    r"{\up6 Moved}\par 10{\up1 9}": "Moved\n\n109",
}


@pytest.mark.parametrize("body", RTF)
def test_rich_text(body):
    assert text_of("a.rtf", rf"{{\rtf1\ansi {body}}}") == RTF[body]


def test_word_97():
    """The file is our own, as LibreOffice saves it."""
    data = gzip.decompress((Path(__file__).parent / "files" / "positions.doc.gz").read_bytes())
    assert text_of("a.doc", data) == "10^9 cells in H₂O\n\nA nudged line"
