"""What a store needs beside the text: input without a path, titles, warnings and headings."""

import io
import string
from pathlib import Path

import pytest

from chunkfit import (
    ArgumentError,
    DocumentChunker,
    InputError,
    chunk_file,
    count_tokens,
    load_chunks,
    read_transcript,
    verify,
)
from tests.meetings import EXAMPLES
from tests.pdf_files import build_pdf, lines, text
from tests.pdf_pages import MORE_PROSE, PROSE
from tests.samples import SAMPLES

GUIDE = "# Port guide\n\nWelcome.\n\n## Fares\n\n" + "Dogs travel free on every crossing. " * 12
STATUTE = "Preamble.\nArticle 1. Ferries\nThey run daily.\nArticle 2. Dogs\nThey go free.\n"


def test_bytes_and_file_objects_give_what_the_path_gives(tmp_path):
    chunker = DocumentChunker()
    for name, data in SAMPLES.items():
        (path := tmp_path / name).write_bytes(data)
        expected = [(c.id, c.text) for c in chunker.split_file(path)]
        with path.open("rb") as file:
            found = chunker.split_file(data, name=name), chunker.split_file(file)
        assert [[(c.id, c.text) for c in chunks] for chunks in found] == [expected] * 2


def test_bytes_without_a_name_are_known_by_their_content():
    (chunk,) = DocumentChunker().split_file(build_pdf([lines(PROSE, 200)]))
    assert (chunk.text[:12], chunk.path) == (PROSE[0][:12], None)
    meeting = EXAMPLES / "planning.vtt"
    assert read_transcript(io.BytesIO(meeting.read_bytes())) == read_transcript(meeting)


def test_a_stream_that_cannot_be_used_is_refused_by_its_cause():
    with pytest.raises(ArgumentError, match="'rb'"):
        DocumentChunker().split_file(io.StringIO("Text."))
    with pytest.raises(InputError, match=r"big\.txt.*limit"):
        DocumentChunker(max_input_bytes=4).split_file(b"Too long.", name="big.txt")


def test_the_title_starts_the_context_and_no_heading_is_said_twice():
    chunks = DocumentChunker(64, with_title=True, contextualize=True).split(GUIDE, "markdown")
    assert [(chunk.context, chunk.text[:8]) for chunk in chunks][:2] == [
        ("Port guide\n\n", "# Port g"),
        ("Port guide\n\n", "## Fares"),
    ]
    assert chunks[-1].context == "Port guide > Fares\n\n"
    assert {chunk.title for chunk in chunks} == {"Port guide"}


def test_a_file_without_a_title_goes_by_its_name():
    (chunk,) = DocumentChunker(with_title=True).split_file(b"Dogs go free.", name="fares.txt")
    assert (chunk.context, chunk.title) == ("fares.txt\n\n", None)


def test_a_long_title_leaves_room_for_the_text():
    document = f"---\ntitle: {'harbour ' * 60}\n---\n\n{'Dogs go free. ' * 20}"
    for chunk in DocumentChunker(24, with_title=True).split(document, "markdown"):
        assert chunk.context.startswith("harbour")
        assert count_tokens(chunk.context + chunk.text, "cl100k_base") <= 24


@pytest.mark.parametrize("layout", ["jsonl", "json", "markdown"])
def test_the_index_and_each_record_say_what_the_file_is(run, layout):
    Path("a.md").write_text('---\ntitle: "Tides"\nauthor: Ana Ruiz\ndate: 2026-01-31\n---\n\nLow.')
    index = chunk_file("a.md", "out", layout=layout, with_title=True)
    assert (index.title, index.author, index.date) == ("Tides", "Ana Ruiz", "2026-01-31")
    assert {(c.title, c.context) for c in load_chunks("out")} == {("Tides", "Tides\n\n")}
    assert verify("out", "a.md") == []


@pytest.mark.parametrize("layout", ["jsonl", "markdown"])
def test_a_warning_reaches_only_the_chunks_of_its_page(run, layout):
    private = {letter: f"{0xE000 + n:04x}" for n, letter in enumerate(string.ascii_lowercase)}
    good = [lines([line.upper() for line in PROSE], 200)]
    garbled = [text("TIDES", 100, size=18, face="bold"), lines(MORE_PROSE * 2, 200)]
    Path("a.pdf").write_bytes(build_pdf(good, garbled, characters=private))
    chunk_file("a.pdf", "out", layout=layout, profile="rag", target_tokens=24)
    for chunks in (DocumentChunker(24).split_file("a.pdf"), list(load_chunks("out"))):
        assert chunks[0].page_numbers == [1]
        for chunk in chunks:
            assert ["garbles" in each for each in chunk.warnings] == [True] * (
                2 in chunk.page_numbers
            )


def test_a_warning_about_bytes_reaches_only_the_chunk_that_shows_them():
    data = "# Café\n\nOpen é.\n\n# Pier\n\nShut ".encode() + b"\xff.\n\n# Bridge\n\nOpen."
    chunks = DocumentChunker(encoding="utf-8").split_file(data, name="a.md")
    assert [len(chunk.warnings) for chunk in chunks] == [0, 1, 0]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_pattern_names_the_headings(newline):
    chunks = DocumentChunker(heading_pattern=r"Article \d+").split(STATUTE.replace("\n", newline))
    assert [c.heading_path for c in chunks] == [[], ["Article 1. Ferries"], ["Article 2. Dogs"]]


def test_stated_headings_stand_below_the_documents_own_and_verify(run):
    Path("a.md").write_text(f"# Bylaws\n\n{STATUTE}\n```\nArticle 3 in a listing\n```\n")
    run(["chunk", "a.md", "-o", "out", "--heading-pattern", r"Article \d+"])
    assert list(load_chunks("out"))[-1].heading_path == ["Bylaws", "Article 2. Dogs"]
    run("verify out --source a.md")


def test_a_pattern_that_is_wrong_or_never_ends_is_refused():
    with pytest.raises(ArgumentError, match="heading pattern"):
        DocumentChunker(heading_pattern="(")
    with pytest.raises(InputError, match="--heading-pattern"):
        DocumentChunker(heading_pattern=r"(?:a|aa|a{3})+\1?(b)$").split("a" * 300 + "!b")


def test_a_transcript_takes_the_title_in_jsonl_and_says_so_elsewhere(run):
    meeting = EXAMPLES / "planning.vtt"
    assert not chunk_file(meeting, "lines", with_title=True, layout="jsonl").warnings
    assert all(chunk.context.endswith("\n\n") for chunk in load_chunks("lines"))
    (warning,) = chunk_file(meeting, "files", with_title=True).warnings
    assert warning.startswith("--with-title was left out")
