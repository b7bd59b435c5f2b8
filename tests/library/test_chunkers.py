import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import chunkfit
from chunkfit import (
    ArgumentError,
    DocumentChunker,
    InputError,
    Segment,
    TranscriptChunker,
    chunk_file,
    read_transcript,
    verify,
)
from chunkfit.application.chunking.options import all_declarations
from chunkfit.interfaces.api.keywords import ChunkKeywords
from chunkfit.interfaces.cli.chunk import chunk as chunk_command
from tests.docx_files import build_docx
from tests.folders import snapshot
from tests.meetings import EXAMPLES
from tools import write_keywords

MEETING, HANDBOOK = EXAMPLES / "planning.vtt", EXAMPLES / "handbook.md"


def test_chunk_file_is_what_the_command_does(run):
    run(["chunk", MEETING, "-o", "by-command", "--target-tokens", 500, "--overlap", 20])
    index = chunk_file(MEETING, "by-library", target_tokens=500, overlap=20)
    assert snapshot("by-command") == snapshot("by-library")
    assert (index.total_segments, index.target_tokens) == (68, 500)


def test_every_option_is_a_keyword_and_a_flag():
    options = {name for name, _, _ in all_declarations()}
    assert write_keywords.MODULE.read_text(encoding="utf-8") == write_keywords.module()
    assert set(ChunkKeywords.__annotations__) == options
    assert all(f"{name}: " in chunk_file.__doc__ for name in options)
    assert options - {"budget"} <= {parameter.name for parameter in chunk_command.params}


@pytest.mark.parametrize(
    ("taker", "option"),
    [
        (TranscriptChunker, {"rename": "Ana Ruiz=X"}),
        (TranscriptChunker, {"contextualize": True}),
        (TranscriptChunker, {"encoding": "utf-8"}),
        (DocumentChunker, {"force": True}),
        (DocumentChunker, {"chunk_size": 5}),
        (DocumentChunker, {"turn_pattern": "x"}),
        (partial(chunkfit.read, HANDBOOK), {"boxes": True}),
    ],
)
def test_an_entry_point_refuses_what_it_does_not_use(taker, option):
    with pytest.raises(ArgumentError, match=f"does not use {next(iter(option))}"):
        taker(**option)


def test_a_mistyped_keyword_is_a_type_error_with_a_suggestion():
    with pytest.raises(TypeError, match="Did you mean 'overlap'"):
        chunk_file(HANDBOOK, "unused", overlab=3)


def test_the_library_says_when_a_profiles_ceiling_overrules_its_target(caplog):
    segments = [Segment(str(n), n, n + 1, "Ana", "Yes.") for n in range(1, 2_500)]
    assert len(TranscriptChunker(500_000, profile="none").split(segments)) == 1
    assert not caplog.text
    assert len(TranscriptChunker(500_000).split(segments)) > 1
    assert "ceiling of 24500 claude tokens keeps chunks below" in caplog.text


@pytest.mark.parametrize(
    ("chunker", "sizes"),
    [
        (TranscriptChunker(), [68]),
        (TranscriptChunker(None), [68]),
        (TranscriptChunker(chunk_size=30), [30, 30, 8]),
        (TranscriptChunker(None, chunk_size=30), [30, 30, 8]),
        (TranscriptChunker(18_000, chunk_size=30), [68]),
    ],
)
def test_a_target_wins_over_a_count(chunker, sizes):
    for copy in (chunker, pickle.loads(pickle.dumps(chunker))):
        assert [len(chunk.segments) for chunk in copy.split(read_transcript(MEETING))] == sizes


def test_a_profile_brings_its_own_target_unless_one_is_given(tmp_path):
    segments = read_transcript(MEETING)
    assert TranscriptChunker(profile="rag").chunk(segments, tmp_path).target_tokens == 512
    assert (
        TranscriptChunker(18_000, profile="rag").chunk(segments, tmp_path).target_tokens == 18_000
    )


def test_chunkers_are_immutable_and_safe_to_share():
    chunker, text = DocumentChunker(40), HANDBOOK.read_text(encoding="utf-8")
    with pytest.raises(AttributeError):
        chunker.target_tokens = 1
    texts = [text[start:] for start in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(chunker.split, texts)) == list(map(chunker.split, texts))


