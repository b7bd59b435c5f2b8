"""The `markdown` layout: a file per chunk, under a header of one line."""

import re
from collections.abc import Mapping, Sequence

from ....domain.base.text.wrapping import wrapped
from ....domain.base.wording import numbered
from ....domain.cutting.transcripts.material import SegmentRun
from ....domain.cutting.transcripts.turns import merge_turns
from ....domain.model.chunk import Chunk
from ....domain.model.clock import format_clock
from ....domain.model.structure import PATH_SEPARATOR
from ....domain.model.transcript import time_range
from ..names import chunk_id
from .layout import ChunkContent, Layout, Style

_HEADER = re.compile(
    r"<!-- part (?P<part>\d+)(?: \| (?P<place>[\d:-]+|(?:page|line)s? [\d-]+))?"
    r"(?: \| (?P<titles>[^\n]*))? \| (?:next: (?P<next>\S+)|last) -->\n\n"
)


def times_shown(start_ms: int, end_ms: int) -> str:
    """A time range as a header shows it."""
    return f"{format_clock(start_ms)}-{format_clock(end_ms)}"


def titles_shown(heading_path: Sequence[str]) -> str:
    """A heading path as a header shows it. A heading must not be able to end the header."""
    return re.sub(r"(--!?)>", r"\1&gt;", " ".join(PATH_SEPARATOR.join(heading_path).split()))


def _links(chunk_index: int, is_last: bool) -> Mapping[str, object]:
    return {"part": chunk_index + 1, "next": None if is_last else f"{chunk_id(chunk_index + 1)}.md"}


def _file(chunk_index: int, is_last: bool, place: list[str], body: str) -> str:
    links = _links(chunk_index, is_last)
    fields = [f"part {links['part']}", *place, "last" if is_last else f"next: {links['next']}"]
    return f"<!-- {' | '.join(fields)} -->\n\n{body}\n"


def _speech(style: Style, run: SegmentRun) -> str:
    times = time_range(run.segments)
    body = merge_turns(run.segments, style.line_length)
    return _file(run.chunk_index, run.is_last, [times_shown(*times)] if times else [], body)


def _envelope(style: Style, chunk: Chunk, is_last: bool) -> str:
    cites_pages = chunk.page_numbers and not style.cites_lines
    place = [
        numbered("page", chunk.page_numbers) if cites_pages else numbered("line", chunk.line_range)
    ]
    if chunk.heading_path:
        place.append(titles_shown(chunk.heading_path))
    body = wrapped(chunk.context + chunk.text, style.line_length)
    return _file(chunk.chunk_index, is_last, place, body)


def _parse(stored: str) -> ChunkContent:
    header = _HEADER.match(stored)
    if header is None or not stored.endswith("\n"):
        raise ValueError("no header")
    stated = {**header.groupdict(), "part": int(header["part"])}
    return ChunkContent(stored, stored[header.end() : -1], stated)


def _opens(head: str, chunk_index: int) -> bool:
    header = _HEADER.match(head)
    return header is not None and header["part"] == str(chunk_index + 1)


LAYOUT = Layout(
    name="markdown",
    suffix=".md",
    speech=_speech,
    envelope=_envelope,
    parse=_parse,
    links=_links,
    opens=_opens,
)
