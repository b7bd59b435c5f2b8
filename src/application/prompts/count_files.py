"""Use case: count the tokens of each file under a location."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from ...domain.base.errors import InputError
from ..inputs.each_file import Failure, Watch, for_each_file
from ..inputs.listing import Walk, list_inputs
from ..ports import OpenWorkers
from ..ports.read_options import ReadOptions
from .count import Count


@frozen
class CountFiles:
    """A file in a folder fails alone."""

    count: Count
    open_workers: OpenWorkers

    def __call__(
        self,
        location: str,
        tokenizer: str,
        options: ReadOptions,
        exclude: Sequence[str],
        watch: Watch,
    ) -> dict[str, int | str]:
        """The tokens of a file, or of each file in a folder; or why that one has no count."""
        storage, readers = self.count.storage, self.count.readers
        readers.check(options)
        self.count.check(tokenizer)
        files = list_inputs([location], storage, Walk(readers, options, exclude)).files
        work = partial(_tokens, self.count, tokenizer, options)
        results = dict(for_each_file(work, files, options, self.open_workers, watch))
        counts = {path: _told(results[path]) for path in files}
        if storage.input(location).is_folder():
            return counts
        (only,) = counts.values()
        if isinstance(only, str):
            raise InputError(f"{location} {only}")
        return {location: only}


def _tokens(count: Count, tokenizer: str, options: ReadOptions, address: str) -> int | str:
    try:
        source = count.storage.input(address).read(options.max_input_bytes)
        return count(count.text_of(source, options), tokenizer)
    except InputError as error:
        return str(error)


def _told(result: int | str | Failure) -> int | str:
    return result.cause.lstrip(": ") if isinstance(result, Failure) else result
