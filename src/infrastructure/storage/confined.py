"""Storage that reads only under some folders, and writes nothing."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from ...application.ports import Entry, Input, Storage
from ...domain.base.errors import ArgumentError, InputError, OutputError
from ...domain.reading.credentials import SEARCHED_BYTES, holds_credentials
from . import STORAGE, URL
from .disk_input import DiskInput
from .disk_reader import DiskReader


def confined_to(folders: Sequence[str]) -> Storage:
    """Return storage that reads only under `folders`.

    A relative location is taken from the first folder under which it exists.
    """
    if missing := [folder for folder in folders if not Path(folder).is_dir()]:
        raise ArgumentError(f"{missing[0]} is not a folder. Name the folders that may be read.")
    roots = tuple(Path(folder).resolve() for folder in folders)
    return STORAGE._replace(input=partial(_input, roots), reader=DiskReader, writer=_no_writer)


def _input(roots: tuple[Path, ...], location: str) -> Input:
    allows = partial(_is_under, roots)
    # Citations across several roots start at a folder above them.
    above = (
        [parent for root in roots[1:] for parent in root.parents] if ".." not in location else []
    )
    places = [os.path.abspath(base / location) for base in (*roots, *above)]  # noqa: PTH100
    place = next((p for p in places if allows(p) and os.path.lexists(p)), places[0])
    if URL.match(location) or not allows(place):
        raise InputError(
            f"{location} leads outside the folders that this server reads. Give a path inside "
            "them, or start the server with that folder as a ROOT.",
            "missing",
        )
    if os.path.exists(place) and not (Path(place).is_file() or Path(place).is_dir()):  # noqa: PTH110
        raise InputError(f"{location} is a pipe or a device. Name a plain file.", "unsupported")
    return _InputWithoutSecrets(place)


class _InputWithoutSecrets(DiskInput):
    def entry(self) -> Entry | None:
        """Refuse credentials. A file that a caller names is listed before it is read or cached."""
        names = {self._path.name, self._path.resolve().name}
        head = self.head(SEARCHED_BYTES)
        if head is not None and any(holds_credentials(name, head) for name in names):
            raise InputError(
                f"{self._path.name} holds a private key or credentials, which this server does "
                "not read.",
                "unsupported",
            )
        return super().entry()


def _is_under(roots: tuple[Path, ...], place: str) -> bool:
    return "\0" not in place and any(map(Path(os.path.realpath(place)).is_relative_to, roots))


def _no_writer(location: str, flush: bool, made_from: Sequence[str] = ()) -> NoReturn:
    raise OutputError("this server writes nothing.")
