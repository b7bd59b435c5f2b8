"""`verify --source` on output that was forged well enough to agree with itself."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from chunkfit import chunk_file, verify
from tests.folders import read_json
from tests.meetings import EXAMPLES

MEETING, HANDBOOK = EXAMPLES / "planning.vtt", EXAMPLES / "handbook.md"
LATE = {"start_ms": 7_200_000, "end_ms": 9_000_000}
each_layout = pytest.mark.parametrize("layout", ["json", "markdown", "jsonl"])


def findings(source, change, **options):
    chunk_file(source, "out", **{"target_tokens": 300, **options})
    index = read_json("out/index.json")
    change(index)
    Path("out/index.json").write_text(json.dumps(index))
    return "\n".join(map(str, verify("out", source)))


def entry(**fields):
    return lambda index: index["chunks"][1].update(fields)


def rewritten(old, new):
    def change(index):
        path = Path("out", index["chunks"][0]["file"])
        data = path.read_bytes()
        assert old in data
        path.write_bytes(data := data.replace(old, new, 1))
        stored = data.splitlines()[0] if path.suffix == ".jsonl" else data
        index["chunks"][0]["sha256"] = sha256(stored).hexdigest()

    return change


@each_layout
@pytest.mark.parametrize(
    ("source", "change", "field"),
    [
        (MEETING, entry(timestamp_range=LATE), "timestamp_range"),
        (MEETING, entry(speaker_counts={"Nobody": 3}), "speaker"),
        (MEETING, entry(word_count=1), "word_count"),
        (MEETING, lambda index: index.update(duration_ms=5), "duration_ms"),
        (MEETING, lambda index: index["speakers"].update(count=9), "speakers"),
        (HANDBOOK, entry(page_numbers=[99]), "page_numbers"),
        (HANDBOOK, entry(heading_path=["Wrong"]), "heading_path"),
        (HANDBOOK, lambda index: index.update(word_count=1), "word_count"),
        (HANDBOOK, lambda index: index.update(total_pages=7), "total_pages"),
    ],
)
def test_a_false_citation_in_the_index(run, layout, source, change, field):
    assert field in findings(source, change, layout=layout)


@pytest.mark.parametrize(
    ("source", "layout", "old", "new"),
    [
        (MEETING, "json", b'"speaker": "Ana Ruiz"', b'"speaker": "Wei Chen"'),
        (MEETING, "json", b'"1", "start_ms": 2000', b'"1", "start_ms": 3000'),
        (MEETING, "markdown", b"[00:00:02]", b"[02:00:00]"),
        (MEETING, "markdown", b"| 00:00:02", b"| 02:00:00"),
        (MEETING, "jsonl", b"Ana Ruiz:", b"Wei Chen:"),
        (HANDBOOK, "jsonl", b'"page_numbers": []', b'"page_numbers": [9]'),
        (HANDBOOK, "jsonl", b'"line_range": [1,', b'"line_range": [2,'),
        (HANDBOOK, "markdown", b"| Harbour", b"| Airport"),
    ],
)
def test_a_false_citation_in_a_chunk(run, source, layout, old, new):
    found = findings(
        source, rewritten(old, new), layout=layout, profile="none", tokenizer="heuristic"
    )
    assert "differs from the index" in found or "not match the source" in found


@pytest.mark.parametrize(("number", "finding"), [(1, "the text before it"), (-1, "the text from")])
def test_a_chunk_that_was_taken_out(run, number, finding):
    def take_out(index):
        lines = Path("out/chunks.jsonl").read_bytes().splitlines(keepends=True)
        del lines[number], index["chunks"][number]
        Path("out/chunks.jsonl").write_bytes(b"".join(lines))

    assert finding in findings(HANDBOOK, take_out)


def test_output_of_an_earlier_reader_is_a_warning_and_no_claim(run):
    def age(index):
        index.update(generator="chunkfit 0.1.0", total_segments=68)
        index["chunks"][0]["speaker_counts"] = {"Note": 1}

    assert findings(MEETING, age) == ""
    said = run(["verify", "out", "--source", MEETING]).stderr
    assert "an earlier release, read it differently" in said
    assert "Run chunkfit chunk on it again" in said
    assert "nothing of" not in said


def test_the_source_may_come_from_stdin(run):
    run(["chunk", MEETING, "-o", "out"])
    run("verify out --source -", input=MEETING.read_bytes())
    run("verify out --source -", status=1, input=b"other")


def test_a_folder_with_an_index_and_a_manifest_has_both_checked(run):
    Path("other.md").write_text("A file that is no part of the batch.")
    run("chunk other.md -o out")
    run(["chunk", HANDBOOK, MEETING, "-o", "out", "--jobs", 1])
    for name in ("chunks.jsonl", "handbook.md/chunks.jsonl"):
        Path("out", name).unlink()
        assert f"{name}:1" in [problem.file for problem in verify("out")]


def test_a_long_heading_is_shown_in_part(run):
    Path("a.md").write_text("# " + "Long title " * 500 + "\n\n" + "Text. " * 900)
    paths = [entry.heading_path for entry in chunk_file("a.md", "out").chunks]
    assert {len(title) for (title,) in paths} == {200}
    assert verify("out", "a.md") == []
