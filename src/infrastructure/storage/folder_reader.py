"""Reads a folder of output, and never follows a link out of it."""

import re
from pathlib import Path

from ...application.output.names import CHUNK_FILE, CHUNK_FOLDER, CHUNK_LINES, INDEX
from ...domain.errors import OutputError

_OUR_FIELDS = re.compile(rb', "chunk_index": \d+, "chunk_hash": "[0-9a-f]{64}", "heading_path": \[')
_HEAD_BYTES = 4096
_LINE_BYTES = 1 << 20


class FolderReader:
    """The `FileReader` port, on disk."""

    def read(self, folder: Path, name: str) -> bytes:
        """The bytes of one file."""
        try:
            if not is_inside(folder, name):
                raise OutputError(f"{name} leads out of the folder, so it was not read.")
            if not (folder / name).is_file():
                advice = " Name a folder that chunkfit chunk wrote." if name == INDEX else ""
                raise OutputError(f"{name} is missing.{advice}")
            return (folder / name).read_bytes()
        except OSError as error:
            raise OutputError(f"{name} cannot be read: {error.strerror}.") from None

    def chunk_files(self, folder: Path) -> set[str]:
        """The names of the chunk files that are there."""
        names: set[str] = set()
        if (folder / CHUNK_FOLDER).is_dir() and is_inside(folder, CHUNK_FOLDER):
            listed = (f"{CHUNK_FOLDER}/{path.name}" for path in (folder / CHUNK_FOLDER).iterdir())
            names.update(filter(CHUNK_FILE.fullmatch, listed))
        # Other tools write a chunks.jsonl too.
        if _OUR_FIELDS.search(head_of(folder / CHUNK_LINES, _LINE_BYTES)):
            names.add(CHUNK_LINES)
        return names


def is_inside(folder: Path, name: str) -> bool:
    """Whether `name` stays within `folder` once links are followed."""
    try:
        return (folder / name).resolve().is_relative_to(folder.resolve())
    except (RuntimeError, ValueError):  # A loop of links, or a NUL in the name.
        return False


def head_of(path: Path, size: int = _HEAD_BYTES) -> bytes:
    """The first bytes of a plain file; none of anything else."""
    try:
        if path.is_symlink() or not path.is_file():
            return b""
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError:
        return b""
