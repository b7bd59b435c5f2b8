"""Chunking files: into memory, or into folders."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Unpack

from ...application.chunking import chunk_file as one_file
from ...application.chunking.chunk_files import ChunkFiles, Running
from ...application.inputs.listing import patterns
from ...application.inputs.running import run_within
from ...application.inputs.sources import name_of
from ...application.output.index import ChunkIndex
from ...application.output.manifest import Manifest
from ...domain.base.errors import errors_about
from ...domain.model.chunk import Chunk
from ..container import container
from .keywords import ChunkKeywords, SplitKeywords
from .locations import FileLike, Location, Locations, cited_path, location, locations, origin
from .options import lists_options, options_from


@lists_options(SplitKeywords)
def split_file(
    source: FileLike,
    *,
    name: str | None = None,
    timeout: float | None = None,
    **options: Unpack[SplitKeywords],
) -> list[Chunk]:
    """Read a file of any format as `chunk_file` does, and return its chunks for retrieval.

    Args:
        source: A path or URL, bytes, or a binary file object.
        name: What to call the file in ids and citations. Its extension hints at the format.
        timeout: Seconds after which to stop. The file is then read in a process of its own.
    """
    own = {"profile": options.get("profile") or "rag", "layout": "jsonl"}
    checked, adapters = (
        options_from(options, SplitKeywords, "split_file", **own),
        container.adapters(),
    )
    one_file.check_options(adapters, checked)
    found = origin(source, name, checked.reading.max_input_bytes)
    work = partial(one_file.split_file, adapters, found, checked, cited_path(source, name))
    with errors_about(name_of(found) or "the data"):
        chunks, warnings = run_within(timeout, work, adapters.open_workers)
    for warning in warnings:
        logging.getLogger("chunkfit").warning("%s: %s", name_of(found) or "the data", warning)
    return chunks


@lists_options(ChunkKeywords)
def chunk_file(
    path: Location, output_dir: Location, **options: Unpack[ChunkKeywords]
) -> ChunkIndex:
    """Cut one file into chunks that fit, write them to `output_dir`, and return their index.

    This is what `chunkfit chunk` does. Output that is already up to date is left as it is.

    Args:
        path: A file, or an `s3://` URL.
        output_dir: A folder, or an `s3://` URL. Other people's files in it are kept.
    """
    checked = options_from(options, ChunkKeywords, "chunk_file")
    with errors_about(path):
        return one_file.chunk_file(
            container.adapters(), location(path), location(output_dir), checked
        ).output


@lists_options(ChunkKeywords)
def chunk_files(
    inputs: Locations,
    output_dir: Location,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    prune: bool = False,
    exclude: str | Iterable[str] = (),
    timeout: float | None = None,
    **options: Unpack[ChunkKeywords],
) -> Manifest:
    """Chunk files and folders, each file into a folder of its own, and write a manifest.

    A file that fails does not raise: its entry in the manifest's `files` has the error.

    Args:
        inputs: One or several files, folders or `s3://` URLs.
        output_dir: A folder, or an `s3://` URL.
        jobs: How many processes to use; by default one for each core.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
        prune: Remove the output of earlier inputs that are gone.
        exclude: What to pass over in folders, as patterns of a `.gitignore`.
        timeout: Seconds for each file; by default ten minutes, and more for a large one.
    """
    batch = ChunkFiles(container.adapters())(
        locations(inputs),
        location(output_dir),
        options_from(options, ChunkKeywords, "chunk_files"),
        Running(jobs=jobs, scheduler=scheduler, timeout=timeout),
        prune=prune,
        exclude=patterns(exclude),
    )
    return batch.manifest
