"""Text to put on the pages of test PDFs, and ways to look at what was read."""

import shutil

import pytest

from tests.pdf_files import assert_sound, build_pdf
from tests.reading import read_pdf

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract"), reason="the tesseract program is not installed"
)

PROSE = [
    "The harbour office opens at dawn and the pilots",
    "gather there to hear which ships are due and how",
    "the tide will stand when each of them comes over",
    "the bar at the mouth of the river in the evening.",
]
MORE_PROSE = [
    "Farther up the valley the mill keeps other hours",
    "because the miller waits for the pond to fill and",
    "grinds only while there is water enough to turn",
    "the wheel at the pace that the stones will need.",
]
PARAGRAPH, OTHER_PARAGRAPH = " ".join(PROSE), " ".join(MORE_PROSE)
ROWS = [
    ["Port", "Ships", "Cargo"],
    ["Bergen", "12", "dried fish"],
    ["Cork", "7", ""],
    ["Riga", "130", "timber | tar"],
]
PIPE_TABLE = (
    "| Port | Ships | Cargo |\n| --- | --- | --- |\n"
    "| Bergen | 12 | dried fish |\n| Cork | 7 |  |\n| Riga | 130 | timber \\| tar |"
)
EDGES = [72, 160, 240, 340]


def read(*pages, **options):
    data = build_pdf(*pages, **options)
    document = read_pdf(data)
    assert_sound(document, data)
    return document


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def outline(document):
    return [(heading.level, heading.title) for heading in document.headings]
