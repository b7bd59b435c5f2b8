"""What a worker does with one input of a batch."""

from pathlib import Path

from ..application.output.names import INDEX
from ..application.settings.options import Options
from ..application.use_cases.batch import Job, Outcome
from ..domain.errors import ChunkfitError, InputError
from ..domain.index import ChunkIndex
from ..infrastructure.storage.folder_reader import is_inside
from .api.files import chunk_path


def chunk_job(folder: Path, options: Options, started_ns: int, job: Job) -> Outcome:
    """Chunk `job` into its place under `folder`. Whatever goes wrong, it fails alone."""
    try:
        if not is_inside(folder, job.output):
            raise ChunkfitError(f"{job.output} is a link out of the output folder. Remove it.")
        index, unchanged = chunk_path(Path(job.path), folder / job.output, options)
        # A job whose worker died after writing is run again, and finds its own output.
        unchanged = unchanged and (folder / job.output / INDEX).stat().st_mtime_ns <= started_ns
    except Exception as error:
        failed = failure(job, error)
        # The manifest holds no absolute paths.
        return failed._replace(
            error=str(failed.error).replace(str(folder / job.output), job.output)
        )
    return success(job, index, unchanged=unchanged)


def success(job: Job, index: ChunkIndex, *, unchanged: bool) -> Outcome:
    """The outcome of a job that gave `index`."""
    return Outcome(
        job,
        "unchanged" if unchanged else "ok",
        kind=index.kind,
        chunks=index.total_chunks,
        whole_tables=index.whole_tables,
        guessed_encoding=index.guessed_encoding,
        warnings=len(index.warnings),
    )


def failure(job: Job, error: Exception) -> Outcome:
    """The outcome of a job that raised `error`. Only our own messages are free of users' text."""
    if isinstance(error, InputError):
        return Outcome(job, "failed", f"{job.source} {error}")
    cause = error if isinstance(error, ChunkfitError) else f"failed with {type(error).__name__}."
    return Outcome(job, "failed", f"{job.source}: {cause}")
