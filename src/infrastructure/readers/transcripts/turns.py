"""Turn-style text: meeting notes, chats, podcasts, and whatever else people type or export."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ....domain.errors import InputError
from ....domain.transcripts.model import Transcript
from .bylines import without_bylines
from .closing_stamps import with_closing_stamps
from .draft import MAX_TITLE_CHARS, NO_SPEECH, Draft
from .footer import Doubt, split_footer
from .layout import Kind, rows
from .line_numbers import without_line_numbers
from .lines import ends_sentence
from .lone_labels import settle_lone_labels
from .markdown import Unmark, from_converted_docx
from .openers import Shape
from .stamps import Timeline
from .turn_pattern import TurnPattern
from .turn_scanner import Turn, TurnScanner
from .turn_style import find_style

_MAX_TITLE_SENTENCE_CHARS = 100
_IMPOSSIBLE_WORDS_PER_SECOND = 12
_TURNS_TO_JUDGE_PACE = 10
_BULLETS = ("- ", "* ", "+ ", "• ", "> ")


class Scan(NamedTuple):
    """A text read as turns, whether or not it is a conversation."""

    turns: Sequence[Turn]
    shape: Shape | None
    """`None` if no turn has a name, or the user's pattern found them."""
    timeline: Timeline
    dropped: Counter[str]
    doubts: Sequence[Doubt]
    closing_stamps: str | None
    """What the times after the speech were taken for."""


def scan_turns(text: str, unmark: Unmark, *, lenient: bool = False) -> Scan:
    """The turns of `text`, opened in the way that explains the most of it."""
    text, numbers = without_line_numbers(text)
    style = find_style(rows(text, unmark), lenient=lenient)
    cast = style.casts[style.shape] if style.shape else ()
    scan = _scan(TurnScanner(rows(text, unmark), style.opener, cast), style.shape)
    scan.dropped["line_numbers"] = numbers
    return scan


def scan_by_pattern(text: str, unmark: Unmark, pattern: TurnPattern) -> Scan:
    """The turns that `pattern` opens in the lines as typed or, failing that, as shown."""
    for plain in (unmark,) if unmark is from_converted_docx else (str, unmark):
        scan = _scan(TurnScanner(rows(text, plain), pattern.opener, ()), None)
        if any(turn.opener and turn.pieces for turn in scan.turns):
            return scan
    raise InputError(
        "has no turn that --turn-pattern opens. It must match from the start of a line, "
        "and stop before the speech."
    )


def read_turns(scan: Scan, draft: Draft) -> Transcript:
    """The transcript in `scan`. Its order is the file's, whatever the times say."""
    for kind, count in scan.dropped.items():
        draft.drop(kind, count)
    spoken = [turn for turn in scan.turns if turn.opener]
    if not spoken:
        draft.notice(
            "found no turns, so each line is a segment. Say what opens one with --turn-pattern"
        )
        for turn in scan.turns:
            for offset, piece in enumerate(turn.pieces):
                draft.add(piece, line=turn.row.number + offset)
        return draft.finish("plain")
    turns = settle_lone_labels(scan.turns, scan.shape, draft)
    for doubt in scan.doubts:
        draft.notice(*doubt)
    if scan.closing_stamps:
        draft.inferred["stamps"] = scan.closing_stamps
    if scan.shape:
        draft.inferred["opener"] = str(scan.shape)
    if scan.timeline.origin_ms is not None:
        draft.inferred["times"] = "by the clock, counted from the first"
    # Some notes set all speech as a list, and then the bullets are layout.
    is_listed = 2 * sum(turn.first_indent > 0 for turn in spoken) > len(spoken)
    for turn in turns[0 if draft.title else _take_title(turns, draft) :]:
        pieces = map(_without_bullet, turn.pieces) if is_listed and turn.opener else turn.pieces
        _add(draft, turn, " ".join(pieces), scan)
    return draft.finish("plain")


def _scan(scanner: TurnScanner, shape: Shape | None) -> Scan:
    doubts = split_footer(scanner)
    turns, closing = with_closing_stamps(without_bylines(scanner.turns, scanner.dropped))
    stamps = [turn.start for turn in turns if turn.start]
    timeline = Timeline.of(stamps, by_the_wall=_counts_minutes(turns, stamps, shape))
    return Scan(turns, shape, timeline, scanner.dropped, doubts, closing)


def _counts_minutes(turns: Sequence[Turn], stamps: Sequence[str], shape: Shape | None) -> bool:
    """Whether 10:30 is half past ten: in IRC, or where nobody could talk that fast."""
    if not stamps or any(stamp.count(":") != 1 or len(stamp) > len("10:30") for stamp in stamps):
        return False
    first, last = (Timeline().ms(stamp) or 0 for stamp in (stamps[0], stamps[-1]))
    if not 60_000 <= first < 24 * 60_000:
        return False
    if shape and shape.name == "<{}>":
        return True
    words = sum(piece.count(" ") + 1 for turn in turns[:-1] if turn.start for piece in turn.pieces)
    too_fast = words * 1000 > _IMPOSSIBLE_WORDS_PER_SECOND * (last - first) >= 0
    return too_fast and len(stamps) >= _TURNS_TO_JUDGE_PACE


def _take_title(turns: Sequence[Turn], draft: Draft) -> int:
    """Make a title of the short lines at the top, and say how many entries they were."""
    lines: list[str] = []
    taken = 0
    for turn in turns:
        row = turn.row
        is_body = row.level > 1 or row.indent or row.kind in (Kind.TABLE, Kind.CODE)
        if turn.opener or turn.is_byline or is_body or (taken and row.level):
            break
        is_prose = ends_sentence(turn.pieces[-1]) and (
            sum(map(len, turn.pieces)) > _MAX_TITLE_SENTENCE_CHARS
        )
        if is_prose or len("\n".join(lines + turn.pieces)) > MAX_TITLE_CHARS:
            break
        lines += turn.pieces
        taken += 1
    draft.title = "\n".join(lines) or None
    return taken


def _add(draft: Draft, turn: Turn, text: str, scan: Scan) -> None:
    line = turn.row.number
    if turn.opener is None and turn.row.kind is Kind.HEADING:
        draft.add_heading(text, line)
    elif text:
        start_ms, end_ms = scan.timeline.ms(turn.start), scan.timeline.ms(turn.end)
        if turn.start and start_ms is None:
            draft.notice("left out a time that cannot be read", line)
        speaker = None if _is_announcement(turn, scan) else turn.speaker
        draft.add(text, start_ms, end_ms, speaker, line)
    elif turn.opener and turn.opener.shape.is_bare_name:  # One of a list of those present.
        draft.add(turn.row.text, line=line)
    elif turn.opener and turn.opener.name:
        draft.notice(NO_SPEECH, line)


def _is_announcement(turn: Turn, scan: Scan) -> bool:
    """A chat names the sender of every message, so a line with no name is the app's own."""
    opener, shape = turn.opener, scan.shape
    is_chat = shape and shape.time == "before" and scan.timeline.origin_ms is not None
    return bool(is_chat and opener and opener.name is None and opener.speech)


def _without_bullet(piece: str) -> str:
    return piece[2:].lstrip() if piece.startswith(_BULLETS) else piece
