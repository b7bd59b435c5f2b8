"""Dates in numbers or with a month's name. The order of day and month is learned from a file."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from ....base.months import ENGLISH_MONTHS, month_number

_DAYS_BY_WORD = {"yesterday": 1, "gestern": 1, "hier": 1, "ayer": 1, "ontem": 1}
_DAYS_BY_WORD |= {"today": 2, "heute": 2, "aujourd’hui": 2, "hoy": 2, "hoje": 2}
_UNSTATED_YEAR = 2000

_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
# With no year beside it, only a name that is known tells a month from `Speaker 2`.
_ENGLISH_MONTH = "|".join(f"{name.title()}|{name[:3].title()}" for name in ENGLISH_MONTHS)
_KNOWN_MONTH = rf"(?:{_ENGLISH_MONTH}|Sept)\.?"
DATE = (
    r"(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?\.?,? )?"
    r"(?:\d{1,4}[-/.年년] ?\d\d?[-/.月월] ?\d{1,4}(?![\d:])[.日일]?"
    rf"|{_DAY}[ -](?:de )?[^\W\d_]{{3,12}}\.?,?(?:[ -](?:de )?\d{{4}}|-\d\d)(?![\d:])"
    rf"|(?:{_KNOWN_MONTH} {{1,2}}{_DAY}|{_DAY} {_KNOWN_MONTH})(?:,? \d{{4}})?(?![\d:])"
    rf"|\d\d?/\d\d?(?![\d:])|(?i:{'|'.join(_DAYS_BY_WORD)}))(?: ?\(\w{{1,3}}\))?"
)
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d_]{3,}(?!\))\b")


class Calendar(NamedTuple):
    """How one file writes its dates."""

    day_first: bool = True
    months: Mapping[str, int] = {}
    """For names that are not known. They are numbered as they first come."""

    @classmethod
    def of(cls, dates: Sequence[str]) -> "Calendar":
        """The reading of `dates` that has no impossible day, and the smaller jumps."""
        unknown = dict.fromkeys(name for name in map(_month_name, dates) if name)
        months = {name: n % 12 + 1 for n, name in enumerate(unknown) if not month_number(name)}
        return min(cls(True, months), cls(False, months), key=lambda each: each._disorder(dates))

    def day(self, text: str) -> int | None:
        """A positive count of days for a match of `DATE`. `None` if there is no such day."""
        fields = _NUMBER.findall(text)
        if not fields:
            return _DAYS_BY_WORD.get(text.lower())
        numbers = [*map(int, fields), _UNSTATED_YEAR]
        if name := _month_name(text):
            day, year = numbers[:2]
            month = month_number(name) or self.months.get(name, 1)
        elif len(fields[0]) == len("2031"):
            year, month, day = numbers[:3]
        else:
            day, month = numbers[:2] if self.day_first else numbers[1::-1]
            year = numbers[2]
        try:
            return date(year if year > 99 else 2000 + year, month, day).toordinal()
        except ValueError:
            return None

    def _disorder(self, dates: Sequence[str]) -> tuple[int, int]:
        days = [day for text in dates if (day := self.day(text))]
        return len(dates) - len(days), sum(abs(b - a) for a, b in pairwise(days))


def iso_day(dates: Sequence[str]) -> str | None:
    """The first of `dates` as `2031-03-04`, if it has a year and can be read in only one way."""
    calendar, first = Calendar.of(dates), dates[0]
    orders = [calendar._replace(day_first=order) for order in (True, False)]
    days = {each.day(first) for each in orders if all(map(each.day, dates))}
    has_year = len(_NUMBER.findall(first)) >= (2 if _month_name(first) else 3)
    day = days.pop() if len(days) == 1 and has_year and not calendar.months else None
    return date.fromordinal(day).isoformat() if day else None


def _month_name(text: str) -> str:
    """The last word of a date that has fewer than three numbers. A weekday comes first."""
    words = _WORD.findall(text) if 0 < len(_NUMBER.findall(text)) < 3 else []
    return words[-1].lower() if words and "/" not in text else ""
