import re

import pytest

from chunkfit import DocumentChunker, OutputError, Segment, TranscriptChunker
from chunkfit.application.output.index import GENERATOR
from chunkfit.application.output.ownership import is_report
from chunkfit.infrastructure.storage import STORAGE
from tests.report.pages import (
    HANDBOOK,
    LAYOUTS,
    data_of,
    document_report,
    meeting,
    meeting_report,
    report_of,
)


def words(chunk, part):
    column = {"repeated": 2, "new": 3}[part]
    return " ".join(row[column] for row in chunk["rows"]).split()


def cuts(html):
    return [chunk["cut"].removeprefix("cut ") for chunk in data_of(html)["chunks"][:-1]]


def test_the_page_is_signed_and_the_same_wherever_it_is_made(tmp_path):
    html = meeting_report(tmp_path / "here", meeting())
    assert html == meeting_report(tmp_path / "there", meeting())
    assert f'<meta name="generator" content="{GENERATOR}">' in html[:200]
    (tmp_path / "report.html").write_text(html, encoding="utf-8")
    assert is_report(STORAGE.reader(str(tmp_path)), "report.html")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("speakers", [0, 3])
@pytest.mark.parametrize("timed", [True, False])
def test_a_transcripts_overlap_is_what_the_chunker_repeated(tmp_path, layout, speakers, timed):
    segments, options = meeting(90, speakers, timed=timed), {"layout": layout, "overlap": 20}
    shown = data_of(meeting_report(tmp_path, segments, **options))["chunks"]
    chunks = TranscriptChunker(300, **options).split(segments)
    assert words(shown[1], "repeated")
    for record, chunk in zip(shown, chunks, strict=True):
        for part, overlap in (("repeated", True), ("new", False)):
            due = " ".join(s.text for s in chunk.segments if s.overlap is overlap)
            assert words(record, part) == due.split()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_documents_new_text_is_its_source_once(tmp_path, layout):
    options = {"target_tokens": 200, "overlap": 30, "contextualize": True, "layout": layout}
    shown = data_of(document_report(tmp_path, HANDBOOK, **options))["chunks"]
    assert [word for chunk in shown for word in words(chunk, "new")] == HANDBOOK.split()
    assert words(shown[1], "repeated")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_context_is_shown_apart(tmp_path, layout):
    options = {"target_tokens": 200, "contextualize": True, "layout": layout}
    shown = data_of(document_report(tmp_path, HANDBOOK, **options))["chunks"]
    chunks = DocumentChunker(**options).split(HANDBOOK, "markdown")
    assert [record["context"] for record in shown] == [chunk.context for chunk in chunks]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_turns_are_read_back_whatever_their_names(tmp_path, layout):
    said = [("Ana", "One."), ("Ana: Chair", "Two."), ("#3", "Three."), (None, "\\four")]
    segments = [Segment(str(n), None, None, *turn) for n, turn in enumerate(said, 1)]
    (chunk,) = data_of(meeting_report(tmp_path, segments, layout=layout))["chunks"]
    assert [(speaker or None, new) for _, speaker, _, new, *_ in chunk["rows"]] == said


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("# One\n\nShort.\n\n# Two\n\nShort.", "at a heading"),
        ("| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 40, "after a table row"),
        ("The tide is in. " * 40, "after a sentence"),
        ("the tide is in\n\n" * 40, "after a paragraph"),
        ("the tide is in\n" * 40, "at a line’s end"),
        ("tide " * 200, "between words"),
        ("tide" * 200, "inside a word"),
    ],
)
def test_cuts_in_a_document_are_named(tmp_path, text, kind):
    assert set(cuts(document_report(tmp_path, text, target_tokens=50, format="markdown"))) == {kind}


def test_cuts_in_speech_are_named(tmp_path):
    said = [("Ana", "Yes."), ("Wei", "Well."), ("Wei", "then"), ("Wei", "no")]
    segments = [Segment(str(n), None, None, *turn) for n, turn in enumerate(said, 1)]
    by_count = meeting_report(tmp_path, segments, None, chunk_size=1)
    assert cuts(by_count) == ["between speakers", "after a sentence", "between segments"]
    in_parts = meeting_report(tmp_path, [Segment("1", 0, 9, "Ana", "tide " * 600)])
    assert set(cuts(in_parts)) == {"between words"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cuts_lie_on_the_timeline_where_new_speech_starts(tmp_path, layout):
    html = meeting_report(tmp_path, meeting(40), None, chunk_size=10, overlap=20, layout=layout)
    assert data_of(html)["timeline"]["edges"] == [0, 0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("timed", [True, False])
def test_each_speaker_has_their_turns_in_a_lane(tmp_path, layout, timed):
    html = meeting_report(tmp_path, meeting(8, 2, timed=timed), 2_000, layout=layout)
    lanes = re.findall(r'class="speech hue-\d" d="(.*?)"', html)
    assert lanes == ["M0 0.5h250M500 0.5h250", "M250 1.5h250M750 1.5h250"]
    assert ("the axis counts words" in html) is not timed


def test_the_verdict_follows_the_limits(tmp_path):
    table = "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 40
    by_count = {"target_tokens": None, "chunk_size": 25}
    assert "Every chunk fits" in meeting_report(tmp_path, meeting())
    assert "No limit was set" in meeting_report(tmp_path, meeting(), profile="none", **by_count)
    assert "2 chunks over a ceiling" in meeting_report(
        tmp_path, meeting(), max_lines=20, **by_count
    )
    whole = document_report(tmp_path, table, target_tokens=50, keep_tables_whole=True)
    assert "1 chunk past the target" in whole


def test_source_code_is_outlined_by_its_definitions(tmp_path):
    code = "".join(f"def tide_{n}():\n" + "    # rises\n    ebb()\n" * 6 + "\n\n" for n in range(3))
    html = document_report(tmp_path, code, "tides.py", target_tokens=60)
    assert re.findall(r'tabindex="-1"><bdi>(.*?)<', html) == ["tide_0", "tide_1", "tide_2"]


def test_an_edited_chunk_is_refused(tmp_path):
    meeting_report(tmp_path, meeting())
    (tmp_path / "out/chunks/chunk-002.json").write_text("{}")
    with pytest.raises(OutputError, match=r"chunk-002\.json: its hash differs"):
        report_of(tmp_path / "out")
