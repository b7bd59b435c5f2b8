"""Output that a release stored opens whole. What is due is read from the files without chunkfit."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

from chunkfit import load_chunks, verify
from tests.folders import read_json, read_lines

RELEASED = sorted(Path(__file__).parent.glob("released/*/*"))
each_output = pytest.mark.parametrize(
    "folder", RELEASED, ids=lambda path: f"{path.parent.name}-{path.name}"
)


def stored_passages(folder, entry):
    """The pieces of text in one stored chunk, in order."""
    if "line" in entry:
        return [read_lines(folder / entry["file"])[entry["line"] - 1]["text"]]
    stored = (folder / entry["file"]).read_text(encoding="utf-8")
    if entry["file"].endswith(".md"):
        return [stored.partition("\n\n")[2].removesuffix("\n")]
    record = json.loads(stored)
    return [each["text"] for each in record.get("segments", [record])]


@each_output
def test_every_chunk_loads_with_its_text_and_its_place(folder):
    entries, chunks = read_json(folder / "index.json")["chunks"], list(load_chunks(folder))
    assert verify(folder) == []
    assert len({chunk.id for chunk in chunks}) == len(entries) > 1
    for entry, chunk in zip(entries, chunks, strict=True):
        in_order = ".*".join(map(re.escape, " ".join(stored_passages(folder, entry)).split()))
        assert re.search(in_order, chunk.context + chunk.text, re.DOTALL)
        assert chunk.tokens == entry["actual_tokens"]
        assert chunk.heading_path == entry.get("heading_path", [])
        assert chunk.page_numbers == entry.get("page_numbers", chunk.page_numbers)
        assert chunk.speakers == list(entry.get("speaker_counts", ()))
        assert chunk.start_ms == entry.get("timestamp_range", {}).get("start_ms")
        if (folder / "source.md").exists():
            extracted = (folder / "source.md").read_text(encoding="utf-8")
            assert chunk.text == extracted[entry["start"] : entry["end"]]


@each_output
def test_stored_ids_are_the_ones_that_load(folder):
    stored = [line.get("id") for path in folder.glob("*.jsonl") for line in read_lines(path)]
    if not any(stored):
        pytest.skip("this output stores no ids")
    assert [chunk.id for chunk in load_chunks(folder)] == stored


@each_output
def test_find_and_the_report_see_every_chunk(run, folder):
    shutil.copytree(folder, "out")
    run("report out")
    page = html.unescape(Path("out/report.html").read_text(encoding="utf-8"))
    for entry in read_json(folder / "index.json")["chunks"]:
        word = re.findall(r"\w+", stored_passages(folder, entry)[-1])[-1]
        place = f"out/{entry['file']}" + (f":{entry['line']}" if "line" in entry else "")
        assert place in run(["find", "out", "--text", word]).stdout.splitlines()
        assert word in page
