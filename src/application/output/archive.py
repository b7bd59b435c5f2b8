"""The outputs in a folder: its own, those that its manifest lists, or both."""

from collections.abc import Iterator

from ...domain.base.errors import OutputError
from ..ports import Storage
from .manifest import read_manifest
from .names import INDEX
from .ownership import is_signed
from .stored import StoredOutput


class Archive:
    """A folder that `chunkfit chunk` wrote to, for one input or for many."""

    def __init__(self, location: str, storage: Storage) -> None:
        self._storage = storage
        self.files = storage.reader(location)
        self.manifest = read_manifest(self.files)

    def folders(self) -> dict[str, str | None]:
        """Each output's folder, `""` for this one, with its input's path if a manifest gives it."""
        if self.manifest is None:
            return {"": None}
        own: dict[str, str | None] = {"": None} if is_signed(self.files, INDEX) else {}
        kept = (entry for entry in self.manifest.skipped if entry.still_loads)
        pairs = [(entry.source, entry.output) for entry in self.manifest.files]
        pairs += [(entry.source, entry.output) for entry in kept]
        return own | {output: source for source, output in sorted(pairs) if output}

    def open(self, folder: str) -> StoredOutput:
        """The output in one of `folders`, or `OutputError`."""
        try:
            files = self._storage.reader(self.files.inside(folder)) if folder else self.files
        except OutputError as error:
            raise OutputError(f"{self.files.location}: {error}") from None
        return StoredOutput(files)

    def outputs(self) -> Iterator[tuple[StoredOutput, str | None]]:
        """Each output, with its input's path."""
        for folder, path in self.folders().items():
            stored = self.open(folder)
            source = stored.index.source
            yield stored, path or (source.full_path if source else None)
