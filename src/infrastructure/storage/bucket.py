"""The storage ports on an object store, which has no rename.

An object appears whole or not at all, so a writer's steps still keep the index absent or true.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, cast

from ...application.inputs.sources import citable, require_within
from ...application.output.names import missing
from ...application.ports import Entry, Obstacle, Source, Step
from ...domain.base.errors import InputError, OutputError
from ...domain.base.limits import MAX_INPUT_BYTES
from .bucket_access import Bucket, CallersBucket
from .bucket_lock import BucketLock
from .sieve import Sieve, holds_packages
from .staging import signals_deferred, write_text


class BucketInput:
    """An object or a folder to read in a bucket. A folder is a prefix with keys under it."""

    def __init__(self, location: str, file_system: Any = None) -> None:
        self._bucket = CallersBucket(location, file_system) if file_system else Bucket(location)
        self.address = self._bucket.url

    def read(self, max_bytes: int) -> Source:
        """The object's bytes."""
        key, entry = self._bucket.key, self.entry()
        if entry and entry.obstacle:
            raise InputError("is a folder. Name a file in it.", "missing")
        require_within(entry.size if entry else 0, max_bytes)
        data = entry and self._bucket.attempt(lambda store: store.cat_file(key))
        if data is None:
            raise InputError("was not found. Check the URL.", "missing")
        return Source(citable(key.rpartition("/")[2]), data)

    def is_folder(self) -> bool:
        """Whether the location holds other files."""
        entry = self.entry()
        return entry is not None and entry.obstacle is not None

    def entry(self) -> Entry | None:
        """The object's own entry, if something is there."""
        info = self._bucket.attempt(lambda store: store.info(self._bucket.key))
        # Some tools mark a folder with an empty object of its name.
        if info and info["size"] == 0 and info["type"] == "file" and self._objects():
            info = {**info, "type": "directory"}
        return info and _entry(self.address, info)

    def head(self, size: int) -> bytes | None:
        """The object's first bytes."""
        with suppress(InputError):  # It is archived, and fails by name when it is read.
            return _first_bytes(self._bucket, self._bucket.key, size)
        return None

    def walk(self, avoid: str | None = None, exclude: Sequence[str] = ()) -> Iterator[Entry]:
        """All objects under the prefix."""
        top = f"{self.address.rstrip('/')}/"
        avoided = (f"{avoid}/",) if avoid and avoid.startswith(top) else ()
        objects = self._objects()

        def read_file(path: str) -> bytes | None:
            key = f"{self._bucket.key}/{path}"
            return (
                _first_bytes(self._bucket, key, MAX_INPUT_BYTES) if top + path in objects else None
            )

        sieve = Sieve(exclude, read_file)
        places = (address.rpartition("/") for address in objects)
        installed = {folder for folder, _, name in places if holds_packages(folder, [name])}
        passed_over: dict[str, Obstacle] = {}
        for address, info in objects.items():
            if address.startswith(avoided) or "/.chunkfit." in address:
                continue
            for path in accumulate(address[len(top) :].split("/"), "{}/{}".format):
                obstacle = sieve.obstacle(path, is_folder=top + path != address)
                if obstacle or top + path in installed:
                    passed_over[top + path] = obstacle or Obstacle.INSTALLED
                    break
            else:
                yield _entry(address, info)
        yield from (Entry(address, obstacle=why) for address, why in passed_over.items())

    def _objects(self) -> dict[str, Mapping[str, Any]]:
        """Return the objects under the prefix by address, without those that only mark a folder."""
        with self._bucket.reached() as store:
            found = store.find(self._bucket.key, detail=True)
        folders = {f for key in found for f in accumulate(key.split("/")[:-1], "{}/{}".format)}
        return {
            address: info
            for key, info in found.items()
            if not (key.endswith("/") or (key in folders and not info["size"]))
            if (address := self._bucket.url_of(key)) != self.address
        }


class BucketReader:
    """Reads one folder of output in a bucket."""

    def __init__(self, location: str) -> None:
        self._bucket = Bucket(location)
        self.location = self._bucket.url

    def read(self, name: str) -> bytes:
        """The bytes of one object."""
        key = self._key(name)
        data = self._bucket.attempt(lambda store: store.cat_file(key))
        if data is None:
            raise missing(name)
        return cast(bytes, data)

    def head(self, name: str, size: int) -> bytes | None:
        """The first bytes of an object."""
        if ".." in name.split("/"):
            return b""
        return _first_bytes(self._bucket, self._key(name), size)

    def names_in(self, folder: str) -> set[str]:
        """The names of what a subfolder holds."""
        keys = self._bucket.attempt(lambda store: store.ls(self._key(folder), detail=False))
        return {f"{folder}/{key.rpartition('/')[2]}" for key in keys or ()}

    def inside(self, name: str) -> str:
        """The location of a subfolder."""
        return self._bucket.url_of(self._key(name))

    def name_of(self, location: str) -> str | None:
        """The name of the object at `location`, if it lies in this folder."""
        folder = f"{self.location}/"
        return location.removeprefix(folder) if location.startswith(folder) else None

    def _key(self, name: str) -> str:
        if ".." in name.split("/"):
            raise OutputError(f"{name} leads out of the folder, so it was not read.")
        return f"{self._bucket.key}/{name}"


class BucketWriter:
    """Writes one folder of output in a bucket. Files are staged on this machine."""

    def __init__(self, location: str) -> None:
        self._bucket = Bucket(location)
        self._lock = BucketLock(self._bucket)
        self._staging = Path()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold the folder's lock."""
        import tempfile

        with self._lock.held(), tempfile.TemporaryDirectory(prefix="chunkfit-") as staging:
            self._staging = Path(staging)
            yield

    def stage(self, name: str, pieces: Iterable[str]) -> None:
        """Write a file where no reader sees it yet."""
        write_text(self._staging / name, pieces)

    def commit(self, steps: Sequence[Step]) -> None:
        """Take `steps` in order. Keys go one by one, since fsspec reads a list of them as globs."""
        with signals_deferred(), self._bucket.reached() as store:
            for step in steps:
                self._lock.require_held()
                for name in step.remove:
                    with suppress(FileNotFoundError):
                        store.rm_file(f"{self._bucket.key}/{name}")
                for name in step.publish:
                    store.put_file(str(self._staging / name), f"{self._bucket.key}/{name}")

    def is_idle(self) -> bool:
        """Whether there is no lock."""
        return self._lock.holder() is None

    def exposes(self, name: str) -> bool:
        """Return `False`, since who may read an object is up to its bucket."""
        return False


def _entry(address: str, info: Mapping[str, Any]) -> Entry:
    if info["type"] != "file":
        return Entry(address, obstacle=Obstacle.SPECIAL)
    marks = (info.get(name) for name in ("ETag", "etag", "LastModified", "created"))
    return Entry(address, info["size"], next((str(mark) for mark in marks if mark), ""))


def _first_bytes(bucket: Bucket, key: str, size: int) -> bytes | None:
    def fetch(store: Any) -> bytes:
        # A range in an empty object is an error.
        length = min(store.info(key)["size"] or 0, size)
        return cast(bytes, store.cat_file(key, start=0, end=length)) if length else b""

    return cast(bytes | None, bucket.attempt(fetch))
