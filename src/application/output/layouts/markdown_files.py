"""The `markdown` layout: a file per chunk, under a header of one line."""

import re
from collections.abc import Mapping

from ....domain.chunk import Chunk
from ....domain.documents.material import PATH_SEPARATOR
from ....domain.transcripts.clock import format_clock
from ....domain.transcripts.material import Passage
from ....domain.transcripts.model import time_range
from ..names import chunk_id
from .layout import ChunkContent, Layout
from .turns import merge_turns

_FILE = re.compile(r"<!-- part (\d+) (?:[^\n]* )?\| (?:next: (\S+)|last) -->\n\n(.*)\n", re.DOTALL)


def _links(chunk_index: int, is_last: bool) -> Mapping[str, object]:
    return {"part": chunk_index + 1, "next": None if is_last else f"{chunk_id(chunk_index + 1)}.md"}


def _file(chunk_index: int, is_last: bool, place: list[str], body: str) -> str:
    links = _links(chunk_index, is_last)
    fields = [f"part {links['part']}", *place, "last" if is_last else f"next: {links['next']}"]
    return f"<!-- {' | '.join(fields)} -->\n\n{body}\n"


def _passage(passage: Passage, *, raw_text: bool) -> str:
    times = time_range(passage.segments)
    place = ["-".join(map(format_clock, times))] if times else []
    return _file(passage.chunk_index, passage.is_last, place, merge_turns(passage.segments))


def _envelope(chunk: Chunk, is_last: bool) -> str:
    first, last = chunk.page_numbers[0], chunk.page_numbers[-1]
    place = [f"page {first}" if first == last else f"pages {first}-{last}"]
    if chunk.heading_path:
        # A heading must not be able to end the header.
        path = " ".join(PATH_SEPARATOR.join(chunk.heading_path).split())
        place.append(re.sub(r"(--!?)>", r"\1&gt;", path))
    return _file(chunk.chunk_index, is_last, place, chunk.context + chunk.text)


def _parse(stored: str) -> ChunkContent:
    found = _FILE.fullmatch(stored)
    if found is None:
        raise ValueError("no header")
    return ChunkContent(stored, found[3], {"part": int(found[1]), "next": found[2]})


LAYOUT = Layout(
    name="markdown", suffix=".md", passage=_passage, envelope=_envelope, parse=_parse, links=_links
)
