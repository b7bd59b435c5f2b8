"""What stands on a page. Lengths are points, with x along the text and y down the page."""

from collections.abc import Iterable
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, define

USUAL_SIZE = 10.0
SAME_LINE_EMS = 0.5
WIDE_GAP_EMS = 0.7
LARGER = 1.12
"""The ratio from which type counts as larger than other type."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Frame(NamedTuple):
    """The direction of a page's text, as a quarter turn."""

    cos: int
    sin: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


@define(eq=False)
class Run:
    """Words on one baseline. `order` is their place in the page's drawing order."""

    text: str
    left: float
    right: float
    y: float
    order: int
    size: float
    bold: bool
    monospaced: bool
    upright: bool
    wide_gaps: int = 0
    """Gaps between words, as between cells, in a line that was joined from several runs."""


Cell = list[str]
"""The lines of a table cell."""


@define(eq=False)
class Table:
    """Rows of equal length. `y` is the first baseline."""

    rows: list[list[Cell]]
    left: float
    right: float
    y: float
    order: int
    size: float
    has_bold_header: bool


class Field(NamedTuple):
    """A form field, as a line of text."""

    text: str
    box: Box


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int
    y: float | None


@define
class Page:
    frame: Frame
    box: Box
    runs: list[Run]
    tables: list[Table]
    fields: list[Field]
    has_pictures: bool
    is_one_image: bool


class Role(Enum):
    PROSE = auto()
    ITEM = auto()
    CODE = auto()
    FIELDS = auto()
    HEADING = auto()


@define(eq=False)
class Paragraph:
    """Lines that belong together. A heading for a bookmark that is not printed has none."""

    role: Role
    lines: list[Run] = Factory(list)
    level: int = 0
    title: str = ""


Item = Run | Table
Element = Paragraph | Table


def rows_of(runs: Iterable[Run]) -> list[list[Run]]:
    """Runs grouped by baseline, from the top, each group from the left."""
    rows: list[list[Run]] = []
    limit = float("-inf")
    for run in sorted(runs, key=attrgetter("y")):
        if run.y > limit:
            rows.append([run])
            limit = run.y + SAME_LINE_EMS * run.size
        else:
            rows[-1].append(run)
    for row in rows:
        if len(row) > 1:
            row.sort(key=attrgetter("left"))
    return rows


def table_of(rows: list[list[list[Run]]]) -> Table:
    """The table whose cells hold these runs."""
    runs = [run for row in rows for cell in row for run in cell]
    return Table(
        [[_lines(cell) for cell in row] for row in rows],
        min(run.left for run in runs),
        max(run.right for run in runs),
        min(run.y for run in runs),
        min(run.order for run in runs),
        runs[-1].size,
        has_bold_header=all(run.bold for cell in rows[0] for run in cell),
    )


def _lines(cell: list[Run]) -> Cell:
    if len(cell) < 2:
        return [run.text for run in cell]
    return [" ".join(run.text for run in row) for row in rows_of(cell)]
