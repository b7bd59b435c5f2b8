"""What a reader left out on purpose, worded with the unit that it was counted in."""

from ...domain.base.wording import counted
from .index import ChunkIndex

# All else is counted in characters.
_TRANSCRIPT_UNITS = {
    "bylines": "line",
    "comments": "block",
    "doubled_cues": "cue",
    "drawings": "drawing",
    "exporter_lines": "line",
    "front_matter": "line",
    "line_numbers": "number",
    "rolling_duplicates": "line",
    "rules": "line",
    "turn_marks": "mark",
}


def left_out(index: ChunkIndex) -> list[str]:
    """Each kind that an index counts, with its amount."""
    return [described(*entry, is_speech=index.is_transcript) for entry in index.dropped.items()]


def described(kind: str, amount: int, *, is_speech: bool) -> str:
    """Word one kind with its amount, as in `page furniture (1,898 characters)`."""
    unit = _TRANSCRIPT_UNITS.get(kind, "character") if is_speech else "character"
    return f"{kind.replace('_', ' ')} ({counted(amount, unit)})"
