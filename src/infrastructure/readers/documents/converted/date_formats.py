"""A sheet's count of days, as a date or a time under the tokens of a format code."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

_FIELD = re.compile(r"[ymdhs]+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
# Not from the system's locale, so that every machine writes the same.
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_LAST_DAY = 2_950_000
# Excel counts a 29 February 1900.
_LEAP_DAY = 60


def is_date(tokens: Sequence[str]) -> bool:
    """Whether a code shows a date or a time."""
    return any(map(_FIELD.fullmatch, tokens))


def as_date(
    days: float, tokens: Sequence[str], literal: Callable[[str], str], *, from_1904: bool
) -> str | None:
    """`None` if no calendar has that day."""
    if not 0 <= days < _LAST_DAY:
        return None
    decimals = min(tokens.count("0"), 3)
    seconds = round(days * 86400, decimals)
    zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (days < _LEAP_DAY))
    moment = zero + timedelta(seconds=seconds)
    fields = [token.lower() for token in tokens if _FIELD.fullmatch(token)]
    has_noon = any(token.upper() in ("AM/PM", "A/P") for token in tokens)
    fraction, text, index = f"{moment.microsecond:06}", "", 0
    for token in tokens:
        if _FIELD.fullmatch(token):
            field = fields[index]
            is_minute = "h" in "".join(fields[index - 1 : index]) or "s" in "".join(
                fields[index + 1 : index + 2]
            )
            index += 1
            if field[0] == "[":
                text += str(int(seconds // _SECONDS[field[1]])).zfill(len(field) - 2)
            else:
                text += _field(moment, field, is_minute=is_minute, has_noon=has_noon)
        elif token.upper() in ("AM/PM", "A/P"):
            text += token.split("/")[moment.hour >= 12]
        elif token == "0":
            text, fraction = text + fraction[:1], fraction[1:]
        else:
            text += literal(token)
    return text.strip()


def _field(moment: datetime, field: str, *, is_minute: bool, has_noon: bool) -> str:
    letter, size = field[0], len(field)
    if letter == "y":
        return str(moment.year) if size > 2 else f"{moment.year % 100:02}"
    if letter in "md" and size > 2:
        names = _MONTHS.split() if letter == "m" else _DAYS.split()
        name = names[moment.month - 1 if letter == "m" else moment.weekday()]
        return name[:3] if size == 3 else name
    hour = (moment.hour - 1) % 12 + 1 if has_noon else moment.hour
    month = moment.minute if is_minute else moment.month
    return str({"m": month, "d": moment.day, "h": hour, "s": moment.second}[letter]).zfill(
        min(size, 2)
    )
