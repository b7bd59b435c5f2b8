"""Where the last turn ends, since no opener comes to say so."""

import re
from collections.abc import Sequence

from .layout import Row
from .talk import personal_share
from .turn_scanner import Turn, TurnScanner

_COLOPHON = re.compile(
    r"\W{0,4}(?:(?:transcri(?:bed|ption|pt)|captions?|subtitles|generated|produced|powered|edited)"
    r"(?: \w+){0,2} (?:by|with)\b"
    r"|end of (?:the )?(?:interview|transcript|recording|audio|tape|file)"
    r"|(?:the )?end\W*$|copyright \W*\d|disclaimer\b|this transcript)|©",
    re.IGNORECASE,
)
_TURNS_TO_KNOW_THE_LAYOUT = 5

Doubt = tuple[str, int]
"""A warning and its line."""


def split_footer(scanner: TurnScanner) -> list[Doubt]:
    """Take a footer out of the last turn: a colophon, or what is set apart as no speech is."""
    turns, tail = scanner.turns, scanner.tail
    last = turns[-1] if turns else None
    if last is None or last.opener is None or not tail:
        return []
    knows_layout = sum(turn.opener is not None for turn in turns) >= _TURNS_TO_KNOW_THE_LAYOUT
    doubts: list[Doubt] = []
    for at, row in enumerate(tail):
        is_personal = personal_share([row.text]) > 0
        if _COLOPHON.match(row.text) and not is_personal and (row.gap or row.text[0] in "[(©"):
            _cut(turns, tail[at:])
            return []
        if knows_layout and row.gap > scanner.widest_gap and not (doubts or is_personal):
            if row.gap > last.row.gap:
                _cut(turns, tail[at:])
                return [("took the text below the last turn for a footer", row.number)]
            doubts.append(("kept what may be a footer in the last turn", row.number))
    return doubts


def _cut(turns: list[Turn], footer: Sequence[Row]) -> None:
    last = turns[-1]
    del last.pieces[-len(footer) :]
    last.loose_chars = max(last.loose_chars - sum(len(row.text) for row in footer), 0)
    for row in footer:
        if row.gap or turns[-1] is last:
            turns.append(Turn(row, None))
        turns[-1].pieces.append(row.text)
