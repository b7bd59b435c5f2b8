"""The `FileWriter` port, on disk: files are staged beside their place, and renamed into it."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from ...application.ports import Step
from ...domain.base.errors import OutputError
from .permissions import widest_mode
from .staging import signals_deferred, write_text

_LOCK = ".chunkfit.lock"
_STAGING = ".chunkfit.staging"


class DiskWriter:
    """Writes one folder of output.

    With `flush`, each step reaches the disk before the next, in case of a power cut.
    """

    def __init__(self, location: str, flush: bool, made_from: Sequence[str] = ()) -> None:
        self._folder = Path(location)
        self._made_from = made_from
        self._staging = self._folder / _STAGING
        self._flush = flush
        self._has_only_removed = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold the folder's lock."""
        from filelock import FileLock

        folder = self._folder
        is_new = not os.path.lexists(folder)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / _LOCK):
                try:
                    shutil.rmtree(self._staging, ignore_errors=True)
                    self._staging.mkdir()
                    yield
                finally:
                    shutil.rmtree(self._staging, ignore_errors=True)
                    # Safe while it is held: filelock starts over on a file that was unlinked.
                    with suppress(OSError):
                        (folder / _LOCK).unlink()
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise OutputError(
                f"cannot write to {folder}: {cause}. Choose another folder."
            ) from None
        finally:
            with suppress(OSError):  # Each stays unless it is empty.
                if self._has_only_removed:
                    os.removedirs(folder)
                elif is_new:
                    folder.rmdir()

    def stage(self, name: str, pieces: Iterable[str]) -> None:
        """Write a file aside. What would stop the commit fails now, while old output is whole."""
        path = self._folder / name
        parent = path.parent
        if "/" in name and (parent.is_symlink() or parent.is_file()):
            raise OutputError(f"{parent} is not a plain folder. Move it, or choose another folder.")
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "a pipe or a device"
            raise OutputError(f"{path} is {kind}. Move it, or choose another place.")
        write_text(self._staging / name, pieces, self._mode)
        self._sync(self._staging / name, os.O_RDWR)

    def commit(self, steps: Sequence[Step]) -> None:
        """Take `steps` in order."""
        self._has_only_removed = bool(steps and not steps[-1].publish)
        with signals_deferred():
            for step in steps:
                self._take(step)

    def is_idle(self) -> bool:
        """Whether there is neither a lock nor anything staged."""
        return not any(os.path.lexists(self._folder / name) for name in (_LOCK, _STAGING))

    def exposes(self, name: str) -> bool:
        """Whether a file lets anyone read it who cannot read what it is made from."""
        with suppress(OSError):
            return bool((self._folder / name).stat().st_mode & 0o044 & ~self._mode)
        return False

    @cached_property
    def _mode(self) -> int:
        return widest_mode(self._made_from, self._folder)

    def _take(self, step: Step) -> None:
        folder = self._folder
        filled = {(folder / name).parent for name in step.publish}
        emptied = {(folder / name).parent for name in step.remove}
        for parent in filled - {folder}:
            parent.mkdir(exist_ok=True)
        for name in step.remove:
            if not (folder / name).is_dir():
                (folder / name).unlink(missing_ok=True)
        for name in step.publish:
            (self._staging / name).replace(folder / name)
        for parent in emptied - filled - {folder}:
            with suppress(OSError):  # It stays unless it is empty.
                parent.rmdir()
        for parent in {*filled, folder}:
            with suppress(OSError):  # Windows and some network disks cannot flush a folder.
                self._sync(parent, os.O_RDONLY)

    def _sync(self, path: Path, mode: int) -> None:
        if self._flush:
            descriptor = os.open(path, mode)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
