"""Use case: the chunks of files and folders, one file at a time, with nothing stored."""

import logging
from collections.abc import Iterator, Sequence

from attrs import frozen

from ...domain.base.errors import ArgumentError, InputError, errors_about
from ...domain.model.chunk import Chunk
from ...domain.model.transcript import Transcript
from ..inputs.listing import Walk, list_inputs
from ..ports import Readers, Storage, Tokenizers
from .indexing import warnings_of
from .options import Options
from .plan import make_plan

_log = logging.getLogger("chunkfit")


@frozen
class StreamChunks:
    """Ids are those that a batch of the same inputs gives."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage

    def __call__(
        self, inputs: Sequence[str], options: Options, exclude: Sequence[str]
    ) -> Iterator[tuple[str, Chunk]]:
        """Each chunk with its file's location.

        A file that was named and cannot be read is an error. One in a folder is logged.
        """
        if not inputs:
            raise ArgumentError("name at least one input.")
        named = {self.storage.input(given).address: given for given in inputs}
        listing = list_inputs(inputs, self.storage, Walk(self.readers, options, exclude))
        for path, entry in listing.files.items():
            location = _as_named(entry.address, named)
            try:
                with errors_about(location):
                    source = self.storage.input(entry.address).read(options.max_input_bytes)
                    content = self.readers.read(source, options, None).content
            except InputError as error:
                if entry.address in named:
                    raise
                _log.warning("%s", error)
                continue
            for warning in warnings_of(content.notices):
                _log.warning("%s: %s", location, warning)
            is_speech = isinstance(content, Transcript)
            plan = make_plan(options, "transcript" if is_speech else "document", self.tokenizers)
            yield from ((location, packed.chunk) for packed in plan.pack(content, path))


def _as_named(address: str, named: dict[str, str]) -> str:
    """The way to a file from the input that it was found in, as the caller wrote that."""
    folder = address
    while folder and folder not in named:
        folder = folder.rpartition("/")[0]
    return named[folder].rstrip("/") + address.removeprefix(folder) if folder else address
