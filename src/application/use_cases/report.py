"""Use case: write a page about a folder of output."""

from collections.abc import Callable

from attrs import frozen

from ...domain.errors import ArgumentError
from ..output.archive import Archive
from ..output.names import REPORT, joined
from ..output.ownership import is_report, refuse_if_there
from ..output.writing import replace_file
from ..ports import Readers, Storage

Render = Callable[[Archive, Readers], str]


@frozen
class Report:
    """It replaces only a report of ours, and does so at a stroke."""

    readers: Readers
    storage: Storage

    def page(self, location: str, render: Render) -> str:
        """The page on the output at `location`."""
        return render(Archive(location, self.storage), self.readers)

    def __call__(self, location: str, target: str | None, render: Render, *, force: bool) -> str:
        """Write the page to `target`, or else into the folder. Returns where it is."""
        page = self.page(location, render)
        folder, name = location, REPORT
        if target is not None:
            folder, _, name = self.storage.input(target).address.rpartition("/")
        files = self.storage.reader(folder or "/")
        if not force and not is_report(files, name):
            if target is None:
                refuse_if_there(files, name)
            elif (entry := self.storage.input(target).entry()) and entry.size:
                raise ArgumentError(
                    f"{target} exists and is no report of chunkfit's. Name another, or use --force."
                )
        replace_file(self.storage.writer(files.location, True), name, [page])
        return target or joined(location, REPORT)
