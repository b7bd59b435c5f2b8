"""What became of each file of a batch."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote

from ...application.output.archive import Archive
from ...application.output.dropped import left_out
from ...application.output.manifest import Manifest, ManifestEntry
from ...application.output.names import EXTRACTED_TEXT, INDEX
from ...application.output.stored import StoredOutput
from ...domain.base.errors import OutputError
from .sizes import gauges_of, tightest


class Outcome(NamedTuple):
    """The figures of a file's output."""

    kind: str
    chunks: int
    largest: int
    maximum: int | None
    unit: str
    """These three are of the limit that its largest chunk comes closest to."""
    standing: str
    """`fits`, `past` the target or `over` a ceiling."""
    warnings: tuple[str, ...]
    left_out: list[str]


class FileRow(NamedTuple):
    """One input."""

    source: str
    status: str
    """As in the manifest, or `damaged`."""
    error: str | None = None
    outcome: Outcome | None = None
    link: str | None = None
    """To the file's own report."""

    @property
    def group(self) -> str:
        """The list that the file stands in."""
        if self.error or self.outcome is None:
            return "failed"
        return "warned" if self.outcome.warnings or self.outcome.standing != "fits" else "clean"


def file_rows(archive: Archive, manifest: Manifest, pages: Mapping[str, str]) -> Iterator[FileRow]:
    """A row for each input. One whose output is damaged says so."""
    own = [ManifestEntry(INDEX, "ok", "")] if "" in archive.folders() else []
    for entry in [*own, *manifest.files]:
        row = FileRow(entry.source, entry.status, entry.error)
        if entry.output is not None:
            try:
                outcome = _outcome(archive.open(entry.output))
            except OutputError as error:
                cause = str(error).removeprefix(archive.files.location).lstrip("/\\: ")
                row = row._replace(status="damaged", error=row.error or cause)
            else:
                page = pages.get(entry.output)
                link = page and quote(page, errors="surrogateescape")
                row = row._replace(outcome=outcome, link=link)
        yield row


def _outcome(stored: StoredOutput) -> Outcome:
    _require_sound(stored)
    index = stored.index
    gauge = tightest(gauges_of(index))
    return Outcome(
        kind=index.kind,
        chunks=len(index.chunks),
        largest=gauge.largest,
        maximum=gauge.maximum,
        unit=gauge.unit,
        standing=gauge.status(gauge.largest),
        warnings=tuple(index.warnings),
        left_out=left_out(index),
    )


def _require_sound(stored: StoredOutput) -> None:
    for chunk in stored.chunks():
        if chunk.fault:
            raise OutputError(f"{chunk.location}: {chunk.fault}")
    try:
        stored.extracted_text()
    except OutputError as error:
        raise OutputError(f"{EXTRACTED_TEXT}: {error}") from None
