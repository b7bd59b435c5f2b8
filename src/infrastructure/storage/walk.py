"""Finds the inputs of a batch, and gives each a folder of its own."""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...application.output.names import INDEX, MANIFEST, REPORT
from ...application.use_cases.batch import Job
from .inputs import citable
from .ownership import is_signed, owned_files


class Found(NamedTuple):
    """What a walk found."""

    jobs: list[Job]
    unsupported: int
    """How many files were skipped for their type."""


def find_jobs(inputs: Sequence[Path], output: Path | None, suffixes: Collection[str]) -> Found:
    """A job per file that is named, or that lies in a named folder and has one of `suffixes`."""
    # Links stay as they are, so that a file is listed under the name by which it was reached.
    paths = [Path(os.path.abspath(path)) for path in inputs]  # noqa: PTH100
    root = os.path.commonpath([path if path.is_dir() else path.parent for path in paths])
    walk = _Walk(output, suffixes)
    files = {str(file) for path in paths for file in (walk(path) if path.is_dir() else [path])}
    sources = {file: citable(Path(file).relative_to(root).as_posix()) for file in files}
    taken = {MANIFEST, INDEX}
    jobs = []
    for file, source in sorted(sources.items()):
        jobs.append(Job(file, source, _free_name(source, taken)))
    return Found(jobs, walk.unsupported)


def _free_name(source: str, taken: set[str]) -> str:
    """Names that differ only in case are one folder on some filesystems."""
    name = source
    while name.casefold() in taken:
        name += "~"
    taken.add(name.casefold())
    return name


class _Walk:
    def __init__(self, output: Path | None, suffixes: Collection[str]) -> None:
        self._output = output and output.resolve()
        self._suffixes = suffixes
        self._visited: set[Path] = set()
        self._ours: set[Path] = set()
        self.unsupported = 0

    def __call__(self, top: Path) -> Iterator[Path]:
        pending = [top]
        linked: list[Path] = []
        # Linked folders come last, so that a folder is reached by its real name if it has one here.
        while folders := pending or linked:
            folder = folders.pop()
            real = folder.resolve()
            if real in self._visited or (real == self._output and folder != top):
                continue
            self._visited.add(real)
            try:
                entries = self._entries(folder)
            except OSError:
                yield folder  # It fails as an input, so the manifest names it.
                continue
            for path in entries:
                if os.path.isdir(path):  # noqa: PTH112 (it never raises)
                    (linked if path.is_symlink() else pending).append(path)
                elif path.suffix.lower() in self._suffixes and not _is_special(path):
                    yield path
                else:
                    self.unsupported += 1

    def _entries(self, folder: Path) -> list[Path]:
        """What is in `folder`, less hidden files and chunkfit's own output."""
        if is_signed(folder / INDEX):
            self._ours.update(folder / name for name in owned_files(folder))
        self._ours.update(p for p in (folder / MANIFEST, folder / REPORT) if is_signed(p))
        visible = {path for path in folder.iterdir() if not path.name.startswith(".")}
        entries = sorted(visible - self._ours, reverse=True)
        self._ours -= visible
        return entries


def _is_special(path: Path) -> bool:
    """A pipe or a device would never end. A broken link is reported as an input that failed."""
    return os.path.exists(path) and not path.is_file()  # noqa: PTH110
