import json
import re
from itertools import pairwise

import pytest

from chunkfit.domain.base.errors import InputError
from chunkfit.infrastructure.readers.decoding import decode
from tests.reading import docx_to_markdown
from tests.shared_data import awkward_texts, shared
from tests.transcripts.samples import read, rows, said

CASE_COUNT = 36


def text_of(path):
    data = path.read_bytes()
    return docx_to_markdown(data, 1 << 24) if path.suffix == ".docx" else decode(data)[0]


def read_file(path):
    return read(path.read_bytes(), path.suffix)


@pytest.mark.parametrize("number", range(1, CASE_COUNT + 1))
def test_case(number):
    folder = shared("transcript-cases")
    (path,) = folder.glob(f"{number:02}_*")
    expected = json.loads((folder / "expected.json").read_text("utf-8"))[path.name]
    if expected.get("error"):
        with pytest.raises(InputError):
            read_file(path)
        return
    transcript = read_file(path)
    found = [
        {key: getattr(segment, key) for key in wanted}
        for segment, wanted in zip(transcript.segments, expected["segments"], strict=True)
    ]
    assert found == expected["segments"]
    doubled = read(text_of(path).replace("\n", "\n\n"), path.suffix.replace("docx", "md"))
    assert rows(doubled) == rows(transcript)


def test_one_meeting_in_three_formats():
    vtt, srt, txt = (
        read_file(shared(f"meetings/meeting-001.{end}")) for end in ("vtt", "srt", "txt")
    )
    assert rows(vtt) == rows(srt)
    assert said(vtt) == said(txt)


def test_every_cue_of_a_real_zoom_meeting_has_its_speaker():
    path = shared("meetings/zoom_ethereum_pm.vtt")
    lines = [line for line in text_of(path).split("\n") if ": " in line]
    assert [f"{speaker}: {text}" for speaker, text in said(read_file(path))] == lines


def test_books_and_articles_are_documents():
    paths = [*shared("corpus").glob("*.[mt]*"), shared("documents/headings_table.docx")]
    assert [path.name for path in paths if read_file(path)] == []


def test_awkward_texts_are_documents():
    assert [name for name, text in awkward_texts(50_000).items() if read(text, ".txt")] == []


def test_shapes():
    folder = shared("transcript-shapes")
    for name, wanted in json.loads((folder / "expected.json").read_bytes()).items():
        named = any(segment.get("speaker") for segment in wanted)
        found = [s for s in read_file(folder / name).segments if s.speaker or not named]
        pairs = zip(found, wanted, strict=True)
        assert [{key: getattr(s, key) for key in keys} for s, keys in pairs] == wanted, name


@pytest.mark.parametrize(
    ("name", "opener"),
    [
        ("name_on_own_line.md", r"\*\*(.+)\*\* *$"),
        ("summary_table.md", r"\*\*(.+?)\*\* *\["),
        ("zoom_chat.txt", r"[\d:]{8}\t(.+?):\t"),
    ],
)
def test_real_notes_give_every_turn_and_no_other(name, opener):
    path = shared(f"meeting-notes/{name}")
    names = [name.strip() for name in re.findall(f"^ *{opener}", text_of(path), re.MULTILINE)]
    lines = text_of(path).split("\n")
    spoken = [segment for segment in read_file(path).segments if segment.speaker]
    opened = [s for s in spoken if re.match(f" *{opener}", lines[s.line - 1])]
    assert [segment.speaker for segment in opened] == names
    # Any other goes on below a heading.
    assert all(b in opened or a.speaker == b.speaker for a, b in pairwise(spoken))
    assert len(spoken) - len(opened) <= 1
