"""What a reader left out on purpose, worded with the unit that it was counted in."""

from ..domain.index import ChunkIndex
from ..domain.wording import counted

# Every reader of documents counts characters.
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
    """Each kind with its amount: `page furniture (1,898 characters)`."""
    return [
        f"{kind.replace('_', ' ')} ({counted(count, _unit(kind, index))})"
        for kind, count in index.dropped.items()
    ]


def _unit(kind: str, index: ChunkIndex) -> str:
    return _TRANSCRIPT_UNITS.get(kind, "item") if index.is_transcript else "character"
