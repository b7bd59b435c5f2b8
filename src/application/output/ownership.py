"""Which files in a folder chunkfit wrote. It deletes and overwrites no others."""

import re
from contextlib import suppress

from ...domain.base.errors import OutputError
from ..ports import FileReader
from .index import GENERATOR_PREFIX
from .layouts import LAYOUTS
from .names import CHUNK_FILE, CHUNK_FOLDER, CHUNK_LINES, EXTRACTED_TEXT, INDEX, REPORT, joined

CLAIM = ".chunkfit.source"
"""While no index lists `source.md`, this mark says that it is ours."""

HEAD_BYTES = 4096
_LINE_BYTES = 1 << 20
_SIGNED_JSON = re.compile(rf'"generator"\s*:\s*"{GENERATOR_PREFIX}'.encode())
_SIGNED_PAGE = re.compile(rf'"generator" content="{GENERATOR_PREFIX}'.encode())
_OUR_LINE = re.compile(rb', "chunk_index": \d+, "chunk_hash": "[0-9a-f]{64}", "heading_path": \[')
# Read by pattern, so that an index that is damaged, or of a later format, still says what it owns.
_LISTED = re.compile(rf'"file"\s*:\s*"({CHUNK_FILE.pattern})"'.encode())
_LISTS_LINES = re.compile(rb'"layout"\s*:\s*"jsonl"')
_LISTS_EXTRACTED_TEXT = b'"extracted_sha256"'


def is_signed(files: FileReader, name: str) -> bool:
    """Whether an index or a manifest, or else a report, names chunkfit as its generator."""
    signature = _SIGNED_JSON if name.endswith(".json") else _SIGNED_PAGE
    return signature.search(files.head(name, HEAD_BYTES) or b"") is not None


def is_report(files: FileReader, name: str) -> bool:
    """Whether a file of any name is a report of ours."""
    return _SIGNED_PAGE.search(files.head(name, HEAD_BYTES) or b"") is not None


def owned_files(files: FileReader) -> set[str]:
    """The output that is in a folder: what its index lists, and what a killed run left."""
    names = _listed(files) if is_signed(files, INDEX) else set()
    names.update([name for name in chunk_files(files) - names if _signs_itself(files, name)])
    if is_report(files, REPORT):
        names.add(REPORT)
    if files.head(CLAIM, 1) is not None:
        names.update((CLAIM, EXTRACTED_TEXT))
    return names


def chunk_files(files: FileReader) -> set[str]:
    """The files that a reader of the folder would take for chunks."""
    names = set(filter(CHUNK_FILE.fullmatch, files.names_in(CHUNK_FOLDER)))
    # Other tools write a chunks.jsonl too.
    if _OUR_LINE.search(files.head(CHUNK_LINES, _LINE_BYTES) or b""):
        names.add(CHUNK_LINES)
    return names


def refuse_if_there(files: FileReader, name: str) -> None:
    """Refuse to write under a name that is not ours, if something has it."""
    if files.head(name, 1) is not None:
        raise OutputError(
            f"{joined(files.location, name)} was not written by chunkfit. "
            "Choose another folder, or use --force."
        )


def _listed(files: FileReader) -> set[str]:
    with suppress(OutputError):  # Another run may have just removed it.
        index = files.read(INDEX)
        names = {INDEX, *(found[1].decode() for found in _LISTED.finditer(index))}
        if _LISTS_LINES.search(index):
            names.add(CHUNK_LINES)
        if _LISTS_EXTRACTED_TEXT in index:
            names.add(EXTRACTED_TEXT)
        return names
    return set()


def _signs_itself(files: FileReader, name: str) -> bool:
    """Whether a chunk file opens exactly as our chunk of that number does."""
    named = CHUNK_FILE.fullmatch(name)
    if named is None:
        return name == CHUNK_LINES
    head = (files.head(name, HEAD_BYTES) or b"").decode(errors="replace")
    return any(
        name == layout.file_of(number := int(named["number"]) - 1) and layout.opens(head, number)
        for layout in LAYOUTS.values()
    )
