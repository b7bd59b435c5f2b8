"""Use case: write a page about a folder of output, and for a batch one about each of its files."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import quote

from attrs import frozen

from ...domain.base.errors import ArgumentError, ChunkfitError
from ..chunking.writing import replace_file
from ..output.archive import Archive
from ..output.names import INDEX, MANIFEST, REPORT, joined
from ..output.ownership import is_report, refuse_if_there
from ..ports import Readers, Storage


class Links(NamedTuple):
    """The relative URLs of the pages that one page links to."""

    files: Mapping[str, str]
    """On a batch's page, the page of each output folder."""
    batch: str | None = None
    """On a file's page, the page of its batch."""


Render = Callable[[Archive, Readers, Links], str]


class WrittenReport(NamedTuple):
    """Where a report was written, and how many files' pages were written with it."""

    location: str
    linked_pages: int
    warnings: list[str]
    """One for each file of a batch that got no page."""


@frozen
class Report:
    """Writes HTML reports atomically. Unless forced, it replaces only an earlier report."""

    readers: Readers
    storage: Storage

    def page(self, location: str, render: Render) -> str:
        """Return the page for the output at `location`, without links, and write nothing."""
        return render(Archive(location, self.storage), self.readers, Links({}))

    def __call__(
        self, location: str, target: str | None, render: Render, *, force: bool
    ) -> WrittenReport:
        """Write the page to `target`, or into the folder. Each file of a batch gets one too."""
        archive = Archive(location, self.storage)
        folder, name, to_outputs, from_outputs = location, REPORT, "./", "./"
        if target is not None:
            folder, _, name = self.storage.input(target).address.rpartition("/")
            address = self.storage.input(location).address
            to_outputs, from_outputs = _relative(folder, address), _relative(address, folder)
        files = self.storage.reader(folder or "/")
        if not force and not is_report(files, name):
            if target is None:
                refuse_if_there(files, name)
            elif (entry := self.storage.input(target).entry()) and entry.size:
                raise ArgumentError(
                    f"{target} exists and is no report of chunkfit's. Name another, or use --force."
                )
        pages, warnings = {}, []
        for output, source in archive.folders().items():
            if output and to_outputs:
                back = _url("../" * len(output.split("/")) + from_outputs.removeprefix("./") + name)
                try:
                    self._write_file_page(archive.files.inside(output), render, back, force=force)
                    pages[output] = _url(f"{to_outputs}{output}/{REPORT}")
                except (ChunkfitError, OSError) as error:
                    warnings.append(f"{source} got no page: {error}")
        page = render(archive, self.readers, Links(pages))
        replace_file(
            self.storage.writer(
                files.location, True, [joined(location, n) for n in (INDEX, MANIFEST)]
            ),
            name,
            [page],
        )
        return WrittenReport(target or joined(location, REPORT), len(pages), warnings)

    def _write_file_page(
        self, location: str, render: Render, batch_url: str, *, force: bool
    ) -> None:
        files = self.storage.reader(location)
        if not force and not is_report(files, REPORT):
            refuse_if_there(files, REPORT)
        page = render(Archive(location, self.storage), self.readers, Links({}, batch_url))
        replace_file(
            self.storage.writer(location, False, [joined(location, INDEX)]), REPORT, [page]
        )


def _url(path: str) -> str:
    return quote(path, errors="surrogateescape")


def _relative(start: str, end: str) -> str:
    """Return the path from one folder to another, or `""` across drives or kinds of store."""
    here, there = (address.rstrip("/").split("/") for address in (start, end))
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(here, there, strict=False))))
    return "/".join([".", *[".."] * (len(here) - shared), *there[shared:], ""]) if shared else ""
