"""Lists the files of a batch, each with its status and figures."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...application.output.archive import Archive
from ...application.output.dropped import left_out
from ...application.output.manifest import Manifest
from ...application.output.names import EXTRACTED_TEXT, INDEX
from ...application.output.stored import StoredOutput
from ...domain.base.errors import OutputError
from .sizes import gauges_of, tightest


class OutputSummary(NamedTuple):
    """The figures of a file's output. Sizes are for the limit that its chunks come closest to."""

    kind: str
    chunks: int
    largest: int
    maximum: int | None
    unit: str
    size_status: str
    """`fits`, `past` (the target) or `over` (a ceiling)."""
    warnings: tuple[str, ...]
    left_out: list[str]


class FileRow(NamedTuple):
    """One file on a batch's page."""

    source: str
    status: str
    """`ok`, `unchanged`, `failed`, `skipped`, `removed` or `damaged`."""
    reason: str | None = None
    """Why the file was not chunked, or what is wrong with its output."""
    summary: OutputSummary | None = None
    link: str | None = None
    """The address of the file's own page."""
    unused_output: str | None = None
    """A folder of earlier chunks that no longer count as part of the batch."""

    @property
    def group(self) -> str:
        """The id of the list that shows the file."""
        if self.status in ("skipped", "removed"):
            return self.status
        if self.reason or self.summary is None:
            return "failed"
        return "warned" if self.summary.warnings or self.summary.size_status != "fits" else "clean"


def file_rows(archive: Archive, manifest: Manifest, pages: Mapping[str, str]) -> Iterator[FileRow]:
    """Yield a row for every file in the manifest. `pages` has the link for each output folder."""
    if "" in archive.folders():
        yield _with_output(FileRow(INDEX, "ok"), archive, "", pages)
    for entry in manifest.files:
        row = FileRow(entry.source, entry.status, entry.error)
        yield row if entry.output is None else _with_output(row, archive, entry.output, pages)
    for status, absent_inputs in (("skipped", manifest.skipped), ("removed", manifest.removed)):
        for absent in absent_inputs:
            row = FileRow(absent.source, status, absent.reason)
            if absent.still_loads and absent.output:
                yield _with_output(row, archive, absent.output, pages)
            else:
                yield row._replace(unused_output=absent.output)


def _with_output(row: FileRow, archive: Archive, folder: str, pages: Mapping[str, str]) -> FileRow:
    try:
        return row._replace(summary=_summary(archive.open(folder)), link=pages.get(folder))
    except OutputError as error:
        cause = str(error).removeprefix(archive.files.location).lstrip("/\\: ")
        if row.reason:
            cause = f"{row.reason.rstrip('.')}. Its earlier chunks are damaged: {cause}"
        return row._replace(status="damaged", reason=cause)


def _summary(stored: StoredOutput) -> OutputSummary:
    _check_hashes(stored)
    index = stored.index
    gauge = tightest(gauges_of(index))
    return OutputSummary(
        kind=index.kind,
        chunks=len(index.chunks),
        largest=gauge.largest,
        maximum=gauge.maximum,
        unit=gauge.unit,
        size_status=gauge.status(gauge.largest),
        warnings=tuple(index.warnings),
        left_out=left_out(index),
    )


def _check_hashes(stored: StoredOutput) -> None:
    for chunk in stored.chunks():
        if chunk.fault:
            raise OutputError(f"{chunk.location}: {chunk.fault}")
    try:
        stored.extracted_text()
    except OutputError as error:
        raise OutputError(f"{EXTRACTED_TEXT}: {error}") from None
