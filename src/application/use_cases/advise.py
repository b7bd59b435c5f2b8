"""Use case: tell an agent what is in a file that it should not read whole."""

from typing import NamedTuple

from attrs import frozen

from ..collection import Request
from ..settings.limits import READ_BYTES, READ_LINES, READ_TOKENS
from .count import Count
from .outline import Outline

_OUTLINE_TOKENS = 700
_READ_NATIVELY = ("pdf", "image")


class Advice(NamedTuple):
    """Why not to read it whole, and what is in it."""

    reason: str
    outline: str


@frozen
class Advise:
    """It knows the limits of Claude Code's Read tool."""

    count: Count
    outline: Outline

    def __call__(self, location: str, size: int) -> Advice | None:
        """`None` if the file, of `size` bytes, is fine to read as it is."""
        if reason := self._reason(location, size):
            return Advice(reason, self.outline(location, Request(max_tokens=_OUTLINE_TOKENS)).text)
        return None

    def _reason(self, location: str, size: int) -> str | None:
        rows = self.count.readers.formats_of(location)
        if any(row.is_binary and row.name not in _READ_NATIVELY for row in rows):
            return "is an office file, which Read does not show as text"
        if rows and all(row.kind == "transcript" for row in rows):
            return "is a raw caption file, which costs far more to read than its speech"
        if size <= READ_BYTES or any(row.is_binary for row in rows):
            sizes = self.count.file(location, ["claude"], None, max(size, 1))
            if sizes.tokens["claude"] <= READ_TOKENS and sizes.lines <= READ_LINES:
                return None
        return "is too large to read at once"
