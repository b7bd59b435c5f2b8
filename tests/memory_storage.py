"""The storage ports, on a dictionary from locations to bytes."""

from contextlib import contextmanager

from chunkfit import InputError, OutputError
from chunkfit.application.inputs.sources import require_within
from chunkfit.application.output.names import missing
from chunkfit.application.ports import Entry, Obstacle, Source, Storage
from chunkfit.infrastructure.storage.sieve import matcher


class MemoryPlace:
    """One class serves as the input, the reader and the writer at a location."""

    def __init__(self, files, location):
        self._files = files
        self._staged = {}
        self.address = self.location = location

    def read(self, name_or_limit):
        if isinstance(name_or_limit, str):
            if (key := self.inside(name_or_limit)) not in self._files:
                raise missing(name_or_limit)
            return self._files[key]
        if self.address not in self._files:
            raise InputError("was not found.")
        require_within(len(self._files[self.address]), name_or_limit)
        return Source(self.address.rpartition("/")[2], self._files[self.address])

    def is_folder(self):
        return any(map(self.name_of, self._files))

    def entry(self):
        data = self._files.get(self.address)
        return None if data is None else Entry(self.address, len(data), str(hash(data)))

    def walk(self, avoid=None, exclude=()):
        for key in filter(self.name_of, list(self._files)):
            if "/." in key[len(self.address) :]:
                yield Entry(key, obstacle=Obstacle.HIDDEN)
            elif not key.startswith(f"{avoid}/"):
                yield MemoryPlace(self._files, key).entry()

    def head(self, name, size=None):
        if size is None:
            return self._files[self.address][:name]
        data = self._files.get(f"{self.location}/{name}")
        return data and data[:size]

    def names_in(self, folder):
        names = filter(None, map(self.name_of, self._files))
        return {name for name in names if name.startswith(f"{folder}/")}

    def inside(self, name):
        if ".." in name:
            raise OutputError(f"{name} leads out of the folder.")
        return f"{self.location}/{name}"

    def name_of(self, location):
        folder = f"{self.location}/"
        return location.removeprefix(folder) if location.startswith(folder) else None

    @contextmanager
    def turn(self):
        try:
            yield
        finally:
            self._staged.clear()

    def stage(self, name, pieces):
        self._staged[name] = "".join(pieces).encode()

    def commit(self, steps):
        for step in steps:
            for name in step.remove:
                self._files.pop(self.inside(name), None)
            for name in step.publish:
                self._files[self.inside(name)] = self._staged[name]

    def is_idle(self):
        return True

    def exposes(self, name):
        return False


class Roots(dict):
    put = dict.__setitem__


def memory_storage(files):
    def place(location, _flush=True, _made_from=()):
        return MemoryPlace(files, location)

    return Storage(place, place, place, Roots(), matcher)
