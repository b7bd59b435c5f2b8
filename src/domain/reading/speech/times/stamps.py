"""Times in any style that turns and records have: elapsed, spelled out, or by the wall clock."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import NamedTuple

from .clock import CLOCK, clock_ms
from .dates import DATE, Calendar

_HOUR_MS = 3_600_000
_DAY_MS = 24 * _HOUR_MS
_UNIT_MS = {"h": _HOUR_MS, "m": 60_000, "s": 1000}
_LATEST_FIRST_STAMP_MS = 5 * _HOUR_MS  # No recording's first word comes later.
_MOST_LEARNED_MARKS = 5
_LONGEST_STAMP = 100
_STAMPS_REMEMBERED = 1 << 12  # Each is asked for again as a file is weighed and written out.

# The hour at which each half of the day starts. Any other mark is learned from the file.
_HALVES = dict.fromkeys(("am", "오전", "上午", "午前", "ص"), 0)
_HALVES |= dict.fromkeys(("pm", "오후", "下午", "午後", "م"), 12)
_HALF = rf"(?:[AaPp]\.?\s?[Mm]\b\.?|(?:{'|'.join(_HALVES)})(?![^\W\d]))"
_TIMECODE = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d"
_MISSION = r"0\d [0-2]\d [0-5]\d [0-5]\d(?! ?\d)"  # Days, hours, minutes and seconds.
_UNIT = r"(?:hours?|hrs?|h|minutes?|mins?|ms|m|seconds?|secs?|s)(?![a-z])"
_AMOUNT = r"\d{1,9}(?:\.\d{1,9})?"
_SPELLED = rf"{_AMOUNT} ?{_UNIT}(?:,? ?{_AMOUNT} ?{_UNIT}){{0,2}}"
_UNIX = r"1\d{9}(?:\d{3}|\.\d{1,9})?(?!\d)"
_ZONE = r"Z|\s?(?:UTC|GMT)(?:[+-][\d:]{1,5})?| ?[+-]\d\d:?\d\d(?![\d:])"
MARK = r"(?:[^\W\d_]{1,12}\.?\s?){1,3}"
"""A pattern for words beside a clock that may mean the morning, or only `at`."""
_CLOCK_AFTER_DATE = rf"{CLOCK}|\d\d?[.h]\d\d(?:\.\d\d)?"

STAMP = (
    rf"(?>(?:{DATE})(?:T|,?\s{{1,2}}(?:- )?(?:{MARK})?)(?:{_CLOCK_AFTER_DATE})"
    rf"(?:\s?{_HALF})?(?:{_ZONE})?"
    rf"|{_TIMECODE}|{_MISSION}|(?:{_HALF}\s?)?{CLOCK}(?:\s?{_HALF})?|{_UNIX}|{_SPELLED})"
)
"""A pattern for a time that shows itself as one, unlike a bare number."""

_ON_THE_WALL = re.compile(
    rf"(?:(?P<date>{DATE})(?:T|,?\s{{1,2}}(?:- )?))?(?P<before>{MARK})?"
    rf"(?P<clock>(?(date)(?:{_CLOCK_AFTER_DATE})|{CLOCK}))"
    rf"(?:{_ZONE}|\s?(?P<after>{MARK})(?:{_ZONE})?)?"
)
_ELAPSED = re.compile(
    rf"(?P<unix>{_UNIX})|(?P<clock>{CLOCK}|{_AMOUNT})|(?P<frames>{_TIMECODE})"
    rf"|(?P<days>{_MISSION})|(?i:(?:pt)?{_SPELLED})"
)
_DIGIT = re.compile(r"\d")
_PART = re.compile(rf"({_AMOUNT}) ?({_UNIT})")


@lru_cache(maxsize=_STAMPS_REMEMBERED)
def stamp_ms(stamp: str) -> int | None:
    """The milliseconds in an elapsed time. A bare number is seconds. `None` if it is no time."""
    found = _ELAPSED.fullmatch(stamp := _bare(stamp))
    if found is None:
        return None
    if found["unix"]:
        return int(stamp) if len(stamp.partition(".")[0]) > 10 else clock_ms(stamp)
    if found["clock"]:
        return clock_ms(stamp)
    if found["days"]:
        return int(stamp[:2]) * _DAY_MS + clock_ms(stamp[3:].replace(" ", ":"))
    if found["frames"]:  # Nothing says how long a frame is.
        return clock_ms(stamp[:-3].replace(";", ":"))
    parts = _PART.findall(stamp.lower())
    return round(sum(float(n) * (1 if u == "ms" else _UNIT_MS[u[0]]) for n, u in parts))


def is_stamp(text: str) -> bool:
    """Whether all of `text` is a time."""
    if len(text) > _LONGEST_STAMP or not _DIGIT.search(text):
        return False
    if stamp_ms(text) is not None:
        return True
    wall = _TimeOfDay.of(text)
    return wall is not None and bool(wall.date or wall.mark in _HALVES)


def date_in(stamp: str) -> str:
    """The date that `stamp` starts with, or nothing."""
    wall = _TimeOfDay.of(stamp) if len(stamp) > len("00:00:00.0") else None
    return wall.date if wall else ""


class _TimeOfDay(NamedTuple):
    """A stamp taken as a time of day."""

    date: str
    mark: str
    ms: int

    @classmethod
    @lru_cache(maxsize=_STAMPS_REMEMBERED)
    def of(cls, stamp: str) -> "_TimeOfDay | None":
        found = _ON_THE_WALL.fullmatch(_bare(stamp))
        if found is None:
            return None
        clock = found["clock"]
        clock = clock if ":" in clock else clock.replace(".", ":").replace("h", ":")
        mark = "".join(filter(str.isalpha, (found["after"] or found["before"] or "").lower()))
        mark = mark[:2] if found["after"] and mark[2:] in ("utc", "gmt") else mark
        return cls(
            found["date"] or "", mark, clock_ms(clock) * (60 if clock.count(":") == 1 else 1)
        )


class SpeechTimeline(NamedTuple):
    """How to read one file's stamps."""

    origin_ms: int | None = None
    """The first time, if times are by the wall clock."""
    calendar: Calendar = Calendar()
    halves: Mapping[str, int] = _HALVES

    @classmethod
    def of(cls, stamps: Sequence[str], *, by_the_wall: bool = False) -> "SpeechTimeline":
        """Learned from `stamps`, which are in the file's order."""
        first = _TimeOfDay.of(stamps[0]) if stamps else None
        elapsed = stamp_ms(stamps[0]) if stamps else None
        if first is None:
            return cls(elapsed) if elapsed and elapsed >= 10**12 else cls()
        if elapsed is not None and not (by_the_wall or _LATEST_FIRST_STAMP_MS <= elapsed < _DAY_MS):
            return cls()
        walls = [wall for wall in map(_TimeOfDay.of, stamps) if wall]
        line = cls(0, Calendar.of(list(dict.fromkeys(wall.date for wall in walls if wall.date))))
        line = line._with_marks_of(walls)
        return line._replace(origin_ms=line._absolute(first))

    def ms(self, stamp: str | None) -> int | None:
        """The milliseconds from the start. `None` if `stamp` is no time on this line."""
        if not stamp or self.origin_ms is None:
            return stamp_ms(stamp) if stamp else None
        wall = _TimeOfDay.of(stamp)
        time_ms = self._absolute(wall) if wall else stamp_ms(stamp)
        if time_ms is None:
            return None
        elapsed = time_ms - self.origin_ms
        if wall and not wall.date and elapsed < -_LATEST_FIRST_STAMP_MS:  # Past midnight.
            elapsed += _DAY_MS
        return elapsed if elapsed >= 0 else None

    def all_ms(self, stamps: Iterable[str | None]) -> Iterator[int | None]:
        """The same for stamps in order. With no dates, each return of the clock is a new day."""
        has_days = self.origin_ms is None or self.origin_ms >= _DAY_MS
        days = latest = 0
        for time_ms in map(self.ms, stamps):
            if time_ms is not None and not has_days:
                days += time_ms + days * _DAY_MS < latest - _LATEST_FIRST_STAMP_MS
                time_ms = latest = time_ms + days * _DAY_MS
            yield time_ms

    def _absolute(self, wall: _TimeOfDay) -> int | None:
        day = self.calendar.day(wall.date) if wall.date else 0
        half = self.halves.get(wall.mark)
        time_ms = wall.ms if half is None else wall.ms % (12 * _HOUR_MS) + half * _HOUR_MS
        return None if day is None else day * _DAY_MS + time_ms

    def _with_marks_of(self, walls: Sequence[_TimeOfDay]) -> "SpeechTimeline":
        """Each unknown mark means whatever lets the times run forward, and closest together."""
        marks = {wall.mark for wall in walls} - {"", *_HALVES}
        marks -= {wall.mark for wall in walls if wall.ms >= 13 * _HOUR_MS}
        if not 0 < len(marks) <= _MOST_LEARNED_MARKS:
            return self
        by_hour = groupby(walls, lambda wall: (wall.date, wall.mark, wall.ms // _HOUR_MS))
        hours = [next(group) for _, group in by_hour][:1000]

        def disorder(line: SpeechTimeline) -> tuple[int, int]:
            times = [ms for wall in hours if (ms := line._absolute(wall)) is not None]
            steps = [later - earlier for earlier, later in pairwise(times)]
            return sum(step < 0 for step in steps), sum(map(abs, steps))

        meanings = (
            {mark: half for mark, half in zip(sorted(marks), halves, strict=True) if half >= 0}
            for halves in product((-1, 0, 12), repeat=len(marks))
        )
        return min((self._replace(halves=_HALVES | each) for each in meanings), key=disorder)


def _bare(stamp: str) -> str:
    return stamp.strip("[]() \u200e\u200f")
