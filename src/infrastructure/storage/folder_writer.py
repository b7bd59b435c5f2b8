"""Writes output so that a crash never leaves an index that lies."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...application.output.names import CHUNK_FOLDER, EXTRACTED_TEXT, INDEX
from ...application.ports import OutputFile
from ...domain.errors import InputError, OutputError
from .ownership import owned_files, refuse_if_foreign

_LOCK = ".chunkfit.lock"
_STAGING = ".chunkfit.staging"
# While no index lists source.md, this mark says that it is ours.
_CLAIM = ".chunkfit.source"


class FolderWriter:
    """The `FileWriter` port, on disk."""

    def replace(self, folder: Path, files: Iterable[OutputFile], *, force: bool) -> None:
        """Stage everything, remove the old index, move the chunks in, and put the index in last."""
        with _staging_in(folder) as staging:
            old = owned_files(folder)
            if (folder / _CLAIM).exists():
                old.add(EXTRACTED_TEXT)
            _check_place(folder, INDEX, old, force)
            new = []
            for name, pieces in files:
                _write_text(staging / name, pieces)
                new.append(name)
            for name in new:
                _check_place(folder, name, old, force)
            _commit(folder, staging, new, old)

    def is_settled(self, folder: Path) -> bool:
        """Whether no write to `folder` is under way or was cut short."""
        return not any(os.path.lexists(folder / name) for name in (_LOCK, _STAGING, _CLAIM))


def clock_of(folder: Path) -> int:
    """The time that a file written to `folder` would get now. It fails if such a write would."""
    with _staging_in(folder) as staging:
        return staging.stat().st_mtime_ns


def write_file(path: Path, pieces: Iterable[str]) -> None:
    """Replace one file in a single step."""
    with _staging_in(path.parent) as staging:
        _write_text(staging / path.name, pieces)
        (staging / path.name).replace(path)


def _write_text(path: Path, pieces: Iterable[str]) -> None:
    """Write UTF-8 with the line ends as they are."""
    path.parent.mkdir(exist_ok=True)
    try:
        with path.open("w", encoding="utf-8", newline="") as stream:
            stream.writelines(pieces)
    except UnicodeEncodeError:
        raise InputError("holds half of a surrogate pair, which UTF-8 cannot store.") from None


@contextmanager
def _staging_in(folder: Path) -> Iterator[Path]:
    """An empty folder inside `folder`, which no other run writes to meanwhile."""
    from filelock import FileLock

    staging = folder / _STAGING
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK):
            try:
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)
                # Safe while it is held: filelock starts over on a file that was unlinked.
                with suppress(OSError):
                    (folder / _LOCK).unlink()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise OutputError(f"cannot write to {folder}: {cause}. Choose another folder.") from None
    finally:
        if is_new:
            with suppress(OSError):  # It stays unless a failure left it empty.
                folder.rmdir()


def _check_place(folder: Path, name: str, old: set[str], force: bool) -> None:
    """Find what would stop the move while the old output is still whole."""
    path = folder / name
    parent = path.parent
    if parent != folder and (parent.is_symlink() or parent.is_file()):
        raise OutputError(f"{parent} is not a plain folder. Move it, or choose another folder.")
    if path.is_dir():
        raise OutputError(f"{path} is a folder. Move it, or choose another folder.")
    if name not in old:
        refuse_if_foreign(path, force=force)


def _commit(folder: Path, staging: Path, new: list[str], old: set[str]) -> None:
    if EXTRACTED_TEXT in (*new, *old):
        (folder / _CLAIM).touch()
    if (staging / CHUNK_FOLDER).exists():
        (folder / CHUNK_FOLDER).mkdir(exist_ok=True)
    (folder / INDEX).unlink(missing_ok=True)
    stale = old.difference(new)
    for name in stale:
        if not (folder / name).is_dir():
            (folder / name).unlink(missing_ok=True)
    for name in new:
        (staging / name).replace(folder / name)
    (folder / _CLAIM).unlink(missing_ok=True)
    if any(name.startswith(f"{CHUNK_FOLDER}/") for name in stale):
        with suppress(OSError):  # It stays unless it is empty.
            (folder / CHUNK_FOLDER).rmdir()
