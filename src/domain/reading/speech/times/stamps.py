"""Times in any style that turns and records have: elapsed, spelled out, or by the wall clock."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import NamedTuple
from unicodedata import normalize

from .clock import CLOCK, clock_ms
from .dates import DATE, Calendar

_HOUR_MS = 3_600_000
_DAY_MS = 24 * _HOUR_MS
_UNIT_MS = {"h": _HOUR_MS, "m": 60_000, "s": 1000}
_LONGEST_STEP_BACK_MS = 5 * _HOUR_MS  # A clock that goes back further has passed midnight.
_FIRST_UNIX_TIME_MS = 10**12
_MOST_LEARNED_MARKS = 5
_LONGEST_STAMP = 100
_STAMPS_REMEMBERED = 1 << 12  # Each is asked for again as a file is weighed and written out.

# The hour at which each half of the day starts. Any other mark is learned from the file.
_HALVES = dict.fromkeys(("am", "오전", "上午", "凌晨", "清晨", "早上", "午前", "ص"), 0)
_HALVES |= dict.fromkeys(("pm", "오후", "下午", "中午", "傍晚", "晚上", "午後", "م"), 12)
_HALF = rf"(?:[AaPp]\.?\s?[Mm]\b\.?|(?:{'|'.join(_HALVES)})(?![^\W\d]))"
_TIMECODE = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d"
_MISSION = r"0\d [0-2]\d [0-5]\d [0-5]\d(?! ?\d)"  # Days, hours, minutes and seconds.
_UNIT = r"(?:hours?|hrs?|h|minutes?|mins?|ms|m|seconds?|secs?|s)(?![a-z])"
_AMOUNT = r"\d{1,9}(?:\.\d{1,9})?"
_SPELLED = rf"{_AMOUNT} ?{_UNIT}(?:,? ?{_AMOUNT} ?{_UNIT}){{0,2}}"
_UNIX = r"1\d{9}(?:\d{3}|\.\d{1,9})?(?!\d)"
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3}
_ZONE_HOURS |= {"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7}
_ZONE_HOURS |= {"PDT": -7, "PST": -8, "MEZ": 1, "MESZ": 2, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9}
_ZONE_HOURS |= {"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_ZONE = (
    rf"Z|\s?(?:{'|'.join(_ZONE_HOURS)})\b(?:[+-]\d\d?(?::?\d\d)?)?"
    r"|(?: ?[+-]\d\d:?\d\d|[+-]\d\d)(?![\d:])"
)
_OFFSET = re.compile(r"([+-])(\d\d?):?(\d\d)?$")
MARK = r"(?:[^\W\d_]{1,12}\.?\s?){1,3}"
"""A pattern for words beside a clock that may mean the morning, or only `at`."""
_CLOCK_AFTER_DATE = rf"{CLOCK}|\d\d?[.h]\d\d(?:\.\d\d)?"

STAMP = (
    rf"(?>(?:{DATE})(?:T|,?\s{{1,2}}(?:- )?(?:{MARK})?)(?:{_CLOCK_AFTER_DATE})"
    rf"(?:\s?{_HALF})?(?:{_ZONE})?"
    rf"|{_TIMECODE}|{_MISSION}|(?:{_HALF}\s?)?{CLOCK}(?:\s?{_HALF})?|{_UNIX}|{_SPELLED})"
)
"""A pattern for a time that shows itself as one, unlike a bare number."""

_TIME_OF_DAY = re.compile(
    rf"(?:(?P<date>{DATE})(?:T|,?\s{{1,2}}(?:- )?))?(?P<before>{MARK})?"
    rf"(?P<clock>(?(date)(?:{_CLOCK_AFTER_DATE})|{CLOCK}))"
    rf"(?:\s?(?P<after>(?:(?!{_ZONE})[^\W\d_]{{1,12}}+\.?\s?){{1,3}}))?(?P<zone>{_ZONE})?"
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
    time = _TimeOfDay.of(text)
    return time is not None and bool(time.date or time.mark in _HALVES)


def date_in(stamp: str) -> str:
    """The date that `stamp` starts with, or nothing."""
    time = _TimeOfDay.of(stamp) if len(stamp) > len("00:00:00.0") else None
    return time.date if time else ""


class _TimeOfDay(NamedTuple):
    """A stamp taken as a time of day."""

    date: str
    mark: str
    """The word beside the clock, which may name the half of the day."""
    ms: int
    zone_ms: int | None
    """How far its zone is ahead of UTC, if it states one."""

    @classmethod
    @lru_cache(maxsize=_STAMPS_REMEMBERED)
    def of(cls, stamp: str) -> "_TimeOfDay | None":
        found = _TIME_OF_DAY.fullmatch(_bare(stamp))
        if found is None:
            return None
        clock = found["clock"]
        clock = clock if ":" in clock else clock.replace(".", ":").replace("h", ":")
        has_seconds = clock.count(":") > 1
        mark = "".join(filter(str.isalpha, (found["after"] or found["before"] or "").lower()))
        zone = (found["zone"] or "").strip()
        # In "4 March 10:00-11:00", the second clock is an end.
        is_span = zone.startswith("-") and not has_seconds and f"T{clock}" not in stamp
        return cls(
            found["date"] or "",
            mark,
            clock_ms(clock) if has_seconds else clock_ms(clock) * 60,
            _zone_ms(zone) if zone and not is_span else None,
        )


def _zone_ms(zone: str) -> int:
    if offset := _OFFSET.search(zone):
        sign, hours, minutes = offset.groups("0")
        return int(f"{sign}{hours}") * _HOUR_MS + int(f"{sign}{minutes}") * 60_000
    return _ZONE_HOURS.get(zone, 0) * _HOUR_MS


class SpeechTimeline(NamedTuple):
    """How to read one file's stamps. Those with a date count from the first; others stay as is."""

    origin_ms: int | None = None
    """The time that counts as zero. `None` if stamps are elapsed times, and not times of day."""
    calendar: Calendar = Calendar()
    halves: Mapping[str, int] = _HALVES
    zone_ms: int = 0
    """The zone of the first stamp, in which all are given."""

    @classmethod
    def of(cls, stamps: Sequence[str], *, counts_minutes: bool = False) -> "SpeechTimeline":
        """The timeline of `stamps`, in the file's order. With `counts_minutes`, 1:30 is h:mm."""
        if not stamps:
            return cls()
        first, elapsed = _TimeOfDay.of(stamps[0]), stamp_ms(stamps[0])
        if first is None:
            return cls(elapsed) if elapsed and elapsed >= _FIRST_UNIX_TIME_MS else cls()
        if elapsed is not None and not counts_minutes:
            may_pass_midnight = elapsed == first.ms and _LONGEST_STEP_BACK_MS <= elapsed < _DAY_MS
            return cls(0) if may_pass_midnight else cls()
        times = [time for time in map(_TimeOfDay.of, stamps) if time]
        calendar = Calendar.of(list(dict.fromkeys(time.date for time in times if time.date)))
        line = cls(0, calendar, zone_ms=first.zone_ms or 0)._with_marks_of(times)
        return line._replace(origin_ms=line._absolute(first)) if first.date else line

    @property
    def counts_from_first(self) -> bool:
        """Whether the times have dates, and so are given from the first of them."""
        return bool(self.origin_ms)

    def ms(self, stamp: str | None) -> int | None:
        """The milliseconds of `stamp`. `None` if it is no time on this line."""
        if not stamp or self.origin_ms is None:
            return stamp_ms(stamp) if stamp else None
        time = _TimeOfDay.of(stamp)
        time_ms = self._absolute(time) if time else stamp_ms(stamp)
        if time_ms is None:
            return None
        elapsed = time_ms - self.origin_ms
        if time and not time.date and elapsed < -_LONGEST_STEP_BACK_MS:
            elapsed += _DAY_MS
        return elapsed if elapsed >= 0 else None

    def all_ms(self, stamps: Iterable[str | None]) -> Iterator[int | None]:
        """The milliseconds of each stamp. Times of day with no date run on past midnight."""
        midnight = latest = 0
        for time_ms in map(self.ms, stamps):
            if time_ms is not None and self.origin_ms is not None and self.origin_ms < _DAY_MS:
                if midnight + time_ms < latest - _LONGEST_STEP_BACK_MS:
                    midnight += _DAY_MS
                time_ms = latest = midnight + time_ms
            yield time_ms

    def _absolute(self, time: _TimeOfDay) -> int | None:
        day = self.calendar.day(time.date) if time.date else 0
        half = self.halves.get(time.mark)
        time_ms = time.ms if half is None else time.ms % (12 * _HOUR_MS) + half * _HOUR_MS
        if time.zone_ms is not None:
            time_ms += self.zone_ms - time.zone_ms
        return None if day is None else day * _DAY_MS + time_ms

    def _with_marks_of(self, times: Sequence[_TimeOfDay]) -> "SpeechTimeline":
        """Each unknown mark means whatever lets the times run forward, and closest together."""
        marks = {time.mark for time in times} - {"", *_HALVES}
        marks -= {time.mark for time in times if time.ms >= 13 * _HOUR_MS}
        if not 0 < len(marks) <= _MOST_LEARNED_MARKS:
            return self
        by_hour = groupby(times, lambda time: (time.date, time.mark, time.ms // _HOUR_MS))
        hours = [next(group) for _, group in by_hour][:1000]

        def disorder(line: SpeechTimeline) -> tuple[int, int]:
            known = [ms for time in hours if (ms := line._absolute(time)) is not None]
            steps = [later - earlier for earlier, later in pairwise(known)]
            return sum(step < 0 for step in steps), sum(map(abs, steps))

        meanings = (
            {mark: half for mark, half in zip(sorted(marks), halves, strict=True) if half >= 0}
            for halves in product((-1, 0, 12), repeat=len(marks))
        )
        return min((self._replace(halves=_HALVES | each) for each in meanings), key=disorder)


def _bare(stamp: str) -> str:
    """Without brackets, and with plain digits and colons in place of full-width ones."""
    return normalize("NFKC", stamp).strip("[]() \u200e\u200f")