def test_a_function_is_recounted_when_it_is_given_again(tmp_path, caplog):
    chunk_file(HANDBOOK, tmp_path, tokenizer=len, target_tokens=300)
    assert verify(tmp_path, HANDBOOK, tokenizer=len) == []
    assert verify(tmp_path, tokenizer=len, max_tokens=100) != []
    assert not caplog.text
    assert verify(tmp_path) == []
    assert "were not recounted" in caplog.text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: DocumentChunker(0), "not 0"),
        (lambda: DocumentChunker(True), "not True"),
        (lambda: DocumentChunker(50, overlap=50), "must be smaller than the target"),
        (lambda: DocumentChunker(profile="rga"), "Did you mean 'rag'"),
        (lambda: DocumentChunker(layout="xml"), "unknown layout"),
        (lambda: DocumentChunker(max_tokens="claude=lots"), "claude=lots"),
        (lambda: DocumentChunker(tokenizer="anthropic:claude-opus-4-5"), "count and verify only"),
        (lambda: DocumentChunker().split(b"bytes"), "not bytes"),
        (lambda: DocumentChunker().split("a", "pdf"), "split_file"),
        (lambda: DocumentChunker().split("a", "vtt"), "a transcript format"),
        (lambda: TranscriptChunker().split(["text"]), "Segment objects"),
        (lambda: TranscriptChunker().chunk([], "unused"), "no segments"),
    ],
)
def test_a_bad_argument_is_a_value_error_that_names_it(make, message):
    with pytest.raises(ArgumentError, match=message) as raised:
        make()
    assert isinstance(raised.value, ValueError)


def test_blank_input_gives_no_chunks():
    assert DocumentChunker().split(" \n") == TranscriptChunker().split([]) == []


def test_text_that_utf8_cannot_store_is_refused_and_leaves_no_folder(tmp_path):
    with pytest.raises(InputError, match="surrogate"):
        TranscriptChunker().chunk([Segment("1", 0, 1, None, "\ud83d")], tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "data", "format", "first_text"),
    [
        ("a.txt", b"# Title\n\nBody", "text", "# Title\n\nBody"),
        ("a.py", b"def a():\n    pass\n", "python", "def a():\n    pass"),
        ("README", b"# Title\n\nBody", "markdown", "# Title\n\nBody"),
        ("saved", b"<!DOCTYPE html><h1>Title</h1><p>Body", "html", "# Title\n\nBody"),
        ("misnamed.txt", build_docx("Body"), "docx", "Body"),
        (
            "faq.md",
            b"Q: Why?\nA: So.\nQ: How?\nA: Thus.",
            "markdown",
            "Q: Why?\nA: So.\nQ: How?\nA: Thus.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_format_comes_from_the_content_and_the_name(tmp_path, name, data, format, first_text):
    path = tmp_path / name
    path.write_bytes(data)
    assert chunk_file(path, tmp_path / "out").source.format == format
    assert verify(tmp_path / "out", path) == []
    assert DocumentChunker().split_file(path)[0].text == first_text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_resaved_document_gives_the_same_chunks(tmp_path, encoding):
    text = HANDBOOK.read_text(encoding="utf-8") + "\nThe café’s crêpes cost €4 – très bien.\n"
    (tmp_path / "a.md").write_text(text, encoding=encoding, newline="\r\n")
    assert DocumentChunker().split_file(tmp_path / "a.md") == DocumentChunker().split(
        text, "markdown"
    )


def test_a_pdf_is_no_transcript(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4")
    with pytest.raises(InputError, match=r"a\.pdf is a PDF"):
        read_transcript(tmp_path / "a.pdf")


def test_every_public_name_is_listed_and_there():
    assert set(chunkfit.__all__) <= set(dir(chunkfit))
    assert all(getattr(chunkfit, name) for name in chunkfit.__all__)
    assert not hasattr(chunkfit, "missing")


@pytest.mark.parametrize(
    ("code", "unused"),
    [
        (
            "from chunkfit.interfaces.cli import program",
            "attrs dependency_injector regex rich tiktoken",
        ),
        (
            "from chunkfit import *; DocumentChunker(tokenizer='heuristic').split('a')",
            "anthropic chardet click distributed jinja2 pypdfium2 pyromark tiktoken tree_sitter",
        ),
    ],
)
def test_nothing_is_loaded_that_a_run_does_not_use(code, unused):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert set(loaded.split()).isdisjoint(unused.split())


def test_a_file_without_pages_claims_none(tmp_path):
    (tmp_path / "a.html").write_text("<h1>Fares</h1><p>Dogs travel free.")
    for source in (tmp_path / "a.html", HANDBOOK, MEETING):
        chunk_file(source, tmp_path / "out", layout="markdown")
        assert {tuple(c.page_numbers) for c in chunkfit.load_chunks(tmp_path / "out")} == {()}
        assert "| page" not in (tmp_path / "out/chunks/chunk-001.md").read_text()
        assert chunkfit.read(source).passages[0].page_numbers == []


@pytest.mark.parametrize("name", ["a.vtt", "a.txt", "a.json", None])
def test_a_document_chunker_gives_the_turns_of_captions(name):
    data = MEETING.read_bytes()
    if name == "a.json":
        said = {"start": 2, "end": 3, "speaker": "Ana Ruiz", "text": "Good morning, everyone."}
        data = json.dumps({"segments": [said, said | {"start": 3, "end": 4}]}).encode()
    first = DocumentChunker().split_file(data, name=name)[0]
    assert first.text.startswith("[00:00:02] Ana Ruiz: Good morning, everyone.")
