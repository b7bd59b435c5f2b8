"""A cue, as every format of captions has it."""

from typing import NamedTuple


class Cue(NamedTuple):
    """One cue, whose `payload` may still hold tags and labels."""

    line: int | None
    start_ms: int | None
    end_ms: int | None
    speaker: str | None
    """Set where the cue's identifier names one."""
    payload: str
