"""Rolling captions, in which each cue shows the last lines of the one before it again."""

from collections.abc import Collection
from itertools import islice, pairwise

from .model import Cue
from .payload import voiced_lines

_MAX_HOLD_MS = 50  # YouTube freezes the screen between two lines with a cue of 10 ms.
_MAX_PAUSE_MS = 500
_MAX_PAUSE_BEFORE_SCROLL_MS = 5_000  # Old lines above a new one are surer proof than a repeat.
_MAX_LINES_ON_SCREEN = 4
_MIN_ROLLING_SHARE = 0.25
_CUES_TO_JUDGE = 5000


def is_rolling(cues: Collection[Cue]) -> bool:
    """Whether lines are carried over so often that it cannot be people repeating themselves."""
    holds = scrolls = 0
    judged = min(len(cues), _CUES_TO_JUDGE)
    for previous, cue in pairwise(islice(cues, judged)):
        is_hold = _is_hold(previous, cue)
        carried = carried_lines(previous, cue) if is_hold or "\n" in cue.payload else 0
        if carried and is_hold:
            holds += 1
        elif carried and carried < len(voiced_lines(cue.payload)):
            scrolls += 1
    return (holds > 0 or scrolls > 1) and holds + scrolls >= _MIN_ROLLING_SHARE * judged


def carried_lines(previous: Cue, cue: Cue) -> int:
    """How many of the first lines of `cue` were already on screen."""
    if previous.end_ms is None or cue.start_ms is None:
        return 0
    pause_ms = cue.start_ms - previous.end_ms
    if pause_ms > _MAX_PAUSE_BEFORE_SCROLL_MS:
        return 0
    shown = voiced_lines(previous.payload, previous.speaker)[-_MAX_LINES_ON_SCREEN:]
    lines = voiced_lines(cue.payload, cue.speaker)
    overlaps = [size for size in range(len(shown), 0, -1) if shown[-size:] == lines[:size]]
    if not overlaps:
        return 0
    follows_at_once = pause_ms <= _MAX_PAUSE_MS
    if follows_at_once and _is_hold(previous, cue):
        return overlaps[0]
    # A cue that lasts brings a new line if it can, even one that reads like the last.
    leaving_a_line = [size for size in overlaps if size < len(lines)]
    if leaving_a_line:
        return leaving_a_line[0]
    return overlaps[0] if follows_at_once and len(shown) > 1 else 0


def _is_hold(previous: Cue, cue: Cue) -> bool:
    return _is_instant(cue) and not _is_instant(previous)


def _is_instant(cue: Cue) -> bool:
    if cue.start_ms is None or cue.end_ms is None:
        return False
    return cue.end_ms - cue.start_ms <= _MAX_HOLD_MS
