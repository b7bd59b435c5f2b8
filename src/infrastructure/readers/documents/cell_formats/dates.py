"""A sheet's count of days, as a date or a time under one section of a format code."""

from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from .....domain.base.months import ENGLISH_MONTHS
from .codes import CodePiece, FormatSection, NotUnderstoodError, sections_of

# Not from the system's locale, so that every machine writes the same.
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_JAPAN, _KOREA, _CHINA, _TAIWAN = 0x411, 0x412, 0x804, 0x404
_EASTERN_DAYS = {
    _JAPAN: ("月火水木金土日", "{}曜日"),
    _KOREA: ("월화수목금토일", "{}요일"),
    _CHINA: ("一二三四五六日", "星期{}"),
    _TAIWAN: ("一二三四五六日", "星期{}"),
}
_JAPANESE_ERAS = (
    ((2019, 5, 1), "R", "令和"),
    ((1989, 1, 8), "H", "平成"),
    ((1926, 12, 25), "S", "昭和"),
    ((1912, 7, 30), "T", "大正"),
    ((1868, 1, 1), "M", "明治"),
)
_BUDDHIST_YEARS_AHEAD, _YEARS_BEFORE_MINGUO = 543, 1911
_FOLLOWED_CALENDARS = (0, 1, 3)
"""None, the Gregorian and the Japanese."""
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = 86400
# Excel counts a 29 February 1900.
_LEAP_DAY = 60


class _Day(NamedTuple):
    """Not a `date`, since Excel has two days that no calendar has."""

    year: int
    month: int
    day: int
    weekday: int


def as_date(days: float, section: FormatSection, *, from_1904: bool) -> tuple[str, bool]:
    """The text for `days` without its sign, and whether it shows as zero."""
    tokens = _with_minutes(section.tokens)
    has_day = any(kind == "field" and text[0] not in "hs" for kind, text in tokens)
    if section.kinds & {"general", "text", "exponent"} or (has_day and days < 0):
        raise NotUnderstoodError
    is_hijri = any(kind == "calendar" and text[1] == "2" for kind, text in tokens)
    if has_day and (is_hijri or section.locale >> 16 & 0xFF not in _FOLLOWED_CALENDARS):
        iso = "yyyy-mm-dd h:mm:ss" if days % 1 else "yyyy-mm-dd"
        return as_date(days, sections_of(iso)[0], from_1904=from_1904)
    decimals = _decimals(tokens)
    ticks = (Decimal(repr(abs(days))) * _DAY).scaleb(decimals).to_integral_value(ROUND_HALF_UP)
    seconds, rest = divmod(int(ticks), 10**decimals)
    day = _day(seconds // _DAY, from_1904=from_1904) if has_day else None
    fraction, text = iter(str(rest).zfill(decimals)), ""
    for token in tokens:
        if token.kind == "digit":
            text += next(fraction)
        elif day and token.kind == "field" and token.text[0] not in "hs":
            text += _of_day(token.text, day, section.locale & 0xFFFF)
        elif token.kind != "calendar":
            text += _of_clock(token, seconds, has_noon="noon" in section.kinds)
    return text, not ticks


def _with_minutes(tokens: tuple[CodePiece, ...]) -> list[CodePiece]:
    """Fields in lower case. `m` is a minute after hours or before seconds, and else a month."""
    marked = list(tokens)
    places = [at for at, token in enumerate(tokens) if token.kind in ("field", "elapsed")]
    letters = " " + "".join(tokens[at].text[0] for at in places).lower() + " "
    for index, at in enumerate(places):
        kind, text = tokens[at].kind, tokens[at].text.lower()
        is_timed = letters[index] == "h" or letters[index + 2] == "s"
        is_minute = kind == "field" and text in ("m", "mm") and is_timed
        marked[at] = CodePiece("minute" if is_minute else kind, text)
    return marked


def _decimals(tokens: list[CodePiece]) -> int:
    """How many decimals the seconds have. A date has no other places for digits."""
    places = [at for at, token in enumerate(tokens) if token.kind == "digit"]
    if any(
        tokens[at].text != "0" or tokens[at - 1].kind not in ("point", "digit") for at in places
    ):
        raise NotUnderstoodError
    if places and (places[0] < 2 or tokens[places[0] - 2].text[0] != "s"):
        raise NotUnderstoodError
    return len(places)


def _day(count: int, *, from_1904: bool) -> _Day:
    if not from_1904 and count in (0, _LEAP_DAY):
        return _Day(1900, *((2, 29) if count else (1, 0)), (count + 5) % 7)
    zero = date(1904, 1, 1) if from_1904 else date(1899, 12, 31 if count < _LEAP_DAY else 30)
    try:
        day = zero + timedelta(count)
    except OverflowError:
        raise NotUnderstoodError from None
    return _Day(day.year, day.month, day.day, day.weekday() if from_1904 else (count + 5) % 7)


def _of_clock(token: CodePiece, seconds: int, *, has_noon: bool) -> str:
    kind, text = token
    hour = seconds // 3600 % 24
    if kind == "noon":
        marks = (text if len(text) == len("A/P") else text.upper()).split("/")
        return marks[1] if hour >= 12 else marks[0]
    if kind == "elapsed":
        return str(seconds // _SECONDS[text[0]]).zfill(len(text))
    if kind not in ("field", "minute"):
        return text
    values = {"h": (hour - 1) % 12 + 1 if has_noon else hour, "m": seconds // 60 % 60}
    return str(values.get(text[0], seconds % 60)).zfill(min(len(text), 2))


def _of_day(field: str, day: _Day, language: int) -> str:
    letter, size = field[0], len(field)
    if letter in "yb":
        year = day.year + _BUDDHIST_YEARS_AHEAD if letter == "b" else day.year
        return str(year) if size > 2 else f"{year % 100:02}"
    if letter in "eg":
        return _of_era(field, day, language)
    if letter == "a" and language in (0, *_EASTERN_DAYS):
        names, long_form = _EASTERN_DAYS[language or _JAPAN]
        return names[day.weekday] if size == 3 else long_form.format(names[day.weekday])
    if size <= 2:
        return str(day.month if letter == "m" else day.day).zfill(size)
    name = ENGLISH_MONTHS[day.month - 1].title() if letter == "m" else _DAYS.split()[day.weekday]
    return name[:3] if size == 3 else name[0] if field == "mmmmm" else name


def _of_era(field: str, day: _Day, language: int) -> str:
    """`g` is the name of an era, and `e` the year in it."""
    if language == _JAPAN:
        start, initial, name = next(era for era in _JAPANESE_ERAS if day[:3] >= era[0])
        year, name = day.year - start[0] + 1, {1: initial, 2: name[0]}.get(len(field), name)
    elif language == _TAIWAN and day.year > _YEARS_BEFORE_MINGUO:
        year, name = day.year - _YEARS_BEFORE_MINGUO, "中華民國" if len(field) > 2 else "民國"
    else:
        year, name = day.year, ""
    return name if field[0] == "g" else str(year).zfill(min(len(field), 2))
