"""Stretches of a source as passages, and as the text that cites them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from ..base.wording import numbered
from ..cutting.packing.fitting import size_within
from ..cutting.transcripts.turns import STAMP_EVERY_MS, labelled
from ..model.budget import Limit
from ..model.clock import format_clock
from ..model.structure import PATH_SEPARATOR
from .dates import date_in
from .model import BREAK_IN_TURN, Passage, SourceText, Span

_TITLES_CITED = 2
_TITLES_SHARE = 0.2
_HEADER_SHARE = 0.4
_DEEPEST_INDENT = 32


class Printer:
    """Prints from one source. `location` goes into passages, and `label` into citations."""

    def __init__(self, source: SourceText, location: str, label: str, target: Limit) -> None:
        self.source = source
        self.label = " ".join(label.splitlines())
        self.location = location
        self._target = target
        self._date = date_beside(label, source.summary.date)
        self._if_modest = cache(self._within_share)
        self._counted = (0, 1)

    def passages(self, span: Span) -> list[Passage]:
        """A passage for each turn in `span`, or one for all of a document's."""
        source, (start, end) = self.source, self._trimmed(span)
        if start >= end:
            return []
        if source.said:
            return [self._turn(turn, start, end) for turn in self._turns(start, end)]
        header = source.table_header(start)
        passage = Passage(
            source=self.location,
            text=source.text[start:end],
            start=start,
            end=end,
            line_range=(self._line_at(start), self._line_at(end - 1)),
            page_numbers=source.pages_of(start, end),
            heading_path=source.heading_path(start),
            context=self._if_modest(header, _HEADER_SHARE),
            citation=f"{self.label} {self.place(span)}",
        )
        return [passage]

    def cited(self, span: Span, passages: Sequence[Passage]) -> str:
        """The passages of `span` under one citation, which `read` can be given."""
        path = self.source.heading_path(self._trimmed(span)[0])
        if path and path[-1] in passages[0].text.partition("\n")[0]:
            path.pop()
        titles = " ".join(PATH_SEPARATOR.join(path[-_TITLES_CITED:]).split())
        citation = f"[{self.label} {self.place(span)}]"
        if self._date:
            citation += f" {self._date}"
        if self._if_modest(titles, _TITLES_SHARE):
            citation += f" {titles}"
        return "\n".join([citation, *map(self._printed, passages)])

    def stamped(self, span: Span, passages: Sequence[Passage]) -> str:
        """Print the passages of `span` each after its time, or as `cited` does if there is none.

        This is for a caller who named the file, so a turn's time is citation enough.
        """
        if self.source.summary.duration_ms is None:
            return self.cited(span, passages)
        return "\n".join(f"{format_clock(p.start_ms or 0)} {self._printed(p)}" for p in passages)

    def place(self, span: Span) -> str:
        """Cite `span` as `01:02:03-01:04:00`, `pages 3-4`, `turns 7-9` or `lines 10-12`."""
        source, (start, end) = self.source, self._trimmed(span)
        end = max(end, start + 1)
        if source.summary.duration_ms is not None:
            said = [source.said[index] for index in source.said_between(start, end)]
            first, last = min(s.start_ms or 0 for s in said), max(s.end_ms or 0 for s in said)
            latest = max(s.start_ms or 0 for s in said)
            return f"{format_clock(first)}-{format_clock(max(last, latest + 1) + 999)}"
        if source.page_starts:
            return numbered("page", source.pages_of(start, end))
        lines = self._line_at(start), self._line_at(end - 1)
        return numbered("turn" if source.said else "line", lines)

    def _printed(self, passage: Passage) -> str:
        if self.source.said:
            return labelled(next(iter(passage.speakers), None), passage.text)
        return passage.context + passage.text

    def _within_share(self, text: str, share: float) -> str:
        """`text`, or nothing if it would take more than that share of the budget."""
        limit = Limit(self._target.measure, int((self._target.maximum or 0) * share))
        return text if text and size_within(text, limit) is not None else ""

    def _turns(self, start: int, end: int) -> Iterator[list[int]]:
        """The segments of each turn. A long turn starts afresh about once a minute."""
        said = self.source.said
        for speaker, indexes in groupby(
            self.source.said_between(start, end), lambda n: said[n].speaker
        ):
            turn: list[int] = []
            for index in indexes:
                since = (said[index].start_ms or 0) - (said[turn[0]].start_ms or 0) if turn else 0
                is_note = speaker is None and (self.source.summary.speakers or self.source.sections)
                if turn and (is_note or not 0 <= since < STAMP_EVERY_MS):
                    yield turn
                    turn = []
                turn.append(index)
            yield turn

    def _turn(self, indexes: list[int], start: int, end: int) -> Passage:
        source = self.source
        first = source.said[indexes[0]]
        span = max(start, first.start), min(end, source.span_of(indexes[-1])[1])
        speech = source.text[span[0] : span[1]]
        ends = [source.said[index].end_ms for index in indexes]
        return Passage(
            source=self.location,
            text=speech.replace("\n", " ").replace(BREAK_IN_TURN, "\n"),
            start_ms=first.start_ms,
            end_ms=max((end_ms for end_ms in ends if end_ms is not None), default=None),
            speakers=[first.speaker] if first.speaker else [],
            heading_path=source.heading_path(first.start),
            citation=f"{self.label} {self.place(span)}",
        )

    def _trimmed(self, span: Span) -> Span:
        """Return `span` without whitespace at its edges, but for its first line's indentation."""
        text = self.source.text
        piece = text[span[0] : span[1]]
        start = span[1] - len(piece.lstrip())
        line_start = text.rfind("\n", max(start - _DEEPEST_INDENT, 0), start) + 1
        if line_start and text[line_start:start].isspace():
            start = line_start
        return start, span[0] + len(piece.rstrip())

    def _line_at(self, position: int) -> int:
        """Return the line of `position`, counted from the last one asked, which is mostly near."""
        known, line = self._counted
        text = self.source.text
        line += text.count("\n", known, position) - text.count("\n", position, known)
        self._counted = position, line
        return line


def date_beside(label: str, date: str | None) -> str | None:
    """A file's date, unless its label shows it."""
    return None if date is None or date_in(label)[0] == date else date
