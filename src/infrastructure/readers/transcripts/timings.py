"""The timing lines of a caption file, found in one pass over its text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....domain.reading.speech.times.clock import CLOCK, clock_ms

GUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\S*+"

_TIME = rf"{CLOCK}|\d{{1,6}}\.\d{{3}}"
_TIMING = re.compile(
    rf"\[?(?P<start>{_TIME})\s*+(?P<arrow>-{{1,3}} ?>|[–—]>|→|--&gt;|,)\s*+(?P<end>{_TIME})"
    r"(?:\]|(?!\S))(?:\s++(?:align|line|position|region|size|vertical|[XY][12]|[ADLST]):\S++)*+"
    r"\s*+(?P<speech>.*)"
)
_DAMAGED_TIMING = re.compile(r"(?=.{0,40}\d:\d)(\S{0,20}) ?--> ?(\S{0,20})(?: \w+:\S+)*")
_UNPADDED = re.compile(r":\d(?!\d)")

_STANDARD = r"(\d{2,6}):(\d\d):(\d\d)([.,])(\d\d\d)"
_MAY_BE_TIMING = r"[^\S\n]*+\ufeff?(?:\[?\d[\d:.,]*+[^\S\n]*+[-–—→]|\d+:[\d:.]++ ?,|\S{0,20} ?-->)"
_SPEECH_LINE = rf"(?!{_MAY_BE_TIMING}|\ufeff?WEBVTT)\S.*+(?<=\S)"
# A cue as programs write it comes whole, up to the next one's identifier, which spares the work
# on single lines. Any other line that could be a timing is for `_TIMING` to judge.
_CANDIDATE = re.compile(
    rf"\n(?:{_STANDARD} --> {_STANDARD}()\n({_SPEECH_LINE}(?:\n{_SPEECH_LINE})*+)"
    rf"\n(?:\n(\d{{1,9}}|{GUID}))?(?=\n)|{_MAY_BE_TIMING}.*+)"
)
_END_OF_TIMING = 11  # The empty group.


class Timing(NamedTuple):
    line: int
    start_ms: int | None
    end_ms: int | None
    dialect: str
    start: int
    """Where the line break above it is in the text."""
    end: int
    """Where its times and settings end."""
    payload: str = ""
    following: str | None = None
    """The next cue's identifier. This and `payload` hold if the next timing is at `plain_end`."""
    plain_end: int | None = None


def find_timings(text: str) -> Iterator[Timing]:
    """Every timing line of `text`, damaged ones too."""
    # A search for line breaks is far quicker than one for starts of lines, but misses the first.
    first = _CANDIDATE.match("\n" + text[:1000].partition("\n")[0])
    unpadded: bool | None = None
    if first and (timing := _judge(first[0], 1, -1, unpadded)):
        unpadded = _UNPADDED.search(first[0]) is not None
        yield timing
    line, counted = 2, 0
    for found in _CANDIDATE.finditer(text):
        start, end = found.span()
        line += text.count("\n", counted, start)
        counted = start
        h, m, s, mark, ms, end_h, end_m, end_s, _, end_ms, _, payload, following = found.groups()
        if payload:
            unpadded = unpadded or False
            yield Timing(
                line,
                int(h) * 3_600_000 + int(m) * 60_000 + int(s + ms),
                int(end_h) * 3_600_000 + int(end_m) * 60_000 + int(end_s + end_ms),
                "srt" if mark == "," else "vtt",
                start,
                found.end(_END_OF_TIMING),
                payload,
                following,
                end,
            )
        elif timing := _judge(found[0], line, start, unpadded):
            unpadded = _UNPADDED.search(found[0]) is not None if unpadded is None else unpadded
            yield timing


def _judge(candidate: str, line: int, start: int, unpadded: bool | None) -> Timing | None:
    """`candidate`, a line with the break above it, as a timing. The first one sets `unpadded`."""
    text, end = candidate.lstrip().removeprefix("\ufeff").strip(), start + len(candidate.rstrip())
    timing = _TIMING.match(text)
    if timing is None:
        damaged = _DAMAGED_TIMING.fullmatch(text)
        if damaged is None:
            return None
        times = [clock_ms(t) if re.fullmatch(CLOCK, t) else None for t in damaged.groups()]
        return Timing(line, times[0], times[1], "vtt", start, end)
    # People also say "10:30 --> 11:00 is lunch", "10:30, 11:00" and "1.250 -> 1.500".
    is_exact = not {".", ","}.isdisjoint(timing["start"])
    if not is_exact and (timing["speech"] or timing["arrow"] == ","):
        return None
    if ":" not in timing["start"] and timing["arrow"] != "-->":
        return None
    if unpadded is None:
        unpadded = _UNPADDED.search(text) is not None
    start_ms, end_ms = (clock_ms(timing[time], unpadded=unpadded) for time in ("start", "end"))
    dialect = "sbv" if timing["arrow"] == "," else "srt" if "," in timing["start"] else "vtt"
    return Timing(line, start_ms, end_ms, dialect, start, end - len(timing["speech"]))
