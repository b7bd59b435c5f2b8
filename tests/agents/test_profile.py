import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import DocumentChunker, chunk_file, count_tokens, load_chunks, verify
from chunkfit.domain.base.text.wrapping import wrapped
from tests import strategies
from tests.folders import chunk_texts, read_json
from tests.meetings import write_vtt
from tests.promises import visible

SENTENCES = " ".join(f"This is sentence number {n}." for n in range(4_000))


@given(strategies.markdown_texts, st.integers(1, 80))
def test_wrapping_keeps_the_width_and_changes_only_whitespace(text, width):
    lines = wrapped(text, width)
    assert max(map(len, lines.split("\n"))) <= width
    assert visible(lines) == visible(text)


@pytest.mark.parametrize(
    "text", [SENTENCES, "渡" * 20_000, "🎉 " * 6_000], ids=["prose", "Chinese", "emoji"]
)
@pytest.mark.parametrize("name", ["a.txt", "a.vtt"])
def test_a_file_of_one_line_keeps_all_four_limits(run, name, text):
    write_vtt("a.vtt", [("Ana", text)])
    Path("a.txt").write_text(text, encoding="utf-8")
    index = chunk_file(name, "out", profile="agent")
    for file in chunk_texts("out"):
        assert count_tokens(file, "claude") <= 9_000
        assert len(file.encode()) <= 40_000
        lines = file.splitlines()[2:]
        assert max(len(line.encode("utf-16-le")) // 2 for line in lines) <= 2_000
        assert text != SENTENCES or all(line.endswith(".") for line in lines[:-1])
    assert all(e.actual_tokens >= 8_100 or e.sizes["bytes"] >= 36_000 for e in index.chunks[:-1])
    assert verify("out", name) == []
    found = visible("".join(chunk.text for chunk in load_chunks("out")))
    assert found.replace("[00:00:00]", "").replace("Ana:", "") == visible(text)


def test_verify_checks_the_length_of_lines(run):
    Path("a.txt").write_text(SENTENCES[:9_000])
    run("chunk a.txt -o out --profile agent")
    index = read_json("out/index.json")
    index["ceilings"]["line_length"] = 100
    Path("out/index.json").write_text(json.dumps(index))
    assert "characters a line, over the limit of 100" in run("verify out", 1).stderr


def test_json_says_when_it_cannot_keep_the_limit(run):
    write_vtt("a.vtt", [("Ana", SENTENCES[:3_000])])
    assert "cannot break a line" in run("chunk a.vtt -o out --profile agent --layout json").stderr
    assert "line_length" not in read_json("out/index.json")["ceilings"]
    assert "cannot break" not in run("chunk a.vtt -o out --max-line-length 5000").stderr


def test_bare_chunks_stay_exact_slices_and_end_before_a_line_is_too_long():
    chunks = DocumentChunker(max_line_length=200, overlap=0).split(SENTENCES[:3_000])
    assert 150 < max(len(chunk.text) for chunk in chunks) <= 200
    assert " ".join(chunk.text for chunk in chunks) == SENTENCES[:3_000].strip()


def test_the_index_has_short_lines_too(run):
    write_vtt("a.vtt", [(f"Speaker number {n}", "Yes.") for n in range(200)])
    assert chunk_file("a.vtt", "out", profile="agent").warnings == []
    assert max(map(len, Path("out/index.json").read_text().splitlines())) <= 2_000
    assert verify("out", "a.vtt") == []
