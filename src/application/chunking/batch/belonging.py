"""Whether the output in a folder belongs to the inputs of this batch."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from attrs import frozen

from ....domain.base.errors import InputError, OutputError
from ...inputs.listing import Listing
from ...output.index import SourceInfo
from ...output.stored import StoredOutput
from ...ports import FileReader, Storage
from ..indexing import source_hash
from .history import last_good


@frozen
class Belonging:
    """Checks that the output in `files` was made from the inputs in `listing`."""

    storage: Storage
    listing: Listing
    files: FileReader
    max_input_bytes: int

    def claim(self, earlier: Mapping[str, str], *, force: bool) -> None:
        """Record the folder as that of these inputs. Raise `OutputError` if it is another's.

        `earlier` has the folder of each input that an earlier run knew.
        """
        if not any(entry.size or entry.version for entry in self.listing.files.values()):
            return  # No input is there, so nothing is replaced or pruned.
        address = self.storage.input(self.files.location).address
        known_root = self.storage.batch_roots.get(address)
        if (
            not force
            and known_root != self.listing.root
            and not self._continues(earlier, known_root)
        ):
            raise OutputError(
                f"{self.files.location} holds the chunks of other inputs, or of these under other "
                "paths and ids. Name the same inputs as before, choose another folder, "
                "or use --force."
            )
        self.storage.batch_roots.put(address, self.listing.root)

    def takes_over_single_output(self, *, force: bool) -> bool:
        """Whether the folder's own output is of a file that is now one of the batch."""
        source = self._source_in("")
        if source is None or source.file not in self.listing.files:
            return False
        if force or self._is_unchanged(source.file, source):
            return True
        raise OutputError(
            f"{self.files.location} holds the chunks of another {source.file}, whose ids would "
            "clash. Choose another folder, or use --force."
        )

    def _continues(self, earlier: Mapping[str, str], known_root: str | None) -> bool:
        """Whether these inputs are the earlier ones, though not known to lie where those did."""
        held = {path: folder for path, folder in earlier.items() if last_good(self.files, folder)}
        shared = {path: held[path] for path in held if path in self.listing.files}
        if not held:
            return True
        if known_root is not None and self._any_is_at(known_root, held):
            # Those inputs are still there, so only a copy of all of them does no harm.
            return self._count_unchanged(shared) == len(held)
        # They have moved, or an earlier release or another machine chunked them.
        has_most_paths = 2 * len(shared) > len(held)
        return has_most_paths or 2 * self._count_unchanged(shared) >= len(self.listing.files)

    def _any_is_at(self, root: str, paths: Iterable[str]) -> bool:
        return any(self.storage.input(root + path).entry() for path in paths)

    def _count_unchanged(self, folders: Mapping[str, str]) -> int:
        return sum(self._is_unchanged(path, self._source_in(folders[path])) for path in folders)

    def _is_unchanged(self, path: str, stored: SourceInfo | None) -> bool:
        with suppress(InputError):
            source = self.storage.input(self.listing.files[path].address).read(self.max_input_bytes)
            return stored is not None and stored.sha256 == source_hash(source)
        return False

    def _source_in(self, folder: str) -> SourceInfo | None:
        with suppress(OutputError):
            files = self.storage.reader(self.files.inside(folder)) if folder else self.files
            return StoredOutput(files).index.source
        return None
