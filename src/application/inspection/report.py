"""Use case: write a page about a folder of output, and for a batch one about each of its files."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple

from attrs import frozen

from ...domain.base.errors import ArgumentError, ChunkfitError
from ..chunking.writing import replace_file
from ..output.archive import Archive
from ..output.names import INDEX, MANIFEST, REPORT, joined
from ..output.ownership import is_report, refuse_if_there
from ..ports import Readers, Storage

Render = Callable[[Archive, Readers, Mapping[str, str]], str]
"""Also takes the way from a batch's page to that of each of its folders."""


class Written(NamedTuple):
    """What became of a report."""

    location: str
    linked_pages: int
    warnings: list[str]
    """One for each file of a batch that got no page."""


@frozen
class Report:
    """Writes pages. Only a report of ours is replaced, and that at a stroke."""

    readers: Readers
    storage: Storage

    def page(self, location: str, render: Render) -> str:
        """The page on the output at `location`. Nothing is written, so a batch's has no links."""
        return render(Archive(location, self.storage), self.readers, {})

    def __call__(
        self, location: str, target: str | None, render: Render, *, force: bool
    ) -> Written:
        """Write the page to `target`, or else into the folder. A file's goes beside its chunks."""
        archive = Archive(location, self.storage)
        folder, name, way = location, REPORT, "./"
        if target is not None:
            folder, _, name = self.storage.input(target).address.rpartition("/")
            way = _way(folder, self.storage.input(location).address)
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
            if output and way:
                try:
                    self._write_inside(archive.files.inside(output), render, force=force)
                    pages[output] = f"{way}{output}/{REPORT}"
                except (ChunkfitError, OSError) as error:
                    warnings.append(f"{source} got no page: {error}")
        page = render(archive, self.readers, pages)
        replace_file(
            self.storage.writer(
                files.location, True, [joined(location, n) for n in (INDEX, MANIFEST)]
            ),
            name,
            [page],
        )
        return Written(target or joined(location, REPORT), len(pages), warnings)

    def _write_inside(self, location: str, render: Render, *, force: bool) -> None:
        files = self.storage.reader(location)
        if not force and not is_report(files, REPORT):
            refuse_if_there(files, REPORT)
        page = self.page(location, render)
        replace_file(
            self.storage.writer(location, False, [joined(location, INDEX)]), REPORT, [page]
        )


def _way(start: str, end: str) -> str:
    """The relative path between two folders' addresses, or `""` across drives or kinds of store."""
    here, there = (address.rstrip("/").split("/") for address in (start, end))
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(here, there, strict=False))))
    return "/".join([".", *[".."] * (len(here) - shared), *there[shared:], ""]) if shared else ""
