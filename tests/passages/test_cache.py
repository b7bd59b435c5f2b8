import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from chunkfit import clear_cache, search
from chunkfit.infrastructure.readers.adapter import READERS
from chunkfit.interfaces.container import container
from tests.processes import CHUNKFIT


@pytest.fixture(autouse=True)
def cache(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("in").mkdir()
    for name in ("ant", "bee", "cat"):
        Path(f"in/{name}.txt").write_text(f"The {name} sleeps.")
    return tmp_path / "cache/chunkfit"


def files_read(*arguments):
    names = []

    def read(source, *rest):
        names.append(source.name)
        return READERS.read(source, *rest)

    with container.readers.override(READERS._replace(read=read)):
        return search(*arguments).text, names


def test_only_a_file_that_changed_is_read_again():
    assert len(files_read("bee", "in")[1]) == 3
    before = Path("in/bee.txt").stat()
    Path("in/bee.txt").write_text("The owl sleeps.")
    os.utime("in/bee.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    Path("in/cat.txt").unlink()
    assert files_read("owl bee cat", "in") == ("[in/bee.txt line 1]\nThe owl sleeps.", ["bee.txt"])
    assert files_read("owl", "in/ant.txt") == ("", [])
    assert files_read("owl", "in")[1] == []


def test_it_is_private_and_can_be_cleared_or_left_out(run, cache):
    run("search bee in --no-cache")
    assert not cache.parent.exists()
    run("search bee in")
    assert [path.stat().st_mode & 0o777 for path in (cache, *cache.iterdir())] == [0o700, 0o600]
    assert run("cache --clear").stdout == f"{cache}\n"
    assert not list(cache.iterdir())


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def run_sql(statement):
    def harm(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(statement)

    return harm


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b"junk" * 999),
        cut_short,
        run_sql("PRAGMA user_version = 1"),
        run_sql("UPDATE sources SET data = x'00'"),
        run_sql("DELETE FROM sources"),
    ],
)
def test_a_damaged_or_older_one_is_rebuilt(cache, harm):
    found = search("bee", "in").text
    harm(*cache.iterdir())
    assert files_read("bee", "in") == (found, ["ant.txt", "bee.txt", "cat.txt"])


def test_it_stays_within_its_bound(cache, monkeypatch):
    search("bee", "in")
    (first,) = cache.iterdir()
    monkeypatch.setenv("CHUNKFIT_CACHE_BYTES", str(first.stat().st_size * 3 // 2))
    search("bee", ".")
    assert first not in list(cache.iterdir()) != []
    clear_cache()
    monkeypatch.setenv("CHUNKFIT_CACHE_BYTES", "9")
    assert search("bee", "in").text
    assert not list(cache.iterdir())


def test_a_place_that_cannot_be_written_costs_only_a_warning(cache, caplog):
    cache.parent.write_text("a file")
    assert search("bee", "in").text
    assert "cannot be used" in caplog.text


def test_processes_share_it_from_the_first_run():
    for number in range(60):
        Path(f"in/{number}.txt").write_text(f"Number {number} is awake.")
    command = [*CHUNKFIT, "search", "bee", "in"]
    started = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert {process.communicate()[0] for process in started} == {
        b"[in/bee.txt line 1]\nThe bee sleeps."
    }
    assert files_read("bee", "in")[1] == []
