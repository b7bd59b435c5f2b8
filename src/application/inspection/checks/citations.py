"""Checks that times, speakers, pages, headings and totals are true."""

from collections.abc import Iterator, Mapping, Sequence

from ....domain.base.wording import numbered
from ....domain.cutting.transcripts.turns import merge_turns, parse_turns
from ....domain.model.budget import LINE_LENGTH
from ....domain.model.document import Document
from ....domain.model.structure import Structure
from ....domain.model.transcript import Segment
from ...output.citations import WordCounter, total_fields
from ...output.index import ChunkEntry, ChunkIndex
from ...output.layouts.markdown_files import times_shown, titles_shown
from ...output.names import INDEX
from ...output.stored import Problem
from ...output.views import turns_in
from .completeness import ReadBack

_NOT_IN_EVERY_RELEASE = ("page_starts",)


def disagreements(entry: ChunkEntry, stated: Mapping[str, object]) -> Iterator[str]:
    """Yield a message for each thing that a chunk has `stated` and its `entry` contradicts."""
    times = entry.timestamp_range
    due: dict[str, object] = {"start": entry.start, "end": entry.end}
    places = [times and times_shown(times.start_ms, times.end_ms)]
    if entry.segment_range:
        due = {
            "segment_range": list(entry.segment_range),
            "start_ms": times and times.start_ms,
            "end_ms": times and times.end_ms,
            "speakers": list(entry.speaker_counts or ()),
        }
    else:
        due |= {"page_numbers": entry.page_numbers, "heading_path": entry.heading_path}
        numbers = {"page": entry.page_numbers, "line": entry.line_range}
        places = [numbered(unit, found) for unit, found in numbers.items() if found]
    wrong = [name for name, value in due.items() if stated.get(name, value) != value]
    if "place" in stated and stated["place"] not in places:
        wrong.append("header")
    # An envelope shows only as many of the innermost headings as fit.
    if not titles_shown(entry.heading_path or ()).endswith(str(stated.get("titles") or "")):
        wrong.append("heading_path")
    return (f"its {name} differs from the index" for name in wrong)


def check_fields(name: str, record: object, due: Mapping[str, object]) -> Iterator[Problem]:
    """Yield a problem for each field of `record`, an index or an entry, that is not as `due`."""
    for field, value in due.items():
        stored = getattr(record, field)
        if stored != value and not (stored is None and field in _NOT_IN_EVERY_RELEASE):
            yield Problem(INDEX, f"the {field} of {name} does not match the source")


def check_attribution(
    index: ChunkIndex, chunk: ReadBack, due: Sequence[Segment]
) -> Iterator[Problem]:
    """Yield a problem unless `chunk` gives the times and speakers of the `due` segments."""
    entry, content = chunk.entry, chunk.content
    if content is None:
        return
    if content.segments is not None:
        is_true = list(map(_attribution, content.segments)) == list(map(_attribution, due))
    else:
        written = merge_turns(due, index.ceilings.get(LINE_LENGTH.name))
        is_true = turns_in(entry, content) == parse_turns(written, entry.speaker_counts or ())
    if not is_true:
        yield Problem(chunk.location, "its times or speakers do not match the source")


def check_places(
    index: ChunkIndex, chunks: Sequence[ReadBack], source: Document
) -> Iterator[Problem]:
    """Yield a problem for each page, heading, line or word count that `source` contradicts."""
    text, structure, words = source.text, Structure(source), WordCounter()
    taken, counted_to, line = 0, 0, 1
    for location, entry, content in chunks:
        start, end = entry.start or 0, entry.end or 0
        if not counted_to <= start < end <= len(text):
            return  # The check of ranges names it.
        body = structure.body_after(structure.next_start(taken))
        due = {
            "page_numbers": structure.page_numbers(start, end),
            "heading_path": structure.path_of(body, end, "min_tokens" in index.options),
            "word_count": words.add(text[start:end], start),
        }
        yield from check_fields(entry.chunk_id, entry, due)
        line += text.count("\n", counted_to, start)
        lines = [line, line + text.count("\n", start, end)]
        stated = entry.line_range or (content and content.stated.get("line_range"))
        if stated and stated not in (lines, tuple(lines)):
            yield Problem(location, "its line_range does not match the source")
        taken, counted_to = end, start
    yield from check_fields("the whole", index, {"word_count": words.total, **total_fields(source)})


def _attribution(segment: Segment) -> tuple[object, ...]:
    return segment.start_ms, segment.end_ms, segment.speaker
