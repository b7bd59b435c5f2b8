"""Times that close a turn or a paragraph, such as f4's `#00:01:02-3#`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import evolve

from ...content.ledger import Ledger
from ..times.stamps import STAMP, SpeechTimeline, stamp_ms
from .rows import TextRow
from .scanner import Turn

_CLOSING = re.compile(rf"[#\[(<{{](?P<time>{STAMP})(?:-(?P<tenths>\d))?[#\])>}}]$")
_CLOSERS = tuple("#])>}")
_AS_START = "after the speech, as its start"
_AS_END = "after the speech, as its end"
_MAX_STAMP_CHARS = 50
_MAX_BACKWARD_SHARE = 0.1


def with_closing_stamps(turns: Sequence[Turn], ledger: Ledger) -> tuple[Sequence[Turn], str | None]:
    """The turns with these times out of their speech, and what the times were taken for.

    Most turns must have one, and they must run forward, which the lengths of tracks do not.
    """
    spoken = [turn for turn in turns if turn.opening and turn.said]
    if _has_stamps_below(turns, spoken):
        return _moved_up(turns)
    stamps = [stamp for turn in spoken if (stamp := _split(turn.said[-1].text)[1])]
    if len(stamps) < 2 or 2 * len(stamps) < len(spoken):
        return turns, None
    timeline = SpeechTimeline.of(stamps)
    times = [timeline.ms(stamp) or 0 for stamp in stamps]
    if sum(b < a for a, b in pairwise(times)) > _MAX_BACKWARD_SHARE * len(times):
        return turns, None
    are_starts = _are_starts(stamps)
    if are_starts and any(turn.start for turn in spoken):
        return turns, None
    timed: list[Turn] = []
    reached = None
    for turn in turns:
        if not (turn.opening and turn.said):
            timed.append(turn)
            continue
        start = turn.start
        for said, stamp in _stretches(turn.said, ledger):
            times_of = (stamp, None) if are_starts else (start or reached, stamp)
            timed.append(evolve(turn, said=said, start=times_of[0], end=times_of[1]))
            start, reached = None, stamp
    return timed, _AS_START if are_starts else _AS_END


def _are_starts(stamps: Sequence[str]) -> bool:
    """No turn ends at zero, and a chat's date or `PM` says when a message was sent."""
    return not stamp_ms(stamps[0]) or SpeechTimeline.of(stamps).counts_from_first


def _has_stamps_below(turns: Sequence[Turn], spoken: Sequence[Turn]) -> bool:
    """Whether a time follows every turn: the first has none above it, the last has one below."""
    marks = [turn for turn in turns if turn.opening]
    return (
        len(spoken) > 2
        and spoken[0].start is None
        and not marks[-1].said
        and all(turn.start and turn.opening and not turn.opening.start for turn in spoken[1:])
        and marks[-1].start is not None
    )


def _moved_up(turns: Sequence[Turn]) -> tuple[Sequence[Turn], str]:
    marks = [turn for turn in turns if turn.opening]
    are_starts = _are_starts([turn.start for turn in marks if turn.start])
    for turn, below in pairwise(marks):
        turn.start, turn.end = (below.start, below.end) if are_starts else (turn.start, below.start)
    return turns, _AS_START if are_starts else _AS_END


def _stretches(
    said: Sequence[TextRow], ledger: Ledger
) -> Iterator[tuple[list[TextRow], str | None]]:
    run: list[TextRow] = []
    for row in said:
        words, stamp = _split(row.text)
        run += [row._replace(text=words)] if words else []
        if stamp:
            ledger.account_for(row.text.removeprefix(words))
            yield run, stamp
            run = []
    if run:
        yield run, None


def _split(piece: str) -> tuple[str, str | None]:
    at = max(len(piece) - _MAX_STAMP_CHARS, 0)
    found = _CLOSING.search(piece, at) if piece.endswith(_CLOSERS) else None
    if found is None:
        return piece, None
    tenths = f".{found['tenths']}" if found["tenths"] else ""
    return piece[: found.start()].rstrip(), found["time"] + tenths
