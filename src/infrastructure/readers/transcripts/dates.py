"""The dates that stand before a time: in numbers, with a month's name, or `Today`."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?\.?,? "
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_NO_SYSLOG = r"(?! \d\d:\d\d:\d\d(?! ?[AP]M))"  # It has seconds and no year.
_DAYS_BY_WORD = {"Yesterday": 1, "Today": 2}
_UNSTATED_YEAR = 2001

DATE = (
    rf"(?=[\dADFJMNOSTWY])(?:{_WEEKDAY})?"
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    rf"|(?:{_MONTH} {_DAY}|{_DAY}[ -]{_MONTH})(?:,?[ -]\d{{4}}|{_NO_SYSLOG})"
    rf"|\d\d?/\d\d?{_NO_SYSLOG}|Today|Yesterday)"
)

_NUMBER = re.compile(r"\d+")
_NAMED_MONTH = re.compile(_MONTH)


def day_number(text: str, *, day_first: bool) -> int | None:
    """A positive count of days for a match of `DATE`. `None` if there is no such day."""
    fields = _NUMBER.findall(text)
    if not fields:
        return _DAYS_BY_WORD.get(text)
    numbers = [*map(int, fields), _UNSTATED_YEAR]
    if named := _NAMED_MONTH.search(text):
        day, year = numbers[:2]
        month = _MONTHS.index(named[0][:3].lower()) + 1
    elif len(fields[0]) == len("2031"):
        year, month, day = numbers[:3]
    else:
        day, month = numbers[:2] if day_first else numbers[1::-1]
        year = numbers[2] if numbers[2] > 99 else 2000 + numbers[2]
    try:
        return date(year, month, day).toordinal()
    except ValueError:
        return None


def is_day_first(dates: Sequence[str]) -> bool:
    """04/03 may be either day. The right reading has no impossible date and the smaller jumps."""
    return _disorder(dates, day_first=True) <= _disorder(dates, day_first=False)


def _disorder(dates: Sequence[str], *, day_first: bool) -> tuple[int, int]:
    days = [day for text in dates if (day := day_number(text, day_first=day_first))]
    return len(dates) - len(days), sum(abs(later - earlier) for earlier, later in pairwise(days))
