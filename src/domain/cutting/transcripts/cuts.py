"""The ranks of the places at which a transcript may be cut."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from ...base.text import boundaries
from ...model.cut_kind import CutKind
from ...model.transcript import Segment
from ..packing.attempt import Cut

_GOOD_CUT_FILL = 0.95
_LEAST_FILL = 0.9
_SENTENCE_FILL = 0.5
_LONG_PAUSE_MS = 2_000


class TranscriptCuts:
    """Finds where a transcript may be cut. `starts` has each segment's position, then the end."""

    def __init__(self, segments: Sequence[Segment], starts: Sequence[int]) -> None:
        self._segments = segments
        self._starts = starts
        good = [(gap, _GOOD_CUT_FILL) for gap in (_speaker_changes, _long_pause, _sentence_ends)]
        if any(segment.heading for segment in segments):
            good.insert(0, (_opens_section, _LEAST_FILL))
        self.between = [
            Cut(partial(self._last_gap, gap), fill, trusts_estimate=True)
            for gap, fill in (*good, (_ends_no_heading, _LEAST_FILL))
        ]
        """The cuts between segments, best first."""
        self.between.append(Cut(partial(self._last_gap, lambda _before, _after: True)))

    def within(self, index: int, offset: int) -> list[Cut]:
        """The cuts in a segment that is too large for any chunk, from `offset` on."""
        ranked: list[tuple[boundaries.TextFinder, float]] = [
            (boundaries.last_sentence, _SENTENCE_FILL),
            (boundaries.last_word, _LEAST_FILL),
            (boundaries.last_nearby_word, 0.0),
            (partial(boundaries.last_visible_grapheme, anchor=offset), 0.0),
            (boundaries.last_character, 0.0),
        ]
        return [Cut(partial(self._inside, index, find), fill) for find, fill in ranked]

    def kind_at(self, end: int) -> CutKind | None:
        """Return the best kind of cut that `end` is, or `None` at the end of the transcript."""
        index = bisect_right(self._starts, end) - 1
        if index == len(self._segments):
            return None
        after = self._segments[index]
        if offset := end - self._starts[index]:
            if boundaries.ends_sentence(after.text, offset):
                return CutKind.SENTENCE
            return CutKind.WORD if after.text[offset:][:1].isspace() else CutKind.INSIDE_WORD
        before = self._segments[index - 1]
        if after.heading:
            return CutKind.HEADING
        if before.speaker != after.speaker:
            return CutKind.SPEAKER
        return CutKind.SENTENCE if _sentence_ends(before, after) else CutKind.SEGMENT

    def _last_gap(
        self, is_good: Callable[[Segment, Segment], bool], low: int, high: int
    ) -> int | None:
        segments, starts = self._segments, self._starts
        for index in range(bisect_right(starts, high) - 1, bisect_right(starts, low) - 1, -1):
            if is_good(segments[index - 1], segments[index]):
                return starts[index]
        return None

    def _inside(self, index: int, find: boundaries.TextFinder, low: int, high: int) -> int | None:
        """A cut that `find` gives in a segment's own text, and that leaves some of it over."""
        text, origin = self._segments[index].text, self._starts[index]
        last_visible = (boundaries.trim_end(text, 0, len(text)) or 0) - 1
        end = find(text, low - origin, min(high - origin, last_visible))
        return None if end is None else origin + end


def _speaker_changes(before: Segment, after: Segment) -> bool:
    return before.speaker != after.speaker and not before.heading


def _ends_no_heading(before: Segment, _after: Segment) -> bool:
    return not before.heading


def _opens_section(before: Segment, after: Segment) -> bool:
    return after.heading and not before.heading


def _long_pause(before: Segment, after: Segment) -> bool:
    if before.end_ms is None or after.start_ms is None:
        return False
    return after.start_ms - before.end_ms >= _LONG_PAUSE_MS


def _sentence_ends(before: Segment, _after: Segment) -> bool:
    return boundaries.ends_sentence(before.text, len(before.text))
