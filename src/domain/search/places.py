"""Which part of a source is wanted: by time, speaker, pages, section or lines."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from attrs import frozen

from ..base.errors import ArgumentError, require_text
from ..base.text.folding import folded, names_matching
from ..base.wording import numbered
from ..model.clock import format_clock, parse_clock
from ..model.structure import PATH_SEPARATOR
from .model import Said, SourceText, Span, Summary

_RANGE = re.compile(r"\s*(?P<first>\d{1,12})\s*(?:(?P<dash>[-–])\s*(?P<last>\d{1,12})?\s*)?")
_CITED = re.compile(
    r"(?i)(?:.*? )??(?:(?P<start>[\d:]+:\d\d)(?:\s*[-–]\s*(?P<end>[\d:]+))?"
    r"|(?:page|slide)s? +(?P<pages>\d[\d\s–-]*)"
    r"|turns? +(?P<lines>\d[\d\s–-]*)|lines? +(?P<file_lines>\d[\d\s–-]*))"
)
_PLACE_AT_END = re.compile(r" ((?:page|turn|line)s? \d+(?:-\d+)?|[\d:]+:\d\d-[\d:]+)$")
_OPEN_END = 10**12
_LINES_OF_MARKUP = 3
_SEE_OUTLINE = "outline lists them."


@frozen(kw_only=True)
class Place:
    """A filter on the parts of a source. A part must meet every field that is set."""

    start_ms: int | None = None
    end_ms: int | None = None
    speaker: str | None = None
    pages: Span | None = None
    section: str | None = None
    lines: Span | None = None
    """In a transcript, these are turns."""
    file_lines: Span | None = None
    """The file's own lines, as grep counts them, also in a transcript."""

    @property
    def has_times(self) -> bool:
        """Whether a time range is given."""
        return self.start_ms is not None or self.end_ms is not None


def parse_place(
    start: str | int | None = None,
    end: str | int | None = None,
    speaker: str | None = None,
    pages: str | int | None = None,
    section: str | None = None,
    lines: str | int | None = None,
    place: str | None = None,
) -> Place:
    """Parse a caller's arguments into a `Place`. A time is `1:02:03`, or milliseconds.

    `place` is a citation's, such as `pages 3-4`.
    """
    cited = _parse_citation(place)
    given = {"start": start, "end": end, "pages": pages, "lines": lines}
    if twice := [name for name in cited if given.get(name) is not None]:
        raise ArgumentError(f"give either the place or {twice[0]}, not both.")
    start, end, pages, lines = (cited.get(name, value) for name, value in given.items())
    start_ms, end_ms = _parse_time(start), _parse_time(end)
    if start_ms is not None and end_ms is not None and end_ms < start_ms:
        raise ArgumentError("the range ends before it starts. Swap the two times.")
    return Place(
        start_ms=start_ms,
        end_ms=end_ms,
        speaker=None if speaker is None else require_text(speaker),
        pages=_parse_range(pages, "pages"),
        section=None if section is None else require_text(section),
        lines=_parse_range(lines, "lines"),
        file_lines=_parse_range(cited.get("file_lines"), "lines"),
    )


def split_citation(citation: str) -> tuple[str, str | None]:
    """Return the file and the place in `manual.pdf pages 3-4`."""
    found = _PLACE_AT_END.search(citation := citation.strip("[]"))
    return (citation[: found.start()], found[1]) if found else (citation, None)


def objection(place: Place, summary: Summary) -> str | None:
    """Return why the source has no such place, worded to follow its name, or `None`."""
    length = summary.duration_ms
    if place.has_times and length is None:
        return "has no times. Ask for pages, a section or lines."
    if length is not None and (place.start_ms or 0) > length:
        return f"runs from 00:00:00 to {format_clock(length)}, so it has nothing that late."
    if place.speaker is not None and not names_matching(place.speaker, summary.speakers):
        return (
            f"has no speaker of that name: {_SEE_OUTLINE}"
            if summary.speakers
            else "has no speakers."
        )
    if place.pages and not summary.pages:
        return "has no pages. Ask for a section, lines or times."
    if place.pages and place.pages[0] > summary.pages:
        return f"has {numbered('page', (1, summary.pages))} only."
    if place.lines and length is not None:
        return "is a transcript with times, so ask for those, or give the place 'lines A-B'."
    return None


def spans_at(place: Place, source: SourceText, name: str) -> list[Span]:
    """The stretches of text at `place`, in order. `ArgumentError` if the source has none such."""
    if cause := objection(place, source.summary):
        raise ArgumentError(f"{name} {cause}")
    # Start with all that lies between the omitted spans.
    edges = [0, *(edge for span in source.omitted for edge in span), len(source.text)]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    if place.has_times or place.speaker is not None:
        spans = _intersection(spans, _speech(place, source))
    if place.pages:
        starts, (first, last) = [*source.page_starts, len(source.text)], place.pages
        spans = _intersection(spans, [(starts[first - 1], starts[min(last, len(starts) - 1)])])
    if place.section is not None:
        spans = _intersection(spans, _sections(place.section, source, name))
    if place.lines:
        spans = _intersection(spans, [_lines(place.lines, source.text, name)])
    if place.file_lines:
        spans = _intersection(spans, _file_lines(place.file_lines, source, name))
    return [span for span in spans if not source.text[span[0] : span[1]].isspace()]


