"""Where the last turn ends, since no opening comes to say so."""

import re

from ....model.notice import Notice
from ..evidence import asks, is_personal
from .rows import RowKind
from .scanner import RESUMPTION, Turn, note

_COLOPHON = re.compile(
    r"\W{0,4}(?:(?:transcri(?:bed|ption|pt)|captions?|subtitles|generated|produced|powered|edited)"
    r"(?: \w+){0,2} (?:by|with)\b"
    r"|end of (?:the )?(?:interview|transcript|recording|audio|tape|file)"
    r"|(?:the )?end\W*$|copyright \W*\d|disclaimer\b|this transcript)|©",
    re.IGNORECASE,
)
_TURNS_TO_KNOW_THE_LAYOUT = 5


def split_footer(turns: list[Turn]) -> list[Notice]:
    """Take a footer out of the last turn: a colophon, or what is set apart as no speech is."""
    _disown_closing_sections(turns)
    last = turns[-1] if turns else None
    if last is None or last.opening is None or len(last.said) < 2:
        return []
    others = [turn for turn in turns[:-1] if turn.opening]
    widest_gap = max((row.gap for turn in others for row in turn.said[1:]), default=0)
    doubts: list[Notice] = []
    for at, row in enumerate(last.said[1:], 1):
        if row.kind is RowKind.CODE or is_personal(row.text) or asks(row.text):
            continue
        if _COLOPHON.match(row.text) and (row.gap or row.text[0] in "[(©"):
            _cut(turns, at)
            return []
        if len(others) + 1 >= _TURNS_TO_KNOW_THE_LAYOUT and row.gap > widest_gap and not doubts:
            if row.gap > last.row.gap:
                _cut(turns, at)
                return [Notice("took the text below the last turn for a footer", row.number)]
            doubts.append(Notice("kept what may be a footer in the last turn", row.number))
    return doubts


def _disown_closing_sections(turns: list[Turn]) -> None:
    """Text below a heading after the last name is speech only if earlier turns ran on so too."""
    last_opened = max(
        (at for at, t in enumerate(turns) if t.opening not in (None, RESUMPTION)), default=0
    )
    if not any(turn.opening is RESUMPTION for turn in turns[:last_opened]):
        for turn in turns[last_opened:]:
            if turn.opening is RESUMPTION:
                turn.opening = turn.speaker = None


def _cut(turns: list[Turn], at: int) -> None:
    last = turns[-1]
    footer, last.said = last.said[at:], last.said[:at]
    for row in footer:
        if row.gap or turns[-1] is last:
            turns.append(note(row))
        else:
            turns[-1].said.append(row)
