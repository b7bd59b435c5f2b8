import json
from hashlib import sha256
from pathlib import Path

import pytest

from chunkfit import chunk_file, verify
from tests.folders import assert_matches_schemas, read_json, snapshot
from tests.meetings import EXAMPLES

MEETING, HANDBOOK = EXAMPLES / "planning.vtt", EXAMPLES / "handbook.md"
each_layout = pytest.mark.parametrize("layout", ["json", "markdown", "jsonl"])
each_source = pytest.mark.parametrize("source", [MEETING, HANDBOOK], ids=lambda path: path.name)


def edit_index(folder, change):
    index = read_json(folder / "index.json")
    change(index)
    (folder / "index.json").write_text(json.dumps(index))


def findings(*arguments, **keywords):
    return "\n".join(map(str, verify(*arguments, **keywords)))


@each_layout
@each_source
def test_every_layout_verifies_and_matches_its_schemas(tmp_path, source, layout):
    chunk_file(source, tmp_path, layout=layout, target_tokens=250, overlap=20, contextualize=True)
    assert verify(tmp_path, source) == []
    assert_matches_schemas(tmp_path)
    assert not any(str(EXAMPLES).encode() in data for data in snapshot(tmp_path).values())


@each_layout
@each_source
def test_lost_text_is_found_even_if_the_index_agrees_with_the_chunk(tmp_path, source, layout):
    entry = chunk_file(
        source, tmp_path, layout=layout, tokenizer="heuristic", profile="none"
    ).chunks[0]
    path = tmp_path / entry.file
    data = path.read_bytes().replace(b"ferry", b"train", 1)
    path.write_bytes(data)
    forged = sha256(data.splitlines()[0] if entry.line else data).hexdigest()
    edit_index(tmp_path, lambda index: index["chunks"][0].update(sha256=forged))
    assert verify(tmp_path) == []
    assert len(verify(tmp_path, source)) == 1


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda index: index.update(target_tokens=300), "over the limit of 300"),
        (lambda index: index["ceilings"].update(lines=3), "lines, over the limit of 3"),
        (lambda index: index["chunks"][0].update(actual_tokens=1), "but the index says 1"),
        (lambda index: index["chunks"][1].update(segment_range=[1, 2]), "does not follow"),
        (lambda index: index["chunks"][1].update(segment_range=None), "no valid range"),
        (lambda index: index["chunks"].pop(), "its navigation is wrong"),
        (lambda index: index.update(total_segments=99), "cover 68 of 99"),
        (lambda index: index.update(chunks="none"), "is damaged"),
        (lambda index: index.update(layout="xml"), "is damaged"),
        (lambda index: index.update(schema_version="9.0"), "Upgrade chunkfit"),
        (lambda index: index.pop("generator"), "not written by chunkfit"),
    ],
)
def test_an_index_that_lies_is_found_out(tmp_path, change, finding):
    chunk_file(MEETING, tmp_path, target_tokens=900)
    edit_index(tmp_path, change)
    assert finding in findings(tmp_path)


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda lines: lines[:-1], "the line is missing"),
        (lambda lines: lines + lines[-1:], "is not in the index"),
        (lambda lines: lines[::-1], "edited or swapped"),
    ],
)
def test_lines_that_were_moved_are_found(tmp_path, change, finding):
    chunk_file(HANDBOOK, tmp_path)
    path = tmp_path / "chunks.jsonl"
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))
    assert finding in findings(tmp_path)


def test_another_source_a_further_ceiling_and_an_edited_extract(run, tmp_path):
    Path("a.html").write_text("<h1>Title</h1><p>Some text.</p>")
    run("chunk a.html -o out")
    assert "not the file that was chunked" in findings("out", MEETING)
    assert "claude tokens, over the limit of 5" in findings("out", max_tokens={"claude": 5})
    assert "would be replaced" in run("chunk out/source.md -o out", status=1).stderr
    Path("out/source.md").write_text("Other text.")
    assert (
        json.loads(run("verify out --json", status=1).stdout)["problems"][0]["file"] == "source.md"
    )


@pytest.mark.parametrize("way_out", ["relative", "absolute", "link"])
def test_no_command_follows_a_path_out_of_the_folder(run, tmp_path, way_out):
    run(["chunk", MEETING, "-o", "out"])
    outside = Path("out/chunks/chunk-001.json").replace(tmp_path / "chunk-001.json")
    if way_out == "link":
        Path("out/chunks/chunk-001.json").symlink_to(outside)
    else:
        path = str(outside) if way_out == "absolute" else "../chunk-001.json"
        edit_index(Path("out"), lambda index: index["chunks"][0].update(file=path))
    before = outside.read_bytes()
    for line in ("verify out", "find out --text ferry", "report out"):
        assert run(line, status=1).stdout == ""
    run(["chunk", MEETING, "-o", "out", "--layout", "markdown"])
    assert outside.read_bytes() == before


def test_a_linked_chunk_folder_is_not_written_through(run):
    Path("out").mkdir()
    Path("elsewhere").mkdir()
    Path("out/chunks").symlink_to("../elsewhere")
    assert "not a plain folder" in run(["chunk", MEETING, "-o", "out"], status=1).stderr
    assert snapshot("elsewhere") == {}


def test_an_index_over_a_ceiling_is_warned_of(tmp_path):
    (warning,) = chunk_file(MEETING, tmp_path, max_lines=9).warnings
    assert warning.startswith("index.json is itself over the ceiling of 9 lines")
