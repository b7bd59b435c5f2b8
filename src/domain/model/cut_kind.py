"""Where the cut between two chunks fell."""

from enum import StrEnum


class CutKind(StrEnum):
    """The kinds of cut, the best first. The index stores these names."""

    HEADING = "heading"
    SPEAKER = "speaker"
    BLOCK = "block"
    """The edge of a table, list, definition or record."""
    PARAGRAPH = "paragraph"
    ROW = "row"
    SENTENCE = "sentence"
    LINE = "line"
    SEGMENT = "segment"
    WORD = "word"
    INSIDE_WORD = "inside_word"
