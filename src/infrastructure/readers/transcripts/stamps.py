"""Times in any style that turns and records have: elapsed, spelled out, or by the wall clock."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .clock import CLOCK, clock_ms
from .dates import DATE, day_number, is_day_first

_AFTER_DATE = r"(?:T|,? {1,2}|,? at )"
_TIMECODE = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d"
_HALF_DAY = r"\s?[AaPp]\.?[Mm]\b\.?"
_ZONE = r"Z| ?UTC| ?[+-]\d\d:?\d\d"
_UNIT = r"(?:hours?|hrs?|h|minutes?|mins?|ms|m|seconds?|secs?|s)(?![a-z])"
_AMOUNT = r"\d{1,9}(?:\.\d{1,9})?"
_SPELLED = rf"{_AMOUNT} ?{_UNIT}(?:,? ?{_AMOUNT} ?{_UNIT}){{0,2}}"

STAMP = (
    rf"(?>(?:{DATE}){_AFTER_DATE}{CLOCK}(?:{_HALF_DAY}|{_ZONE})?"
    rf"|{_TIMECODE}|{CLOCK}(?:{_HALF_DAY})?|{_SPELLED})"
)
"""A pattern for a time that shows itself as one, unlike a bare number."""

_ON_THE_WALL = re.compile(
    rf"(?:(?P<date>{DATE}){_AFTER_DATE})?(?P<clock>{CLOCK})(?:(?P<half>{_HALF_DAY})|{_ZONE})?"
)
_ELAPSED = re.compile(rf"{CLOCK}|{_AMOUNT}")
_FRAMES = re.compile(_TIMECODE)
_WITH_UNITS = re.compile(rf"(?:pt)?{_SPELLED}")  # ISO 8601 has "PT1M3.5S".
_PART = re.compile(rf"({_AMOUNT}) ?({_UNIT})")

_HOUR_MS = 3_600_000
_DAY_MS = 24 * _HOUR_MS
_UNIT_MS = {"h": _HOUR_MS, "m": 60_000, "s": 1000}
_LATEST_FIRST_STAMP_MS = 5 * _HOUR_MS  # No recording's first word comes later.


def stamp_ms(stamp: str) -> int | None:
    """The milliseconds in an elapsed time. A bare number is seconds. `None` if it is no time."""
    if _ELAPSED.fullmatch(stamp):
        return clock_ms(stamp)
    if _FRAMES.fullmatch(stamp):  # Nothing says how long a frame is.
        return clock_ms(stamp[:-3].replace(";", ":"))
    if _WITH_UNITS.fullmatch(stamp := stamp.lower()):
        parts = _PART.findall(stamp)
        return round(sum(float(n) * (1 if u == "ms" else _UNIT_MS[u[0]]) for n, u in parts))
    return None


def is_stamp(text: str) -> bool:
    return stamp_ms(text) is not None or _ON_THE_WALL.fullmatch(text) is not None


def has_date(stamp: str) -> bool:
    found = _ON_THE_WALL.fullmatch(stamp) if len(stamp) > len("00:00:00.0") else None
    return bool(found and found["date"])


class Timeline(NamedTuple):
    """How to read one file's stamps."""

    origin_ms: int | None = None
    """The first time, if times are by the wall clock."""
    day_first: bool = True

    @classmethod
    def of(cls, stamps: Sequence[str], *, by_the_wall: bool = False) -> "Timeline":
        first = _ON_THE_WALL.fullmatch(stamps[0]) if stamps else None
        if first is None:
            return cls()
        is_late = clock_ms(first["clock"]) in range(_LATEST_FIRST_STAMP_MS, _DAY_MS)
        if not (by_the_wall or is_late or first["date"] or first["half"]):
            return cls()
        found = (_ON_THE_WALL.fullmatch(stamp) for stamp in stamps)
        dates = list(dict.fromkeys(stamp["date"] for stamp in found if stamp and stamp["date"]))
        day_first = is_day_first(dates)
        return cls(cls(0, day_first).ms(stamps[0]), day_first)

    def ms(self, stamp: str | None) -> int | None:
        """The milliseconds from the start. `None` if `stamp` is no time on this line."""
        if stamp is None or self.origin_ms is None:
            return stamp_ms(stamp) if stamp else None
        found = _ON_THE_WALL.fullmatch(stamp)
        day = found and (
            day_number(found["date"], day_first=self.day_first) if found["date"] else 0
        )
        if found is None or day is None:
            return None
        clock = found["clock"]
        time_ms = clock_ms(clock) * (60 if clock.count(":") == 1 else 1)
        if found["half"]:
            time_ms = time_ms % (12 * _HOUR_MS) + 12 * _HOUR_MS * ("p" in found["half"].lower())
        elapsed = day * _DAY_MS + time_ms - self.origin_ms
        if not day and elapsed < -_LATEST_FIRST_STAMP_MS:  # Past midnight.
            elapsed += _DAY_MS
        return elapsed if elapsed >= 0 else None
