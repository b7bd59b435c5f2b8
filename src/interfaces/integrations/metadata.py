"""What a chunk adds to the metadata of the text that it came from."""

import json
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from ...domain.model.chunk import Chunk
from ...domain.model.structure import PATH_SEPARATOR

START, END, HEADING_PATH, PAGE_NUMBERS = ADDED_KEYS = (
    "start_index",
    "end_index",
    "heading_path",
    "page_numbers",
)

# Loaders add these. In an id, they would give every chunk of a file a new one after any edit.
_CHANGE_WITH_EACH_SAVE = {
    *("file_size", "creation_date", "last_modified_date", "last_accessed_date"),
    *("creationdate", "moddate", "last_modified", "total_pages"),
}
_PATH_KEYS = ("path", "source", "file_path", "file_name")


def source_path(given: Mapping[str, Any]) -> str | None:
    """The file that a loader says its text came from."""
    return next((str(given[key]) for key in _PATH_KEYS if given.get(key)), None)


def id_scope(given: Mapping[str, Any], document_id: str | None) -> str:
    """Return what tells a text from others with like passages: its path, id and metadata."""
    path = source_path(given) or ""
    rest = {
        str(key): value
        for key, value in given.items()
        if key not in _CHANGE_WITH_EACH_SAVE and not (key in _PATH_KEYS and str(value) == path)
    }
    if not (rest or document_id):
        return path
    return json.dumps([path, document_id, sorted(rest.items())], default=str)


def chunk_metadata(
    chunk: Chunk, given: Mapping[str, Any], *, has_offsets: bool, flat: bool, first_page: int
) -> dict[str, Any]:
    """A copy of `given` with the chunk's place. With `flat`, the lists added are strings."""
    metadata = deepcopy(dict(given))
    if has_offsets:
        metadata |= {START: chunk.start, END: chunk.end}
    path = chunk.heading_path
    if path or HEADING_PATH not in metadata:
        metadata[HEADING_PATH] = PATH_SEPARATOR.join(path) if flat else path
    pages = _loaded_page(given, first_page) or chunk.page_numbers
    metadata.setdefault(PAGE_NUMBERS, ",".join(map(str, pages)) if flat else pages)
    return metadata


def loaded_metadata(chunk: Chunk, source: str, *, flat: bool) -> dict[str, Any]:
    """All that is known of a chunk that a loader made. Stores refuse `None`, so none is given."""
    metadata = chunk_metadata(chunk, {"source": source}, has_offsets=True, flat=flat, first_page=0)
    further = {
        "path": chunk.path,
        "title": chunk.title,
        "content_type": chunk.content_type,
        "start_ms": chunk.start_ms,
        "end_ms": chunk.end_ms,
        "speakers": (", ".join(chunk.speakers) if flat else chunk.speakers) or None,
        "warnings": ("\n".join(chunk.warnings) if flat else list(chunk.warnings)) or None,
    }
    return metadata | {key: value for key, value in further.items() if value is not None}


def _loaded_page(given: Mapping[str, Any], first_page: int) -> list[int]:
    """Return in a list the page, from 1, that a loader's metadata names, if it names one."""
    for key, first in {"page_number": 1, "page": first_page, "page_label": 1}.items():
        if (page := str(given.get(key))).isdecimal():
            return [int(page) - first + 1]
    return []
