"""A text cut into turns by one format, whether or not it is a conversation."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....model.notice import Notice
from ...content.ledger import Ledger
from ..evidence import share
from ..times.dates import DATE
from ..times.stamps import SpeechTimeline, date_in, stamp_ms
from .bylines import rejoin_bylines, without_bylines
from .closing_stamps import with_closing_stamps
from .footer import split_footer
from .label_counts import ParsedRow
from .openings import OpeningStyle, TurnOpening
from .review import Symptoms, count_fields, find_symptoms
from .rosters import without_rosters
from .scanner import Scanner, Turn, note

_IMPOSSIBLE_WORDS_PER_SECOND = 12
_TURNS_TO_JUDGE_PACE = 10
# Zoom's saved captions, `[Ann] 21:10:10`, go by the clock. Its recording starts at zero.
_ZOOM_CAPTIONS = OpeningStyle("[{}]", "after", alone=True)
_DAY_MARK = re.compile(rf"\W*+(?:[^\W\d]++ ){{0,3}}?(?=.*\d{{4}})({DATE})(?:,? [^\W\d]++)?\W*")


class ScannedTurns(NamedTuple):
    """Turns, and what is known of them."""

    turns: Sequence[Turn]
    style: OpeningStyle | None
    """`None` if no turn has a name, or the user's pattern found them."""
    timeline: SpeechTimeline
    ledger: Ledger
    doubts: Sequence[Notice]
    """About the footer."""
    symptoms: Symptoms
    fields: int
    """How many lines inside turns look like fields."""
    closing_stamps: str | None
    """What the times after the speech were taken for."""


def scan(
    found: Sequence[ParsedRow],
    opening_of: Callable[[ParsedRow], TurnOpening | None],
    style: OpeningStyle | None,
    speakers: Collection[str],
    ledger: Ledger,
) -> ScannedTurns:
    """The turns that `opening_of` finds."""
    scanner = Scanner(found, opening_of, speakers, ledger)
    spoken = without_rosters(rejoin_bylines(scanner.turns))
    doubts = split_footer(spoken)
    turns, closing = with_closing_stamps(without_bylines(spoken, ledger), ledger)
    is_chat = bool(style and style.time == "before" and not style.alone)
    if is_chat:
        turns = _with_days(turns)
    stamps = [turn.start for turn in turns if turn.start]
    timeline = SpeechTimeline.of(stamps, counts_minutes=_counts_minutes(turns, stamps, style))
    if style == _ZOOM_CAPTIONS and timeline.origin_ms == 0:
        timeline = timeline._replace(origin_ms=timeline.ms(stamps[0]))
    if is_chat and style:
        _disown_events(turns, style, timeline)
    symptoms = find_symptoms(turns, scanner.unopened, style, speakers)
    fields = count_fields(scanner.unopened)
    return ScannedTurns(turns, style, timeline, ledger, doubts, symptoms, fields, closing)


def _with_days(turns: Sequence[Turn]) -> Sequence[Turn]:
    """Some chats give the date on a row of its own, above that day's first message."""
    first = next((at for at, turn in enumerate(turns) if turn.start), 0)
    above = turns[first - 1].said[-1:] if first else []
    stamp = turns[first].start or "" if turns else ""
    if not (above and _DAY_MARK.fullmatch(above[0].text)) or date_in(stamp):
        return turns
    if stamp.count(":") > 1 and (stamp_ms(stamp) or 10**9) < 3_600_000:  # A recording's time.
        return turns
    dated: list[Turn] = []
    day = ""
    for turn in turns:
        dated.append(turn)
        turn.start = turn.start and f"{day} {turn.start}"
        may_end_in_mark = len(turn.said) > (1 if turn.opening else 0)
        if may_end_in_mark and (mark := _DAY_MARK.fullmatch(turn.said[-1].text)):
            day = mark[1]
            dated += [note(turn.said.pop())] if turn.opening else []
    return dated


def _disown_events(turns: Sequence[Turn], style: OpeningStyle, timeline: SpeechTimeline) -> None:
    """Where every message names its sender, one that names nobody is the program's own."""
    names = [turn.opening.name for turn in turns if turn.opening]
    repeats = share(a == b for a, b in pairwise(names) if a and b)
    names_all = style.name == "<{}>" or timeline.counts_from_first or repeats > 0.2
    for turn in turns:
        opening = turn.opening
        if opening and opening.name is None and opening.speech:
            is_event = (
                names_all or opening.speech[0] in "*<=" or opening.speech[:3] in ("-!-", "-->")
            )
            turn.speaker = None if is_event else turn.speaker


def _counts_minutes(
    turns: Sequence[Turn], stamps: Sequence[str], style: OpeningStyle | None
) -> bool:
    """Whether 10:30 is half past ten: in IRC, or where nobody could talk that fast."""
    if not stamps or any(stamp.count(":") != 1 or len(stamp) > len("10:30") for stamp in stamps):
        return False
    first, last = (stamp_ms(stamp) or 0 for stamp in (stamps[0], stamps[-1]))
    if not 60_000 <= first < 24 * 60_000:
        return False
    if style and style.name == "<{}>":
        return True
    words = sum(turn.text.count(" ") + 1 for turn in turns[:-1] if turn.start)
    too_fast = words * 1000 > _IMPOSSIBLE_WORDS_PER_SECOND * (last - first) >= 0
    return too_fast and len(stamps) >= _TURNS_TO_JUDGE_PACE
