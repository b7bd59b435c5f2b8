"""The user's own pattern for what opens a turn."""

from ....base.errors import ArgumentError
from ....base.text.patterns import LinePattern
from .label_counts import ParsedRow
from .openings import OpeningStyle, TurnOpening

_STATED = OpeningStyle("{}", separator=":")


class TurnPattern:
    """Reads openings by the groups `speaker`, `time`, `end` and `text`."""

    def __init__(self, pattern: str) -> None:
        self._pattern = LinePattern(pattern, "turn_pattern")
        groups = self._pattern.groups
        if groups.isdisjoint({"speaker", "time"}) or groups - {"speaker", "time", "end", "text"}:
            raise ArgumentError(
                "the turn pattern needs a group named speaker or time, as in '(?P<speaker>\\w+):'. "
                "The only other names are end and text."
            )
        self.has_time = "time" in groups

    def opening(self, parsed: ParsedRow) -> TurnOpening | None:
        """How the row opens a turn, if the pattern matches it."""
        return self._read(parsed.row.text)

    def label(self, line: str, _index: int) -> tuple[str | None, str] | None:
        """The speaker and the speech in a line of a cue."""
        opening = self._read(line)
        return (opening.name, opening.speech) if opening else None

    def _read(self, line: str) -> TurnOpening | None:
        found = self._pattern.match(line)
        if found is None:
            return None
        groups = {name: value.strip() for name, value in found.groupdict().items() if value}
        speech = f"{groups.get('text', '')}{line[found.end() :]}".strip()
        name, start, end = map(groups.get, ("speaker", "time", "end"))
        return TurnOpening(_STATED, name, speech, start, end) if name or start else None
