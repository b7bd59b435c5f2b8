"""Which files in a folder chunkfit wrote. It deletes and overwrites no others."""

import os
import re
from pathlib import Path

from ...application.output.names import CHUNK_LINES, EXTRACTED_TEXT, INDEX, REPORT
from ...domain.errors import OutputError
from ...domain.index import GENERATOR_PREFIX
from .folder_reader import FolderReader, head_of

_SIGNATURE = re.compile(rf'"generator"(?:\s*:\s*| content=)"{GENERATOR_PREFIX}'.encode())
_LISTS_LINES = re.compile(rb'"layout"\s*:\s*"jsonl"')
_LISTS_EXTRACTED_TEXT = b'"extracted_sha256"'


def is_signed(path: Path) -> bool:
    """Whether an index, manifest or report names chunkfit as its generator."""
    return _SIGNATURE.search(head_of(path)) is not None


def owned_files(folder: Path) -> set[str]:
    """The output that is in `folder`, whole or in part."""
    names = FolderReader().chunk_files(folder)
    if is_signed(folder / REPORT):
        names.add(REPORT)
    if is_signed(folder / INDEX):
        index = (folder / INDEX).read_bytes()
        names.add(INDEX)
        if _LISTS_LINES.search(index):
            names.add(CHUNK_LINES)
        if _LISTS_EXTRACTED_TEXT in index:
            names.add(EXTRACTED_TEXT)
    return names


def refuse_if_foreign(path: Path, *, force: bool) -> None:
    """Refuse to write where there is a file that does not name chunkfit as its generator."""
    if not force and os.path.lexists(path) and not is_signed(path):
        raise OutputError(
            f"{path} was not written by chunkfit. Choose another folder, or use --force."
        )


def is_output_of(folder: Path, path: Path) -> bool:
    """Whether `path` is a file that a write to `folder` would replace."""
    real_folder, real_path = Path(os.path.realpath(folder)), path.resolve()
    if not real_path.is_relative_to(real_folder):
        return False
    return real_path.relative_to(real_folder).as_posix() in owned_files(folder)
