"""Segments merged into turns, which cost little more than the speech itself, and read back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...base.text.wrapping import broken, wrapped
from ...model.clock import format_clock, parse_clock
from ...model.transcript import Segment

_STAMP = re.compile(r"\[(\d{2,}:\d\d:\d\d)\] ")
STAMP_EVERY_MS = 60_000
_HEADING_MARK = "## "
_INDENT = "  "
_LIST_OR_CODE = re.compile(r"\n(?:[ \t]++\S|[-*+•|] |\d{1,2}[.)] |```|~~~)|^```")
_ESCAPE = "\\"
# What only we may put at the start of a line: a stamp, a header, a heading or an escape.
_LIKE_OUR_OWN = re.compile(r"\\*+(?:\[\d+:|<!--|#)")


class MergedTurn(NamedTuple):
    """A turn, a minute of a long one, or a heading. It is one line, unless it has lists or code."""

    text: str
    speaker: str | None = None
    start_ms: int | None = None
    """Set where the line has a stamp."""
    heading: bool = False


def merge_turns(segments: Sequence[Segment], line_length: int | None = None) -> str:
    """Render `segments` as a line per turn, `Name: text`.

    A stamp opens the first, and a new line about each minute.

    The further lines of a turn's lists and code are indented.
    """
    labels = tuple(_labels({segment.speaker for segment in segments if segment.speaker}))
    return "\n".join(
        line for turn in turns_of(segments) for line in _lines(turn, labels, line_length)
    )


def turns_of(segments: Iterable[Segment]) -> Iterator[MergedTurn]:
    """The turns that `segments` merge into."""
    opening: Segment | None = None
    stamp_ms, stamp_due_ms = None, 0
    speech: list[str] = []
    for segment in segments:
        start_ms = None if segment.heading else segment.start_ms
        is_new_turn = (
            not opening or segment.speaker != opening.speaker or segment.heading or opening.heading
        )
        # Without a name, only a stamp shows that the turn before is over.
        is_stamped = start_ms is not None and (
            start_ms >= stamp_due_ms or (is_new_turn and not segment.speaker)
        )
        if is_stamped or is_new_turn:
            if opening:
                yield MergedTurn("".join(speech), opening.speaker, stamp_ms, opening.heading)
            opening, speech, stamp_ms = segment, [], start_ms if is_stamped else None
            if stamp_ms is not None:
                stamp_due_ms = stamp_ms + STAMP_EVERY_MS
        text = tidied(segment.text)
        speech += ["\n" if "\n" in text or "\n" in speech[-1] else " ", text] if speech else [text]
    if opening:
        yield MergedTurn("".join(speech), opening.speaker, stamp_ms, opening.heading)


def tidied(speech: str) -> str:
    """`speech` on one line with single spaces, unless it holds a list or code."""
    if "\n" not in speech or not _LIST_OR_CODE.search(speech):
        return " ".join(speech.split())
    first, *others = speech.strip().splitlines()
    return "\n".join([" ".join(first.split()), *map(str.rstrip, others)])


def labelled(speaker: str | None, speech: str) -> str:
    """`Name: speech`, with any further lines indented, so that none can pass for a turn."""
    first, *others = speech.split("\n")
    return "\n".join([_label(speaker) + first, *(line and _INDENT + line for line in others)])


def parse_turns(text: str, speakers: Iterable[str]) -> list[MergedTurn]:
    """The turns that `merge_turns` wrote as `text`, with their stamps to the second."""
    labels = _labels(speakers)
    turns = []
    for block in re.split(rf"\n(?!\n|{_INDENT}|\Z)", text):
        first, *others = block.split("\n")
        turn = _turn(first, labels)
        lines = [turn.text, *(line.removeprefix(_INDENT) for line in others)]
        turns.append(turn._replace(text="\n".join(lines)) if others else turn)
    return turns


def _labels(speakers: Iterable[str]) -> dict[str, str]:
    """Speakers by how their turns open, the longest first, since a name may hold a colon."""
    return {_label(name): name for name in sorted(speakers, key=len, reverse=True)}


def _label(speaker: str | None) -> str:
    return f"{' '.join(speaker.split())}: " if speaker else ""


def _lines(turn: MergedTurn, labels: tuple[str, ...], line_length: int | None) -> Iterator[str]:
    """Yield the lines of `turn`. One that is too long goes on under its speaker's name again."""
    stamp = "" if turn.start_ms is None else f"[{format_clock(turn.start_ms)}] "
    label = _HEADING_MARK if turn.heading else _label(turn.speaker)
    first, *others = turn.text.split("\n")
    pieces: Iterable[str] = [first]
    if line_length:
        pieces = broken(first, max(line_length - len(stamp + _ESCAPE + label), 1))
    for piece in pieces:
        line = label + piece
        is_escaped = not turn.heading and _needs_escape(line, () if label else labels)
        yield stamp + (_ESCAPE + line if is_escaped else line)
        stamp = ""
    if others:
        width = line_length and max(line_length - len(_INDENT), 1)
        yield labelled(None, "\n" + wrapped("\n".join(others), width))[1:]


def _needs_escape(line: str, labels: tuple[str, ...]) -> bool:
    return bool(_LIKE_OUR_OWN.match(line)) or line.lstrip(_ESCAPE).startswith(labels)


def _turn(line: str, labels: dict[str, str]) -> MergedTurn:
    if line.startswith(_HEADING_MARK):
        return MergedTurn(line.removeprefix(_HEADING_MARK), heading=True)
    stamp = _STAMP.match(line)
    start_ms = parse_clock(stamp[1]) if stamp else None
    line = line[stamp.end() :] if stamp else line
    if line.startswith(_ESCAPE) and _needs_escape(line, tuple(labels)):
        line = line[1:]
        if not _LIKE_OUR_OWN.match(line):
            return MergedTurn(line, None, start_ms)
    label = next((label for label in labels if line.startswith(label)), "")
    return MergedTurn(line.removeprefix(label), labels.get(label), start_ms)
