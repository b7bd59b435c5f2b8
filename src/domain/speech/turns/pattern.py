"""The user's own pattern for what opens a turn."""

import re
from math import prod
from time import process_time
from typing import TYPE_CHECKING

from ...errors import ArgumentError, InputError
from .openings import Opening, Shape
from .tally import Candidate

if TYPE_CHECKING:
    import regex

_GROUPS = {"speaker", "time", "end", "text"}
_STATED = Shape("{}", separator=":")
_LEAST_REPEATS = re.compile(r"\{(\d{1,12})")
_MAX_REPEATS = 100_000  # The library writes out nested repeats when it compiles them.
_FREE_SECONDS = 2.0
_SECONDS_PER_LINE = 1e-4


def compile_pattern(pattern: str) -> "regex.Pattern[str]":
    import regex

    if not isinstance(pattern, str):
        raise ArgumentError(f"turn_pattern must be a string, not {type(pattern).__name__}.")
    counts = (int(n) or 1 for n in _LEAST_REPEATS.findall(pattern))
    if prod(counts if "){" in pattern else [max(counts, default=1)]) > _MAX_REPEATS:
        raise ArgumentError("the turn pattern repeats too much. Write + in place of large counts.")
    try:
        compiled = regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise ArgumentError(f"the turn pattern is no regular expression: {error}.") from None
    if {"speaker", "time"}.isdisjoint(compiled.groupindex) or compiled.groupindex.keys() - _GROUPS:
        raise ArgumentError(
            "the turn pattern needs a group named speaker or time, as in '(?P<speaker>\\w+):'. "
            "The only other names are end and text."
        )
    return compiled


class TurnPattern:
    """Matches at the start of lines, within a time that grows only with their number."""

    def __init__(self, pattern: str) -> None:
        self._pattern = compile_pattern(pattern)
        self._seconds_left = _FREE_SECONDS
        self.has_time = "time" in self._pattern.groupindex

    def opening(self, candidate: Candidate) -> Opening | None:
        """How the row opens a turn, if the pattern matches it."""
        return self._read(candidate.row.text)

    def label(self, line: str, _index: int) -> tuple[str | None, str] | None:
        """The speaker and the speech in a line of a cue."""
        opening = self._read(line)
        return (opening.name, opening.speech) if opening else None

    def _read(self, line: str) -> Opening | None:
        began = process_time()
        try:
            found = self._pattern.match(line, timeout=max(self._seconds_left, _SECONDS_PER_LINE))
        except TimeoutError:
            found, self._seconds_left = None, 0
        self._seconds_left += _SECONDS_PER_LINE - (process_time() - began)
        if self._seconds_left <= 0:
            raise InputError(
                "takes too long to match with --turn-pattern. Take out nested repeats, as in (a+)+."
            )
        if found is None:
            return None
        groups = {name: value.strip() for name, value in found.groupdict().items() if value}
        speech = f"{groups.get('text', '')}{line[found.end() :]}".strip()
        name, start, end = map(groups.get, ("speaker", "time", "end"))
        return Opening(_STATED, name, speech, start, end) if name or start else None
