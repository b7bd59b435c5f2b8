"""What every adapter of the storage ports must do."""

import threading

import pytest

from chunkfit import InputError, OutputError, chunk_file, load_chunks, verify
from chunkfit.application.inputs.listing import Walk, list_inputs
from chunkfit.application.ports import Obstacle, Step
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.infrastructure.readers.adapter import READERS
from chunkfit.infrastructure.storage import STORAGE
from chunkfit.interfaces.container import container
from tests.memory_storage import memory_storage


@pytest.fixture(params=["disk", "memory", "bucket"])
def place(request, tmp_path):
    """A storage, and an empty location in it."""
    if request.param == "memory":
        return memory_storage({}), "/top"
    if request.param == "bucket":
        return STORAGE, f"{request.getfixturevalue('bucket').url}/top"
    return STORAGE, f"{tmp_path.as_posix()}/top"


def put(storage, location, files):
    writer = storage.writer(location, True)
    with writer.turn():
        for name, text in files.items():
            writer.stage(name, [text])
        writer.commit([Step(publish=list(files))])


def test_what_is_committed_is_read_back_as_utf8(place):
    storage, top = place
    put(storage, top, {"a [1].txt": "café\r\n", "sub/b.txt": "two", "empty": ""})
    files = storage.reader(top)
    assert files.read("a [1].txt") == "café\r\n".encode()
    assert [files.head(name, 2) for name in ("sub/b.txt", "empty", "none")] == [b"tw", b"", None]
    assert (files.names_in("sub"), files.names_in("none")) == ({"sub/b.txt"}, set())
    assert storage.reader(files.inside("sub")).read("b.txt") == b"two"
    assert (files.name_of(f"{top}/sub/b.txt"), files.name_of(f"{top}-2/a")) == ("sub/b.txt", None)


def test_what_is_only_staged_is_never_seen(place):
    storage, top = place
    writer = storage.writer(top, True)
    with writer.turn():
        writer.stage("a.txt", ["one"])
        assert storage.reader(top).head("a.txt", 1) is None
    assert writer.is_idle()
    with pytest.raises(OutputError, match="is missing"):
        storage.reader(top).read("a.txt")


def test_steps_replace_and_remove_in_order(place):
    storage, top = place
    put(storage, top, {"a": "old", "b": "old", "c": "old"})
    writer = storage.writer(top, False)
    with writer.turn():
        writer.stage("a", ["new"])
        writer.commit([Step(remove=["a", "b", "never there"]), Step(publish=["a"])])
    assert [storage.reader(top).head(name, 9) for name in "abc"] == [b"new", None, b"old"]


def test_no_name_leads_out_of_the_folder(place):
    storage, top = place
    put(storage, top, {"secret": "x", "sub/a": "y"})
    files = storage.reader(f"{top}/sub")
    assert not files.head("../secret", 1)
    for call in (files.read, files.inside):
        with pytest.raises(OutputError, match="out of the folder"):
            call("../secret")


def test_an_input_is_read_within_its_limit(place):
    storage, top = place
    put(storage, top, {"a.txt": "four"})
    found, absent = storage.input(f"{top}/a.txt"), storage.input(f"{top}/b.txt")
    assert found.read(4) == ("a.txt", b"four")
    assert (found.is_folder(), storage.input(top).is_folder(), absent.entry()) == (
        False,
        True,
        None,
    )
    with pytest.raises(InputError, match="limit of 3 bytes"):
        found.read(3)
    with pytest.raises(InputError, match="not found"):
        absent.read(9)


def test_a_walk_gives_every_file_and_notices_a_change(place):
    storage, top = place
    put(storage, top, {"a": "one", "sub/b": "three", ".dot": "", "out/c": ""})
    entries = {e.address.removeprefix(top): e for e in storage.input(top).walk(f"{top}/out")}
    assert {name: (e.size, e.obstacle) for name, e in entries.items()} == {
        "/a": (3, None),
        "/sub/b": (5, None),
        "/.dot": (0, Obstacle.HIDDEN),
    }
    put(storage, top, {"a": "two"})
    assert storage.input(f"{top}/a").entry().version != entries["/a"].version


def test_the_library_and_the_command_use_the_containers_storage(place, run):
    storage, top = place
    put(storage, top, {"a.html": "<h1>Fares</h1><p>Dogs are free."})
    with container.storage.override(storage):
        chunk_file(f"{top}/a.html", f"{top}/out", layout="markdown")
        assert verify(f"{top}/out", f"{top}/a.html") == []
        assert "unchanged" in run(f"chunk {top}/a.html -o {top}/out --layout markdown").stderr
        assert run(f"find {top}/out --text dogs").stdout == f"{top}/out/chunks/chunk-001.md\n"
        run(f"chunk {top}/a.html -o {top}/out")
        assert [chunk.heading_path for chunk in load_chunks(f"{top}/out")] == [["Fares"]]
    assert storage.reader(f"{top}/out").names_in("chunks") == set()


def test_inputs_with_no_common_parent_keep_their_drives():
    storage = memory_storage({"C:/a/x.txt": b"1", "D:/a/x.txt": b"2", "s3://b/x.txt": b"3"})
    listing = list_inputs(["C:/a", "D:/a/x.txt", "s3://b"], storage, Walk(READERS, ReadOptions()))
    assert list(listing.files) == ["C/a/x.txt", "D/a/x.txt", "s3/b/x.txt"]


@pytest.mark.parametrize("place", ["disk", "bucket"], indirect=True)
def test_a_walk_passes_over_the_same_things_in_any_storage(place):
    storage, top = place
    names = ["a.sql", "a.log", "old/b.md", "py/pyvenv.cfg", "py/c.md", "node_modules/d.md"]
    put(storage, top, dict.fromkeys(names, "Some text.") | {"blob": "\0\1\2" * 99})
    listing = list_inputs([top], storage, Walk(READERS, ReadOptions(), ["*.log", "old/"]))
    assert list(listing.files) == ["a.sql"]
    assert list(listing.skipped) == ["a.log", "blob", "node_modules", "old", "py"]


@pytest.mark.parametrize("place", ["disk", "bucket"], indirect=True)
def test_a_second_writer_waits_for_the_first(place):
    storage, top = place
    first = storage.writer(top, False)
    second = threading.Thread(target=put, args=(storage, top, {"a": "second"}))
    with first.turn():
        second.start()
        second.join(0.5)
        first.stage("a", ["first"])
        first.commit([Step(publish=["a"])])
    second.join()
    assert storage.reader(top).read("a") == b"second"


def test_a_buckets_lock_is_taken_from_a_run_that_has_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("chunkfit.infrastructure.storage.bucket_lock._SECONDS_UNTIL_STALE", 0.1)
    top = f"memory://bucket/{tmp_path.name}"
    stopped = STORAGE.writer(top, False)
    with stopped.turn():
        stopped.stage("a", ["late"])
        put(STORAGE, top, {"a": "second"})
        with pytest.raises(OutputError, match="another run"):
            stopped.commit([Step(publish=["a"])])
    assert STORAGE.reader(top).read("a") == b"second"


@pytest.mark.parametrize("place", ["disk", "bucket"], indirect=True)
def test_a_walk_obeys_an_ignore_file_below_its_folder(place):
    storage, top = place
    put(storage, top, {"a.md": "One.", "sub/.gitignore": "a.*", "sub/a.md": "Two."})
    listing = list_inputs([top], storage, Walk(READERS, ReadOptions()))
    assert (list(listing.files), listing.skipped["sub/a.md"]) == (["a.md"], Obstacle.IGNORED)
