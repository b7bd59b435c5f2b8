"""A user's own regular expression, matched within a time that grows only with the text."""

import re
from math import prod
from time import process_time

import regex

from ..errors import ArgumentError, InputError

_LEAST_REPEATS = re.compile(r"\{(\d{1,12})")
_MAX_REPEATS = 100_000  # The library writes out nested repeats when it compiles them.
_FREE_SECONDS = 2.0
_SECONDS_PER_LINE = 1e-4


class LinePattern:
    """Matches at the start of one file's lines. `option` is its keyword, for messages."""

    def __init__(self, pattern: str, option: str) -> None:
        name = option.replace("_", " ")
        if not isinstance(pattern, str):
            raise ArgumentError(f"{option} must be a string, not {type(pattern).__name__}.")
        counts = (int(n) or 1 for n in _LEAST_REPEATS.findall(pattern))
        if prod(counts if "){" in pattern else [max(counts, default=1)]) > _MAX_REPEATS:
            raise ArgumentError(f"the {name} repeats too much. Write + in place of large counts.")
        try:
            self._pattern = regex.compile(pattern)
        except (regex.error, RecursionError, OverflowError, ValueError) as error:
            raise ArgumentError(f"the {name} is no regular expression: {error}.") from None
        self.groups = set(self._pattern.groupindex)
        self._flag = f"--{option.replace('_', '-')}"
        self._seconds_left = _FREE_SECONDS

    def match(self, line: str) -> "regex.Match[str] | None":
        """The match, or `InputError` once the time is used up."""
        began = process_time()
        try:
            found = self._pattern.match(line, timeout=max(self._seconds_left, _SECONDS_PER_LINE))
        except TimeoutError:
            found, self._seconds_left = None, 0
        self._seconds_left += _SECONDS_PER_LINE - (process_time() - began)
        if self._seconds_left <= 0:
            raise InputError(
                f"takes too long to match with {self._flag}. Take out nested repeats, as in (a+)+.",
                "timeout",
            )
        return found
