"""Chunking files into folders."""

from collections.abc import Iterable
from typing import Unpack

from ...application.chunking import chunk_file as one_file
from ...application.chunking.chunk_files import ChunkFiles, Running
from ...application.inputs.listing import patterns
from ...application.output.index import ChunkIndex
from ...application.output.manifest import Manifest
from ...domain.base.errors import errors_about
from ..container import container
from .keywords import ChunkKeywords
from .locations import Location, Locations, location, locations
from .options import lists_options, options_from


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
