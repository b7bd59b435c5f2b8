"""Whether text is a conversation, or a document that only has labels or times in it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from .draft import Draft
from .lines import Lines, ends_sentence
from .speakers import is_name
from .turn_openers import named_opener, timed_opener
from .turns import Turn, TurnScanner

_MAX_TITLE_LINES = 40
_FREE_TITLE_CHARS = 500
_MAX_CAPTION_CHARS = 20  # "2 Min. 10 Sek." ends as a sentence does.
_MAX_PROSE_SHARE = 0.15
_MAX_BACKWARD_SHARE = 0.25
_MIN_MEAN_WORDS = 4
# A recording starts near zero. Logs and agendas go by the clock on the wall.
_MAX_FIRST_START_MS = 5 * 60_000
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b")
_OPENING_CHARS = 80
_VALUE = re.compile(
    r"""^(?:[-*+]\ |\d{4}\b|\([cC]\)|©)  # a bullet, a year or a copyright sign
    | [<=>]\s?\d | \w[@=]\S | :: | ://  # a constraint, a setting or an address
    | [a-z]/[a-z]\S*[/.-]\w | \*$       # a path
    | ^\S+[-/.;]\w\S*[\w+;]$            # an identifier alone""",
    re.VERBOSE,
)
_MAIL_HEADER = re.compile(r"(?:Received|Return-Path|MIME-Version|Message-ID): ", re.IGNORECASE)
_VERSE = re.compile(r"\d+:\d\s")
_NUMBERED_SPEAKER = re.compile(r"(?:speaker|spk)[ _]?(?:\d+|[A-Z])", re.IGNORECASE)
_ADDRESSES_SOMEONE = re.compile(
    r"[?!？！]|\b(?:i|me|my|we|you|yes|yeah|hi|thanks)\b", re.IGNORECASE
)
# The initials of "question" and "answer" in other languages than English.
_FAQ_LABELS = (("D", "R"), ("F", "A"), ("P", "R"), ("V", "A"), ("В", "О"))


def looks_like_turns(lines: Lines) -> bool:
    """Whether nearly all of `lines` is turns that are timed or have recurring speakers."""
    top = list(islice(lines(), _MAX_TITLE_LINES))
    if any(_MAIL_HEADER.match(line.text) for line in top[:2]):
        return False
    if not any(named_opener(text) or timed_opener(text, with_speech=True) for *_, text in top):
        return False
    scanner = TurnScanner(lines, Draft())
    turns = [turn for turn in scanner.turns() if turn.pieces]
    if not turns or not _is_mostly_turns(scanner, turns):
        return False
    return scanner.is_export or (
        not _is_mostly(sum(bool(_LOG_LEVEL.search(turn.line.text)) for turn in turns), turns)
        and _reads_like_speech(turns)
        and not _is_faq(turns)
        and (
            _has_numbered_speakers(turns)
            or (
                (_has_recurring_speakers(turns) or _follows_a_recording(turns))
                and not _lists_components(turns)
            )
        )
    )


def _is_mostly_turns(scanner: TurnScanner, turns: Sequence[Turn]) -> bool:
    title = [line.text for line in scanner.title]
    prose = sum(turn.prose_chars for turn in turns) + max(
        sum(len(text) for text in title if len(text) > _MAX_CAPTION_CHARS and ends_sentence(text)),
        sum(map(len, title)) - _FREE_TITLE_CHARS,
    )
    return prose <= _MAX_PROSE_SHARE * sum(turn.chars for turn in turns)


def _reads_like_speech(turns: Sequence[Turn]) -> bool:
    """Values in a list of fields are short and have no full stop."""
    if not _is_mostly(sum(not _opens_with_value(turn) for turn in turns), turns):
        return False
    if _is_mostly(sum(ends_sentence(turn.pieces[-1]) for turn in turns), turns):
        return True
    words = sum(piece.count(" ") + 1 for turn in turns for piece in turn.pieces)
    handles = sum(1 for turn in turns if turn.speaker and not is_name(turn.speaker))
    return words >= _MIN_MEAN_WORDS * len(turns) and not _is_mostly(handles, turns)


def _opens_with_value(turn: Turn) -> bool:
    """Whether an untimed turn starts as a field does: with an address, a list or a few names."""
    if turn.start_ms is not None:
        return False
    opening = turn.pieces[0][:_OPENING_CHARS]
    if _VALUE.search(opening):
        return True
    words = opening.split()
    is_few_names = len(words) < _MIN_MEAN_WORDS and not any(word.islower() for word in words)
    return is_few_names and opening.isascii() and not ends_sentence(opening)


def _is_faq(turns: Sequence[Turn]) -> bool:
    labels = tuple(dict.fromkeys(turn.speaker for turn in turns))
    return labels in _FAQ_LABELS and turns[0].pieces[-1].endswith("?")


def _lists_components(turns: Sequence[Turn]) -> bool:
    """Changelogs and logs have lower-case labels as chats do, but address nobody."""
    return all(turn.speaker and turn.speaker.islower() for turn in turns) and not any(
        _ADDRESSES_SOMEONE.search(piece) for turn in turns for piece in turn.pieces
    )


def _has_numbered_speakers(turns: Sequence[Turn]) -> bool:
    numbered = sum(bool(_NUMBERED_SPEAKER.fullmatch(turn.speaker or "")) for turn in turns)
    return numbered > 1 and _is_mostly(numbered, turns)


def _has_recurring_speakers(turns: Sequence[Turn]) -> bool:
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    recurring = sum(count for count in counts.values() if count > 1)
    return len(turns) > 2 and _is_mostly(recurring, turns)


def _follows_a_recording(turns: Sequence[Turn]) -> bool:
    starts = [turn.start_ms for turn in turns if turn.start_ms is not None]
    if len(starts) < 2 or not _is_mostly(len(starts), turns) or _VERSE.match(turns[0].line.text):
        return False
    backward = sum(later < earlier for earlier, later in pairwise(starts))
    return min(starts) <= _MAX_FIRST_START_MS and backward <= _MAX_BACKWARD_SHARE * len(starts)


def _is_mostly(count: int, turns: Sequence[Turn]) -> bool:
    return 2 * count >= len(turns)
