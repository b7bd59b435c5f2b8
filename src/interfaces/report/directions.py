"""Finds where a chunk's text changes between left-to-right and right-to-left."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from unicodedata import bidirectional

from ...application.output.views import ChunkView
from ...domain.cutting.transcripts.turns import tidied

_LINE_END = re.compile(r"\n")
_SENTENCE_END = re.compile(r"\n|[.!?…؟۔][\"'”»)]* ")


def direction_changes(view: ChunkView) -> Iterator[list[int]]:
    """Yield the offsets at which each row's direction changes, starting from left to right.

    A cue or a line runs the way that most of its letters do. Sentences stand in for the cues of a
    layout that does not keep them apart.
    """
    cue_lengths = (len(tidied(segment.text)) + 1 for segment in view.content.segments or ())
    has_merged_cues = view.entry.segment_range and view.content.segments is None
    ends = _SENTENCE_END if has_merged_cues else _LINE_END
    for row in view.rows:
        text, starts = row.repeated + row.new, [0]
        while starts[-1] <= len(text):
            starts.append(starts[-1] + next(cue_lengths, len(text) + 1))
        if not _has_right_to_left(text):
            yield []
        else:
            yield list(
                _changes(text, sorted({*starts, *(end.end() for end in ends.finditer(text))}))
            )


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(bidirectional(c) in ("R", "AL") for c in set(text))


def _changes(text: str, starts: Iterable[int]) -> Iterator[int]:
    """Yield the starts that change direction. A piece without letters joins its neighbour."""
    is_right_to_left = has_letters = False
    for start, end in pairwise(starts):
        classes = Counter(map(bidirectional, text[start:end]))
        if majority := classes["R"] + classes["AL"] - classes["L"]:
            if (majority > 0) != is_right_to_left:
                yield start if has_letters else 0
            is_right_to_left, has_letters = majority > 0, True
