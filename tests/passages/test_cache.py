import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from chunkfit import InputError, clear_cache, read, search
from chunkfit.infrastructure.readers.adapter import READERS
from chunkfit.infrastructure.storage.disk_input import DiskInput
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
        run_sql("UPDATE readings SET data = x'00'"),
        run_sql("DELETE FROM readings"),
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


def held(cache):
    return b"".join(path.read_bytes() for path in cache.iterdir()).lower()


def test_options_have_their_own_entries():
    Path("in/ant.txt").write_bytes("Привет".encode("cp1251"))
    assert "Привет" in read("in/ant.txt", encoding="cp1251").text
    assert "Ïðèâåò" in read("in/ant.txt", encoding="cp1252").text
    assert "Привет" in search("привет", "in", encoding="cp1251").text


def test_what_another_call_has_read_is_not_read_again():
    Path("in/sub").mkdir()
    Path("in/sub/owl.txt").write_text("The owl wakes.")
    search("owl", "in/ant.txt")
    assert "ant.txt" not in files_read("owl", "in")[1]
    assert files_read("owl", "in/sub/owl.txt") == ("[in/sub/owl.txt line 1]\nThe owl wakes.", [])


@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_text("Nothing.")])
def test_words_that_are_gone_leave_every_entry(cache, change):
    Path("in/sub").mkdir()
    secret = Path("in/sub/card.txt")
    secret.write_text("Card 4111222233334444 belongs to Zygmunt.")
    search("bee", "in")
    search("bee", ".", exclude="cache", encoding="utf-8")
    read(secret)
    assert b"zygmunt" in held(cache)
    change(secret)
    search("bee", "in")
    assert b"zygmunt" not in held(cache)
    assert b"222233334444" not in held(cache)


@pytest.mark.parametrize("searched", ["in/hr", "in", "in/hr/card.txt"])
def test_a_folder_that_is_gone_leaves_with_any_later_call(cache, searched):
    for folder in ("in/hr", "other"):
        Path(folder).mkdir()
    Path("in/hr/card.txt").write_text("The card belongs to Zygmunt.")
    Path("other/a.txt").write_text("The ferry leaves.")
    search("card", searched)
    search("ferry", "other")
    assert b"zygmunt" in held(cache)
    shutil.rmtree("in/hr")
    search("ferry", "other")
    assert b"zygmunt" not in held(cache)


@pytest.mark.parametrize(
    "outdate", [lambda path: os.utime(path, (0, 0)), run_sql("PRAGMA user_version = 1")]
)
def test_an_index_that_is_long_unused_or_another_releases_is_removed(cache, outdate):
    Path("other.txt").write_text("The ferry leaves.")
    search("bee", "in")
    (first,) = cache.iterdir()
    outdate(first)
    search("ferry", "other.txt")
    assert not first.exists()


def test_only_a_failure_that_is_the_files_own_is_kept():
    def failing(*_):
        raise InputError("needs a program.")

    for options in ({"ocr": True}, {}):
        with container.readers.override(READERS._replace(read=failing)):
            assert search("bee", "in", **options).warnings[-1] == "cat.txt needs a program."
    assert search("bee", "in", ocr=True).text
    assert not search("bee", "in").text


def test_a_file_that_could_not_be_opened_is_tried_again(monkeypatch):
    def refusing(*_):
        raise InputError("cannot be read: Too many open files.")

    with monkeypatch.context() as patch:
        patch.setattr(DiskInput, "read", refusing)
        assert not search("bee", "in").text
    assert search("bee", "in").text


def test_a_file_that_is_swapped_for_one_of_the_same_size_and_times(monkeypatch):
    def in_one_tick(path, stat=os.stat, **options):
        return os.stat_result(stat(path, **options), {"st_mtime_ns": 1, "st_ctime_ns": 1})

    monkeypatch.setattr(os, "stat", in_one_tick)
    assert "ant" in read("in/ant.txt").passages[0].text
    Path("in/bee.txt").replace("in/ant.txt")
    assert "bee" in read("in/ant.txt").passages[0].text


def test_a_file_that_stops_its_worker_fails_alone_and_is_tried_again():
    def reading(source, *rest):
        if source.name == "7.txt":
            raise MemoryError
        return READERS.read(source, *rest)

    for number in range(45):
        Path(f"in/{number}.txt").write_text(f"Number {number} is awake.")
    with container.readers.override(READERS._replace(read=reading)):
        found = search("6 8", "in")
    assert len(found.passages) == 2
    assert [warning[:23] for warning in found.warnings] == ["7.txt ran out of memory"]
    assert files_read("7", "in")[1] == ["7.txt"]
