"""What a worker does with one input of a batch."""

from typing import Literal, NamedTuple

from ....domain.base.errors import OutputError
from ....domain.model.kind import Kind
from ...output.index import ChunkIndex
from ...output.names import INDEX
from ...output.ownership import HEAD_BYTES
from ...ports import Adapters
from ..chunk_file import chunk_file, lines_to_print
from ..options import Options

_WARNINGS_KEPT = 3


class Job(NamedTuple):
    """One input of many."""

    address: str
    path: str
    """The input's path from the inputs' common parent."""
    output: str
    """The folder for its chunks, relative to the output folder."""
    earlier_index: bytes | None = None
    """How its index began when the job was handed out."""


class Outcome(NamedTuple):
    """What became of an input."""

    path: str
    status: Literal["ok", "unchanged", "failed"]
    error: str | None = None
    is_wrong_usage: bool = False
    """Whether it failed for an option that does not suit it."""
    is_blank: bool = False
    """Whether it failed only for holding no text."""
    kind: Kind | None = None
    chunks: int = 0
    whole_tables: int = 0
    warnings: tuple[str, ...] = ()
    """The first few warnings."""
    lines: tuple[str, ...] = ()
    """The chunks as JSON Lines, if they are to be printed."""


def write_job(adapters: Adapters, root: str, options: Options, job: Job) -> Outcome:
    """Chunk `job` into its place under the address `root`."""
    files = adapters.storage.reader(root)
    try:
        index, unchanged = chunk_file(
            adapters, job.address, files.inside(job.output), options, job.path
        )
    except OutputError as error:  # The manifest holds no absolute paths.
        raise OutputError(str(error).replace(f"{root}/", "")) from None
    # A job whose worker died after writing is run again, and finds its own output.
    is_old = unchanged and files.head(f"{job.output}/{INDEX}", HEAD_BYTES) == job.earlier_index
    return _outcome(job, index)._replace(status="unchanged" if is_old else "ok")


def print_job(adapters: Adapters, options: Options, job: Job) -> Outcome:
    """Chunk `job` into lines."""
    lines, index = lines_to_print(adapters, job.address, options, job.path)
    return _outcome(job, index)._replace(lines=lines)


def _outcome(job: Job, index: ChunkIndex) -> Outcome:
    return Outcome(
        job.path,
        "ok",
        kind=index.kind,
        chunks=index.total_chunks,
        whole_tables=index.whole_tables,
        warnings=tuple(index.warnings[:_WARNINGS_KEPT]),
    )
