"""Use case: count the tokens of each file under a location."""

from attrs import frozen

from ...domain.errors import InputError
from ..listing import Walk, list_inputs
from ..settings.limits import MAX_INPUT_BYTES
from ..settings.read_options import ReadOptions
from .count import Count


@frozen
class CountFiles:
    """A file in a folder fails alone."""

    count: Count

    def __call__(self, location: str, tokenizer: str) -> dict[str, int | str]:
        """The tokens of a file, or of each file in a folder; or why that one has no count."""
        storage, readers = self.count.storage, self.count.readers
        if not storage.input(location).is_folder():
            return {location: self._tokens(location, tokenizer)}
        counts: dict[str, int | str] = {}
        listing = list_inputs([location], storage, Walk(readers, ReadOptions()))
        for path, entry in listing.files.items():
            try:
                counts[path] = self._tokens(entry.address, tokenizer)
            except InputError as error:
                counts[path] = str(error).removeprefix(f"{entry.address} ")
        return counts

    def _tokens(self, location: str, tokenizer: str) -> int:
        return self.count.file(location, [tokenizer], None, MAX_INPUT_BYTES).tokens[tokenizer]
