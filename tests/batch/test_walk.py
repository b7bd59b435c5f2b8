"""Which files of a folder every command takes."""

from pathlib import Path

import pytest

from chunkfit import ArgumentError, chunk_files, outline, search

KEY = "-----BEGIN " + "OPENSSH PRIVATE KEY-----\nlantern\n"
TAKEN = ["Makefile", "a.md", "env/notes.md", "logs/keep.log", "run.sh", "schema.sql", "vendor/b.md"]
SKIPPED = {
    ".env": "hidden",
    "blob.bin": "not one that",
    "deploy_key": "private key",
    "key.json": "private key",
    "logs/old.log": "--exclude",
    "old": "--exclude",
    "photo.png": "--ocr",
    "py": "installed",
    "web/node_modules": "installed",
}
EXCLUDE = ["*.log", "!keep.log", "/old/"]


@pytest.fixture(autouse=True)
def folder(run):
    others = [".env", "logs/old.log", "old/a.md", "py/pyvenv.cfg", "web/node_modules/x/README.md"]
    contents = {name: f"A lantern, number {n}.".encode() for n, name in enumerate(TAKEN + others)}
    contents |= {"deploy_key": KEY.encode(), "key.json": f'{{"private_key": {KEY!r}}}'.encode()}
    contents |= {"blob.bin": bytes(range(256)) * 9, "photo.png": b"\x89PNG\r\n\x1a\n"}
    for name, data in contents.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(data)


def test_every_command_takes_the_same_files():
    manifest = chunk_files("in", "out", exclude=EXCLUDE, jobs=1)
    assert [(entry.source, entry.status) for entry in manifest.files] == [(n, "ok") for n in TAKEN]
    assert [entry.source for entry in manifest.skipped] == list(SKIPPED)
    assert all(SKIPPED[entry.source] in entry.reason for entry in manifest.skipped)
    found = search("lantern", "in", exclude=EXCLUDE).passages
    assert sorted(passage.source for passage in found) == [f"in/{name}" for name in TAKEN]
    assert outline("in", exclude=EXCLUDE).text.startswith("7 files")


@pytest.mark.parametrize("pattern", ["old", "old/", "./old", "in/old", "**/old/*.md"])
def test_a_pattern_as_people_write_it(run, pattern):
    assert "in/old/a.md" in run("search lantern in").stdout
    assert "in/old/a.md" not in run(["search", "lantern", "in", "--exclude", pattern]).stdout


@pytest.mark.parametrize("path", ["in/deploy_key", "in/py", "in/web/node_modules", "in/old/a.md"])
def test_a_path_that_is_named_is_read(path):
    assert search("lantern", path, exclude="old").passages


def test_a_search_that_finds_nothing_counts_what_it_passed_over(run):
    assert "passed over 7 files or folders" in run("search walrus in", 1).stderr
    assert "passed over" not in run("search lantern in").stderr


def test_prune_keeps_the_output_of_a_file_that_is_only_skipped(run):
    assert "--ocr would read 1 picture" in run("chunk in -o out -j 1").stderr
    Path("in/run.sh").write_bytes(bytes(range(256)))
    manifest = chunk_files("in", "out", exclude="old", prune=True, jobs=1)
    assert manifest.removed == []
    assert "--exclude" in next(e.reason for e in manifest.skipped if e.source == "old/a.md")
    assert Path("out/old/a.md/index.json").exists()
    assert Path("out/run.sh/index.json").exists()


@pytest.mark.parametrize("exclude", [3, ["a", None], "a\\"])
def test_what_is_no_pattern_is_refused(exclude):
    with pytest.raises(ArgumentError, match="gitignore"):
        search("lantern", "in", exclude=exclude)
