"""The thresholds that are tuned together. One that serves a single rule stands beside that rule."""

from typing import Final


class Prose:
    """What running text looks like. Every step goes by these."""

    CHARACTER_EMS: Final = 0.6
    """A generous width for one character."""
    WIDEST_LEADING_EMS: Final = 1.9
    """The farthest that a wrapped line stands below the last, in a cell or beside other text."""
    APART_EMS: Final = 1.7
    """A line that is farther than this from the next stands by itself."""
    CELL_GAP_EMS: Final = 2.5
    """A wider gap in a line is as between cells. Those of justified prose are narrower."""
    FULL_LINE_CHARACTERS: Final = 30
    """A line that is longer may have filled its column."""
    PROSE_LINE_CHARACTERS: Final = 35
    """A line that is longer is taken for prose, and not for a label."""
    FEWEST_WRAPPED_WORDS: Final = 4
    """A line of fewer words does not show that its sentence runs on."""


class Tables:
    """What it takes to be a table. Run `benchmarks.table_score` and `.sentences` after a change."""

    NARROWEST: Final = 80.0
    """Shorter rules underline words, and frame no table."""
    TALLEST_HEADER: Final = 60.0
    """How far a header may stand above the first rule."""
    FRAME_EMS: Final = 2.6
    """How near to its first and last row the rules of a framed table are."""
    FARTHEST_ROW_EMS: Final = 4.0
    """More space than this ends a table."""
    WRAPPED_LINE_EMS: Final = 1.5
    """A line that is closer to the one above may be the rest of its cell."""
    FEWEST_ROWS: Final = 3
    """The fewest rows of a table without rules."""
    LEAST_FILLED_SHARE: Final = 0.6
    """The share of cells that must hold text, in a table that only its gaps show."""
    LEAST_DRAWN_SHARE: Final = 0.3
    """The share of cells that must hold text, where rules show the columns."""
    INDENT_EMS: Final = 2.0
    """How far the cells of a column may be out of line."""
    EXACT_EMS: Final = 0.3
    """How far they may be out of line where there are neither rules nor figures."""
    LEAST_BROKEN_SHARE: Final = 0.3
    """A column is running text if sentences cross this share of its cells' borders."""
    FEWEST_PASSAGE_LINES: Final = 10
    """A ruled cell with this many lines holds a passage, and no value."""
    LEAST_GAPPED_SHARE: Final = 0.2
    """A grid only frames other tables if this share of its lines have columns inside a cell."""
    MOST_HEADER_LINES: Final = 12
    """The most lines of a header, in all its rows together."""
