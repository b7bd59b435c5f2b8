"""Segments merged into turns, which cost little more than the speech itself."""

import re
from collections.abc import Sequence

from ....domain.transcripts.clock import format_clock
from ....domain.transcripts.model import Segment

STAMP = re.compile(r"^\[\d{2,}:\d\d:\d\d\] ", re.MULTILINE)
_STAMP_EVERY_MS = 60_000
# What only we may put at the start of a line: a stamp or a header.
_LIKE_OUR_OWN = re.compile(r"\[\d+:|<!--|#")


def merge_turns(segments: Sequence[Segment]) -> str:
    """A line per turn, `Name: text`. A stamp opens the first, and a new line about each minute."""
    lines: list[list[str]] = []
    speaker = None
    stamp_due_ms = 0
    for segment in segments:
        speech = " ".join(segment.text.split())
        start_ms = segment.start_ms
        is_new_turn = not lines or segment.speaker != speaker
        speaker = segment.speaker
        stamp = ""
        # Without a name, only a stamp shows that the turn before is over.
        if start_ms is not None and (start_ms >= stamp_due_ms or (is_new_turn and not speaker)):
            stamp = f"[{format_clock(start_ms)}] "
            stamp_due_ms = start_ms + _STAMP_EVERY_MS
        if stamp or is_new_turn:
            opening = f"{' '.join(speaker.split())}: {speech}" if speaker else speech
            escape = "\\" if _LIKE_OUR_OWN.match(opening) else ""
            lines.append([stamp + escape + opening])
        else:
            lines[-1].append(speech)
    return "\n".join(" ".join(line) for line in lines)
