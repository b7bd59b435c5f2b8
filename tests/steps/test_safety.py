import shutil
from pathlib import Path

from pytest_bdd import given, parsers, scenarios, then

from tests.folders import read_json, snapshot, validator

scenarios("safety.feature")

MINE = b'{"source": "wiki", "text": "mine"}\n'
MY_FILES = ("notes.txt", "source.md", "chunks.jsonl", "chunks/mine.json")


@given("these faulty inputs exist")
def faulty_inputs():
    Path("empty.vtt").touch()
    Path("empty.md").write_text(" \n")
    Path("binary.vtt").write_bytes(bytes(range(256)) * 40)
    Path("silent.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\n\n")
    Path("login.vtt").write_text("<!DOCTYPE html><html><body>Sign in</body></html>")


@given("I keep notes.txt, source.md, chunks.jsonl and chunks/mine.json in out")
def my_files():
    for name in MY_FILES:
        Path("out", name).write_bytes(MINE)


@given(parsers.parse("another program wrote {path}"))
def foreign_file(path):
    Path(path).parent.mkdir()
    Path(path).write_text('{"name": "a package"}')


@given(parsers.parse("a chunk was {harmed}"))
def harm(harmed):
    second, third = Path("out/chunks/chunk-002.json"), Path("out/chunks/chunk-003.json")
    original = second.read_bytes()
    if harmed == "edited":
        second.write_bytes(original.replace(b"ferry", b"train", 1))
    elif harmed == "removed":
        second.unlink()
    elif harmed == "added":
        shutil.copy(second, "out/chunks/chunk-099.json")
    else:
        third.replace(second)
        third.write_bytes(original)


@given("a folder of 3 good files and a damaged one")
def archive():
    Path("archive").mkdir()
    Path("archive/broken.pdf").write_bytes(b"%PDF-1.7 half saved")
    for name in "abc":
        shutil.copy("meeting.vtt", f"archive/{name}.vtt")


@then("out is as it was")
def untouched(earlier):
    assert snapshot("out") == earlier


@then("out holds only one chunk, the index and my files")
def no_stale_chunk():
    files = snapshot("out")
    assert set(files) == {"index.json", "chunks/chunk-001.json", *MY_FILES}
    assert {files[name] for name in MY_FILES} == {MINE}


@then("the manifest lists 3 as ok and broken.pdf as failed")
def manifest(run):
    written = read_json("all/manifest.json")
    validator("manifest").validate(written)
    statuses = {entry["source"]: entry["status"] for entry in written["files"]}
    assert statuses == {"a.vtt": "ok", "b.vtt": "ok", "c.vtt": "ok", "broken.pdf": "failed"}
    assert "1 of 4 inputs failed" in run("verify all", status=1).stderr
    run("verify all/c.vtt --source archive/c.vtt")
