"""Workers for a batch: on this machine, or on a Dask cluster."""

from contextlib import AbstractContextManager

from ...application.ports import Workers


def open_workers(jobs: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    """Open the workers of `scheduler`, or else `jobs` processes: by default one for each core."""
    if scheduler:
        from .dask import dask_workers

        return dask_workers(scheduler)
    from .processes import local_workers

    return local_workers(jobs)
