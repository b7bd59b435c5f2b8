"""Use case: the chunks of files and folders, one file at a time, with nothing stored."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from attrs import evolve

from ...domain.base.errors import ArgumentError, InputError, errors_about
from ...domain.model.chunk import Chunk, ChunkIds, text_hash
from ..inputs.listing import Walk, list_inputs
from ..ports import Adapters
from .indexing import warnings_of
from .options import Options
from .run import Run

_log = logging.getLogger("chunkfit")


def stream_chunks(
    adapters: Adapters, inputs: Sequence[str], options: Options, exclude: Sequence[str]
) -> Iterator[tuple[str, Chunk]]:
    """Yield each chunk of `inputs` with its file's location.

    Ids are made from that location, so files that are loaded one at a time share none.
    A file that was named and cannot be read is an error. One in a folder is logged.
    """
    if not inputs:
        raise ArgumentError("name at least one input.")
    storage = adapters.storage
    named = {storage.input(given).address: given for given in inputs}
    listing = list_inputs(inputs, storage, Walk(adapters.readers, options.reading, exclude))
    for path, entry in listing.files.items():
        location = _as_named(entry.address, named)
        try:
            with errors_about(location):
                source = storage.input(entry.address).read(options.reading.max_input_bytes)
                run = Run.of_source(adapters, source, path, options)
        except InputError as error:
            if entry.address in named:
                raise
            _log.warning("%s", error)
            continue
        for warning in warnings_of(run.content.notices):
            _log.warning("%s: %s", location, warning)
        ids = ChunkIds(location if "://" in location else PurePath(location).as_posix())
        for chunk in run.chunks():
            yield location, evolve(chunk, id=ids.next(text_hash(chunk.context + chunk.text)))


def _as_named(address: str, named: dict[str, str]) -> str:
    """The way to a file from the input that it was found in, as the caller wrote that."""
    folder = address
    while folder and folder not in named:
        folder = folder.rpartition("/")[0]
    return named[folder].rstrip("/") + address.removeprefix(folder) if folder else address
