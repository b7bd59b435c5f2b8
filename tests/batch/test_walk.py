"""Which files of a folder every command takes."""

import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from chunkfit import ArgumentError, chunk_files, outline, search
from tests.docx_files import build_docx
from tests.folders import read_json

KEY = "-----BEGIN " + "OPENSSH PRIVATE KEY-----\nlantern\n"
TAKEN = ["Makefile", "a.md", "env/notes.md", "logs/keep.log", "run.sh", "schema.sql", "vendor/b.md"]
SKIPPED = {
    ".env": "hidden",
    ".gitignore": "hidden",
    "blank.md": "empty",
    "blob.bin": "not one that",
    "deploy_key": "private key",
    "empty.py": "empty",
    "key.json": "private key",
    "logs/old.log": "--exclude",
    "old": "--exclude",
    "photo.png": "--ocr",
    "private": ".gitignore",
    "py": "installed",
    "web/node_modules": "installed",
    "~$report.docx": "lock file",
}
EXCLUDE = ["*.log", "!keep.log", "/old/"]


@pytest.fixture(autouse=True)
def folder(run):
    others = [".env", "logs/old.log", "old/a.md", "py/pyvenv.cfg", "web/node_modules/x/README.md"]
    contents = {name: f"A lantern, number {n}.".encode() for n, name in enumerate(TAKEN + others)}
    contents |= {"deploy_key": KEY.encode(), "key.json": f'{{"private_key": {KEY!r}}}'.encode()}
    contents |= {"blob.bin": bytes(range(256)) * 9, "photo.png": b"\x89PNG\r\n\x1a\n"}
    contents |= {"empty.py": b"", "blank.md": b"\xef\xbb\xbf\r\n", "~$report.docx": b"\x05Ana"}
    contents |= {".gitignore": b"\xef\xbb\xbfprivate/\r\nbad\\\r\n", "private/a.md": b"lantern"}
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
    assert "passed over 12 files or folders" in run("search walrus in", 1).stderr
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


def taken(folder="in"):
    return {passage.source for passage in search("lantern", folder, max_tokens=9000).passages}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_walk_ignores_what_git_ignores():
    rules = {
        "": "*.log\n/top.md\nbuild/\n!build/a.md\ndocs/**/draft*",
        "docs/": "!keep.log\n/top.md",
    }
    names = ["top.md", "keep.log", "build/a.md", "draft.md", "a b.md"]
    for n, (folder, name) in enumerate(product(["", "docs/", "docs/deep/", "other/"], names)):
        (path := Path("repo", folder + name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"A lantern, number {n}.")
    for folder, text in rules.items():
        Path("repo", folder, ".gitignore").write_text(text)
    subprocess.run(["git", "init", "-q", "repo"], check=True)
    listing = ["git", "-C", "repo", "ls-files", "-oz", "--exclude-per-directory=.gitignore"]
    by_git = subprocess.check_output(listing, text=True).split("\0")
    assert taken("repo") == {f"repo/{name}" for name in by_git if name.endswith((".md", ".log"))}


@pytest.mark.parametrize(
    "target", ["../outside", "../outside/a.md", "private", "private/a.md", ".env"]
)
def test_a_link_brings_in_nothing_that_the_walk_would_not_take(target):
    before = taken()
    Path("outside").mkdir()
    Path("outside/a.md").write_text("The lantern keeper's pay.")
    Path("in/link.md").symlink_to(target)
    assert taken() == before
    assert "link.md" in [entry.source for entry in chunk_files("in", "out").skipped]


def test_a_document_with_no_text_is_skipped_unless_it_is_named(run):
    Path("in/new.docx").write_bytes(build_docx(""))
    run("chunk in -o out")
    assert "new.docx" in [entry["source"] for entry in read_json("out/manifest.json")["skipped"]]
    run("chunk in/new.docx in/a.md -o named", status=1)


def test_prune_removes_what_was_chunked_before_it_was_ignored():
    chunk_files("in", "out")
    Path("in/.gitignore").write_text("private\nschema.sql")
    chunk_files("in", "out", prune=True)
    assert not Path("out/schema.sql").exists()
