"""Objects that a real bucket can hold and rclone's cannot, on fsspec's store in memory."""

import pytest

from chunkfit import InputError
from chunkfit.infrastructure.storage import STORAGE

memory = pytest.importorskip("fsspec.implementations.memory", reason="the extra 's3' is absent")


@pytest.fixture
def put(monkeypatch):
    monkeypatch.setattr(memory.MemoryFileSystem, "store", {})
    monkeypatch.setattr(memory.MemoryFileSystem, "pseudo_dirs", [""])

    def put(key, data):
        memory.MemoryFileSystem.store[f"/{key}"] = memory.MemoryFile(None, f"/{key}", data)

    return put


def test_an_archived_object_fails_alone(put, monkeypatch):
    def cat_file(*_, **__):  # As s3fs reports it.
        raise PermissionError("not valid") from Exception("An error occurred (InvalidObjectState)")

    put("in/cold.txt", b"Old.")
    monkeypatch.setattr(memory.MemoryFileSystem, "cat_file", cat_file)
    cold = STORAGE.input("memory://in/cold.txt")
    assert cold.head(100) is None
    with pytest.raises(InputError, match="is archived"):
        cold.read(100)


@pytest.mark.parametrize("top", ["memory://in", "memory://in/mark"])
def test_an_empty_object_does_not_hide_the_prefix_of_its_name(put, monkeypatch, top):
    def find(self, path, **_):  # As S3 lists keys, with no notion of folders.
        return {key: self.info(key) for key in self.store if key.startswith(f"/{path.strip('/')}")}

    put("in/mark", b"")
    put("in/mark/a.txt", b"Text.")
    monkeypatch.setattr(memory.MemoryFileSystem, "find", find)
    monkeypatch.setattr(
        memory.MemoryFileSystem,
        "info",
        lambda self, path: (
            {"name": path, "type": "file", "size": self.store[key].size}
            if (key := f"/{path.strip('/')}") in self.store
            else {"name": path, "type": "directory", "size": 0}
        ),
    )
    assert STORAGE.input(top).is_folder()
    assert [entry.address for entry in STORAGE.input(top).walk()] == ["memory://in/mark/a.txt"]
