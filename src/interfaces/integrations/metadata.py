"""What a chunk adds to the metadata of the text that it came from."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from ...domain.chunk import Chunk
from ...domain.documents.material import PATH_SEPARATOR

START, END, HEADING_PATH, PAGE_NUMBERS = ADDED_KEYS = (
    "start_index",
    "end_index",
    "heading_path",
    "page_numbers",
)

# Where loaders that give a text per page say which one it is, and what they call the first.
_FIRST_PAGES = {"page_number": 1, "page": 0, "page_label": 1}


def chunk_metadata(
    chunk: Chunk, given: Mapping[str, Any], *, has_offsets: bool, flat: bool
) -> dict[str, Any]:
    """A copy of `given` with the chunk's place. With `flat`, the lists added are strings."""
    metadata = deepcopy(dict(given))
    if has_offsets:
        metadata |= {START: chunk.start, END: chunk.end}
    path = chunk.heading_path
    if path or HEADING_PATH not in metadata:
        metadata[HEADING_PATH] = PATH_SEPARATOR.join(path) if flat else path
    pages = _loaded_page(given) or chunk.page_numbers
    metadata.setdefault(PAGE_NUMBERS, ",".join(map(str, pages)) if flat else pages)
    return metadata


def _loaded_page(given: Mapping[str, Any]) -> list[int]:
    for key, first in _FIRST_PAGES.items():
        if (page := str(given.get(key))).isdecimal():
            return [int(page) - first + 1]
    return []
