"""Times as people write them."""

import re

from ..base.errors import ArgumentError

_CLOCK = re.compile(r"(?:(?:(\d{1,6}):)?(\d{1,6}):)?(\d{1,9})(?:[.,](\d{1,3})\d*)?", re.ASCII)


def format_clock(milliseconds: int) -> str:
    """Return `milliseconds` as `01:02:03`, rounded down."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


def cited_times(start_ms: int, end_ms: int) -> str:
    """Return `00:01:02-00:01:09`: whole seconds, which take in speech that starts at `end_ms`."""
    return f"{format_clock(start_ms)}-{format_clock(end_ms + 1000)}"


def parse_clock(text: str) -> int:
    """The milliseconds in `1:02:03`, `62:03` or `3723.5`."""
    found = _CLOCK.fullmatch(text.strip())
    if found:
        hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
        if not ((found[1] and minutes > 59) or (found[2] and seconds > 59)):
            fraction = int((found[4] or "").ljust(3, "0"))
            return ((hours * 60 + minutes) * 60 + seconds) * 1000 + fraction
    raise ArgumentError(f"{text!r} is not a time. Write it as 1:02:03, 62:03 or seconds.")
