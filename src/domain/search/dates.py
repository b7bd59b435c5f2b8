"""The dates of files and in questions. A date is `2025`, `2025-03` or `2025-03-19`."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from ..base.errors import ArgumentError
from ..base.months import ENGLISH_MONTHS, MONTH_NUMBERS
from ..base.text.folding import plain

# The other names are also words or people, so they need a number beside them.
_PLAINLY_MONTHS = set(ENGLISH_MONTHS) - {"may"}
_BEFORE_A_MONTH = {"in", "of", "since", "last", "from", "during", "early", "late", "the"}
_DAY_ENDINGS = {"st", "nd", "rd", "th", "of", "de"}

_YEAR = r"(?P<year>19[5-9]\d|20[0-4]\d)"
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join(MONTH_NUMBERS)})(?![a-z])"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_GAP = r"[-_./, ]{0,2}"
# From the fullest. Compiling all would slow every start, and most paths need only the first.
_IN_A_PATH = [
    rf"(?<!\d){pattern}(?!\d)"
    for pattern in (
        rf"{_YEAR}(?P<gap>[-_. ])(?P<month>\d\d?)(?P=gap){_DAY}",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?",
        rf"{_MONTH}{_GAP}{_DAY}[-_., ]{{1,2}}{_YEAR}",
        rf"{_DAY}[-_. ]{{0,2}}{_MONTH}{_GAP}{_YEAR}",
        rf"{_YEAR}(?:[-_./]\d\d)?{_GAP}{_MONTH}{_GAP}{_DAY}",
        rf"{_YEAR}[-_./](?P<month>\d\d)[-_./](?P<day>\d\d)",
        rf"(?P<day>1[3-9]|[23]\d)[-_.](?P<month>\d\d?)[-_.]{_YEAR}",
        rf"(?P<month>\d\d?)[-_.](?P<day>1[3-9]|[23]\d)[-_.]{_YEAR}",
        rf"(?P<day>\d\d)\.(?P<month>\d\d)\.{_YEAR}",
        rf"{_YEAR}[-_./](?P<month>\d\d)",
        rf"{_MONTH}{_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}{_MONTH}",
        rf"(?:(?<![a-z])|(?<=fy)){_YEAR}",
    )
]
_TOP_CHARACTERS = 200
_ANY_YEAR = re.compile(_YEAR)
_PART_OF_A_DATE = re.compile(rf"{_YEAR}|^\d\d$")
_WRITTEN = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?")


class Period(NamedTuple):
    """A range of dates. Both ends are inclusive, and either may be open."""

    since: str | None = None
    until: str | None = None

    def holds(self, day: str) -> bool:
        """Whether a date lies in the period. A year or a month does if any of its days does."""
        since, until = self.since or day, self.until or day
        return day >= since[: len(day)] and day[: len(until)] <= until


def parse_period(since: object, until: object) -> Period:
    """Parse a caller's two dates into a `Period`, or raise `ArgumentError`."""
    period = Period(_given(since, "since"), _given(until, "until"))
    if period.since and not period.holds(period.since):
        raise ArgumentError("the period ends before it starts. Swap the two dates.")
    return period


def date_in(path: str) -> tuple[str | None, str]:
    """The fullest date in `path`, the last of several, and what is left of the path."""
    if _ANY_YEAR.search(path):
        lower = plain(path)
        for pattern in _IN_A_PATH:
            for found in reversed(list(re.finditer(pattern, lower))):
                parts = found.groupdict()
                if day := _date(parts["year"], parts.get("month"), parts.get("day")):
                    rest = path if len(path) == len(lower) else lower
                    return day, f"{rest[: found.start()]} {rest[found.end() :]}"
    return None, path


def date_of_file(folder: str, path: str, stated: str | None) -> str | None:
    """The date in a file's path, or else the one that it states.

    A bare year in the path may be any number, as in `invoice-2041`, so a stated date overrules it.
    Of the `folder` that the path starts from, only the last names count, while they are of a date.
    """
    above = list(takewhile(_PART_OF_A_DATE.search, reversed(folder.rstrip("/").split("/"))))
    own, _ = date_in(path)
    whole, _ = date_in("/".join([*reversed(above), path]))
    if own and not (whole or "").startswith(own):
        whole = own
    if whole is None or stated is None:
        return whole or stated
    is_bare_year = len(whole) == len("2025") and f"fy{whole}" not in path.lower()
    return stated if is_bare_year or stated.startswith(whole) else whole


def day_at_top(text: str) -> str | None:
    """Return a whole date in the first lines of `text`, such as that of a chat's first message."""
    day, _ = date_in(text[:_TOP_CHARACTERS].replace("/", "-"))
    return day if is_whole_day(day) else None


def is_whole_day(day: str | None) -> bool:
    """Whether a date names a day, and not only a month or a year."""
    return day is not None and len(day) == len("2025-03-19")


def date_terms(day: str) -> list[str]:
    """Return the terms that find a file dated `day`. Only the year looks like a word."""
    year, *rest = map(int, day[:10].split("-"))
    return [str(year), *(_term(*rest[: n + 1]) for n in range(len(rest)))]


def dates_among(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each word of a question that names a month or a day, by index, with a term that it means."""
    padded = ["", "", *words, "", "", ""]
    for at, word in enumerate(padded):
        if _ANY_YEAR.fullmatch(word) and len(padded[at + 1]) == 2 and _is_day(padded[at + 1]):
            month, places = at + 1, [at + 2]
        elif word in MONTH_NUMBERS:
            month, places = at, [at + 1, at - 1]
            if padded[at - 1] in _DAY_ENDINGS:
                places.append(at - 3 if padded[at - 2] in _DAY_ENDINGS else at - 2)
        else:
            continue
        number = MONTH_NUMBERS.get(word) or int(padded[month])
        day = next((place for place in places if _is_day(padded[place])), None)
        year = next(filter(_ANY_YEAR.fullmatch, padded[at : at + 4]), None)
        is_led = word == "may" and padded[at - 1] in _BEFORE_A_MONTH
        if not (day or year or is_led or word in _PLAINLY_MONTHS):
            continue
        yield month - 2, _term(number)
        if year:
            yield month - 2, f"{year} {number:02}"  # As a text writes it.
        if day:
            yield day - 2, _term(number, int(padded[day]))


def _term(month: int, day: int | None = None) -> str:
    return f"m{month}d{day}" if day else f"m{month}"


def _is_day(word: str) -> bool:
    return word.isdecimal() and len(word) <= 2 and 1 <= int(word) <= 31


def _date(year: str, month: str | None, day: str | None) -> str | None:
    """Return the parts as an ISO year, month or day, or `None` if there is no such date."""
    try:
        whole = date(int(year), MONTH_NUMBERS.get(month or "") or int(month or 1), int(day or 1))
    except ValueError:
        return None
    return whole.isoformat()[: 10 if day else 7 if month else 4]


def _given(given: object, name: str) -> str | None:
    if given is None:
        return None
    found = _WRITTEN.fullmatch(str(given).strip())
    if not (day := found and _date(*found.groups())):
        raise ArgumentError(f"write {name} as 2025, 2025-03 or 2025-03-19, not {given!r}.")
    return day
