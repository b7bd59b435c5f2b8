"""A chart's stored numbers, as its sheet shows dates and percentages."""

import re
from datetime import date, timedelta

_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.|General')
_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")
_DAY_ZERO = date(1899, 12, 30)
_LAST_DAY = (date.max - _DAY_ZERO).days


def as_shown(stored: str, format_code: str) -> str:
    """`stored`, which may be no number, without the noise of binary fractions."""
    if not _NUMBER.fullmatch(stored):
        return stored
    value, code = float(stored), _LITERALS.sub("", format_code).lower()
    if ("y" in code or "d" in code) and 0 < value < _LAST_DAY:
        return (_DAY_ZERO + timedelta(int(value))).isoformat()
    if "%" in code:
        return f"{value * 100:.12g}%"
    return f"{value:.15g}" if "." in stored and len(stored) > 16 else stored