def units_within(source: SourceText, spans: Sequence[Span]) -> dict[int, Span]:
    """The units that lie in `spans`, by index, clipped to them."""
    if spans == [(0, len(source.text))]:
        return dict(enumerate(source.units))
    return dict(_overlaps(source.units, spans))


def _parse_citation(place: str | None) -> dict[str, str]:
    if place is None:
        return {}
    if not (found := _CITED.fullmatch(require_text(place).strip("[] "))):
        raise ArgumentError(
            "write a place as a citation has it: pages 3-4, lines 10-80, turns 5-6 or 1:00-2:00."
        )
    return {name: value for name, value in found.groupdict().items() if value}


def _parse_time(given: str | int | None) -> int | None:
    if given is None or isinstance(given, str):
        return None if given is None else parse_clock(given)
    if isinstance(given, bool) or not isinstance(given, int) or given < 0:
        raise ArgumentError(f'a time is "1:02:03", or milliseconds from 0, not {given!r}.')
    return given


def _parse_range(given: str | int | None, what: str) -> Span | None:
    if given is None:
        return None
    if found := _RANGE.fullmatch(str(given)):
        first = last = int(found["first"])
        if found["dash"]:
            last = int(found["last"] or _OPEN_END)
        if 1 <= first <= last:
            return first, last
    raise ArgumentError(f"write {what} as 3 or 3-7, counting from 1, not {given!r}.")


def _speech(place: Place, source: SourceText) -> list[Span]:
    """The segments that are spoken during the range, by the speaker."""
    names = names_matching(place.speaker or "", source.summary.speakers)
    low = place.start_ms or 0
    high = _OPEN_END if place.end_ms is None else max(place.end_ms, low + 1)

    def is_wanted(said: Said) -> bool:
        start = said.start_ms or 0
        is_during = start < high and max(said.end_ms or 0, start + 1) > low
        return is_during and (place.speaker is None or said.speaker in names)

    return _segments(source, is_wanted)


def _file_lines(lines: Span, source: SourceText, name: str) -> list[Span]:
    """Return the spans on those `lines` of the file. A segment's lines reach to the next's."""
    starts = sorted({said.line for said in source.said if said.line})
    if not starts:
        return [_lines(lines, source.text, name)]
    # The lines of the last segment are not known, but each has a word at least.
    last = max(range(len(source.said)), key=lambda index: source.said[index].line or 0)
    last_words = source.text[slice(*source.span_of(last))].split()
    if lines[0] > starts[-1] + _LINES_OF_MARKUP + len(last_words):
        raise ArgumentError(f"{name} has nothing that late: its last turn is on line {starts[-1]}.")
    first = starts[max(bisect_right(starts, lines[0]) - 1, 0)]
    return _segments(source, lambda said: first <= (said.line or 0) <= max(lines[1], first))


def _segments(source: SourceText, is_wanted: Callable[[Said], bool]) -> list[Span]:
    """Return the spans of the wanted segments, with neighbours joined into one."""
    spans: list[Span] = []
    for index, said in enumerate(source.said):
        if is_wanted(said):
            start, end = source.span_of(index)
            if spans and spans[-1][1] + 1 == start:
                start, _ = spans.pop()
            spans.append((start, end))
    return spans


def _sections(title: str, source: SourceText, name: str) -> list[Span]:
    """Return the spans of the sections with that title or path, or else with it in theirs."""
    titles = [section.title for section in source.sections]
    *outer, inner = [title] if folded(title) in map(folded, titles) else title.split(PATH_SEPARATOR)
    wanted = names_matching(inner.lstrip("# "), titles) | names_matching(inner, titles)
    spans: list[Span] = []
    for section in source.sections:
        if section.title in wanted and not (spans and section.start < spans[-1][1]):
            around = [above.title for above in source.lineage(section.parent)]
            if all(names_matching(part, around) for part in outer):
                spans.append((section.start, section.end))
    if not spans:
        cause = f"no section of that title: {_SEE_OUTLINE}" if titles else "no sections."
        raise ArgumentError(f"{name} has {cause}")
    return spans


def _lines(lines: Span, text: str, name: str) -> Span:
    total = text.removesuffix("\n").count("\n") + 1
    if lines[0] > total:
        raise ArgumentError(f"{name} has {numbered('line', (1, total))} only.")

    def start_of(line: int) -> int:
        if line <= 1:
            return 0
        breaks = islice(re.finditer("\n", text), line - 2, None)
        return next((found.end() for found in breaks), len(text))

    return start_of(lines[0]), start_of(min(lines[1], total) + 1)


def _intersection(spans: Iterable[Span], others: Sequence[Span]) -> list[Span]:
    return [span for _, span in _overlaps(spans, others)]


def _overlaps(spans: Iterable[Span], others: Sequence[Span]) -> Iterator[tuple[int, Span]]:
    """What each of `spans` shares with each of `others`, with its index. Both are in order."""
    first = 0
    for index, (start, end) in enumerate(spans):
        while first < len(others) and others[first][1] <= start:
            first += 1
        other = first
        while other < len(others) and others[other][0] < end:
            if (low := max(start, others[other][0])) < (high := min(end, others[other][1])):
                yield index, (low, high)
            other += 1
