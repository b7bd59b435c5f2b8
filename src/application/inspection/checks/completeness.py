"""Checks that chunks hold all of their source's text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from ....domain.model.budget import LINE_LENGTH
from ....domain.model.document import Document
from ....domain.model.structure import Structure
from ....domain.model.transcript import Segment
from ...output.index import ChunkEntry, ChunkIndex
from ...output.layouts import ChunkContent
from ...output.names import INDEX
from ...output.stored import Problem
from ...output.views import turns_in


class ReadBack(NamedTuple):
    """A chunk as `verify` found it."""

    location: str
    entry: ChunkEntry
    content: ChunkContent | None
    """`None` if it could not be read."""


def due_segments(chunks: Sequence[ReadBack], source: Sequence[Segment]) -> Iterator[list[Segment]]:
    """For each chunk, the segments of the source that its entry claims."""
    entries = [chunk.entry for chunk in chunks]
    ranges = [entry.segment_range or (0, 0) for entry in entries]
    taken = 0
    for number, (first, last) in enumerate(ranges):
        low = max(first - ranges[0][0], 0)
        due = list(source[low : last - ranges[0][0] + 1])
        offset = entries[number].segment_offset
        if due and number + 1 < len(entries):
            due[-1] = evolve(due[-1], text=due[-1].text[: entries[number + 1].segment_offset])
        if due and offset:
            due[0] = evolve(due[0], text=due[0].text[offset:], part=2)
        repeats = 0 if offset else max(taken - low, 0)
        yield [evolve(segment, overlap=True) for segment in due[:repeats]] + due[repeats:]
        taken = low + len(due)


def check_speech(chunk: ReadBack, due: Sequence[Segment]) -> Iterator[Problem]:
    """Yield a problem unless `chunk` holds exactly the speech of the `due` segments, in order."""
    if chunk.content is None:
        return
    text, position = visible("".join(turn.text for turn in turns_in(chunk.entry, chunk.content))), 0
    for segment in due:
        speech = visible(segment.text)
        if not text.startswith(speech, position):
            yield Problem(chunk.location, f"speech of segment {segment.id} is missing")
            return
        position += len(speech)
    if position < len(text):
        yield Problem(chunk.location, "it holds speech that the source does not")


def check_text(
    index: ChunkIndex, chunks: Sequence[ReadBack], source: Document
) -> Iterator[Problem]:
    """Yield a problem for each chunk that differs from `source`, and for text in no chunk."""
    text, structure = source.text, Structure(source)
    compared = visible if LINE_LENGTH.name in index.ceilings else str
    taken = 0
    for location, entry, content in chunks:
        start, end = entry.start or 0, entry.end or 0
        if structure.next_start(taken) < min(start, len(text)):
            yield Problem(location, f"the text before it, from offset {taken}, is in no chunk")
        if content and (
            end > len(text) or not compared(content.text).endswith(compared(text[start:end]))
        ):
            yield Problem(location, "it differs from the source text at its offsets")
        taken = min(max(end, 0), len(text))
    if structure.next_start(taken) < structure.end:
        yield Problem(INDEX, f"the text from offset {taken} is in no chunk")


def visible(text: str) -> str:
    """`text` without whitespace, which layouts may change."""
    return "".join(text.split())
