"""The `FileReader` port, on disk. It never follows a link out of its folder."""

import os
import stat
from pathlib import Path

from ...application.output.names import joined, missing
from ...domain.base.errors import OutputError


class DiskReader:
    """Reads one folder of output. Another run may remove any file in it at any moment."""

    def __init__(self, location: str) -> None:
        self.location = location
        self._folder = Path(location)

    def read(self, name: str) -> bytes:
        """The bytes of one file."""
        path = self._folder / name
        try:
            if os.path.lexists(path) and not self._holds(name):
                raise OutputError(f"{name} leads out of the folder, so it was not read.")
            if not path.is_file():
                raise missing(name)
            return path.read_bytes()
        except OSError as error:
            raise OutputError(f"{name} cannot be read: {error.strerror}.") from None

    def head(self, name: str, size: int) -> bytes | None:
        """The first bytes of a plain file."""
        path = self._folder / name
        try:
            if not (stat.S_ISREG(path.lstat().st_mode) and self._holds(name)):
                return b""
            with path.open("rb") as stream:
                return stream.read(size)
        except PermissionError:
            return b""
        except (OSError, ValueError):
            return None

    def names_in(self, folder: str) -> set[str]:
        """The names of what a subfolder holds."""
        try:
            names = {f"{folder}/{path.name}" for path in (self._folder / folder).iterdir()}
        except OSError:
            return set()
        return names if self._holds(folder) else set()

    def inside(self, name: str) -> str:
        """The location of a subfolder."""
        if not self._holds(name):
            raise OutputError(f"{name} is a link out of the folder. Remove it.")
        return joined(self.location, name)

    def name_of(self, location: str) -> str | None:
        """The name of the file at `location`, if it lies in this folder once links are followed."""
        try:
            folder, path = Path(os.path.realpath(self._folder)), Path(os.path.realpath(location))
            return path.relative_to(folder).as_posix()
        except ValueError:  # It lies elsewhere, or has a NUL in its name.
            return None

    def _holds(self, name: str) -> bool:
        return self.name_of(str(self._folder / name)) is not None
