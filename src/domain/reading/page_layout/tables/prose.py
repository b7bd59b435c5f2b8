"""A table must beat prose: where the cells of a column read on, they are running text."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ..pages.marks import BULLET, OPEN_WORD, WORD, is_figure
from ..pages.model import LARGER, CellLines, Item, Phrase, PrintedTable, Region
from ..pages.wrapping import drop, ends_mid_phrase, is_finished, reads_on
from ..thresholds import Prose, Tables
from .layout import TableLines
from .pieces import Line

_FULL_LINE_SHARE = 0.6
_FULL_LINE_CHARACTERS = 25


def is_running_text(table: PrintedTable) -> bool:
    """Whether the rows cut through sentences, and no keys stand beside them."""
    columns = [[cell for cell in column if cell] for column in zip(*table.rows, strict=True)]
    cuts = [cut for column in columns if (cut := _cuts(column))]
    if not cuts:
        return False
    if len(columns[0]) == len(table.rows) and not any(" " in c[0].text for c in columns[0]):
        return False
    if any(_is_prose(column) and _cuts(column) for column in columns):
        return True
    # Entries that are written in lower case only seem to read on.
    return 2 * len(cuts) >= len(columns) and any(_is_mid_phrase(*at) for cut in cuts for at in cut)


def _cuts(column: list[CellLines]) -> list[tuple[Phrase, Phrase]]:
    """The lines on either side of each border that a sentence crosses, if many do."""
    joints = [(above[-1], below[0]) for above, below in pairwise(column)]
    cut = [(a, b) for a, b in joints if drop(a, b) < Prose.WIDEST_LEADING_EMS and reads_on(a, b)]
    if not cut or len(cut) < Tables.LEAST_BROKEN_SHARE * len(joints):
        return []
    widest = max(line.right - line.left for cell in column for line in cell)
    full = sum(above.right - above.left > _FULL_LINE_SHARE * widest for above, _ in cut)
    return cut if 2 * full >= len(cut) else []


def _is_mid_phrase(above: Phrase, below: Phrase) -> bool:
    return (
        is_finished(below)
        or ends_mid_phrase(above)
        or bool(OPEN_WORD.fullmatch(below.text.partition(" ")[0]))
    )


def _is_prose(column: list[CellLines]) -> bool:
    """Whether the lines are long, and have a sentence's capitals or stops."""
    lines = [line.text for cell in column for line in cell]
    return sum(map(len, lines)) > _FULL_LINE_CHARACTERS * len(lines) and any(
        ". " in line or ", " in line or not line[0].islower() for line in lines
    )


def side_by_side_texts(layout: TableLines, phrases: list[Phrase]) -> list[Region]:
    """The texts that stand side by side in `layout`, unless a column only holds labels."""
    spans = {phrase: layout.columns.covered(phrase.left, phrase.right) for phrase in phrases}
    crossed = {column for first, last in spans.values() for column in range(first + 1, last + 1)}
    starts = [column for column in range(len(layout.columns)) if column not in crossed]
    sides: list[list[Phrase]] = [[] for _ in starts]
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        sides[bisect_right(starts, spans[phrase][0]) - 1].append(phrase)
    if len(sides) < 2:
        return []
    if not (all(map(_has_wrapped_lines, sides)) or all(map(_is_labelled_figure, sides))):
        return []
    return [Region(region) for side in sides for region in _parted_at_titles(side)]


def _is_labelled_figure(lines: list[Phrase]) -> bool:
    """Whether they are one large number and the words below it."""
    return (
        len(lines) > 1
        and is_figure(lines[0].text)
        and all(lines[0].size > LARGER * line.size and WORD.search(line.text) for line in lines[1:])
    )


def _has_wrapped_lines(lines: list[Phrase]) -> bool:
    return any(
        0 < drop(above, below) < Prose.WIDEST_LEADING_EMS
        and reads_on(above, below)
        and not below.monospaced
        for above, below in pairwise(lines)
    )


def _parted_at_titles(column: list[Phrase]) -> Iterator[list[Item]]:
    region: list[Item] = [column[0]]
    for above, line in pairwise(column):
        if line.size > LARGER * above.size and region[1:]:
            yield region
            region = []
        region.append(line)
    yield region


def holds_passages(bands: list[list[Line]]) -> bool:
    """Whether a grid's cells hold whole passages with lists, so that it only arranges a page."""
    if max(map(len, bands)) < 2:
        return False
    cells: dict[tuple[int, int], list[Phrase]] = {}
    for index, band in enumerate(bands):
        for piece in (piece for line in band for piece in line):
            cells.setdefault((index, piece.first), []).append(piece.phrase)
    passages = {
        place: lines
        for place, lines in cells.items()
        if len(lines) >= Tables.FEWEST_PASSAGE_LINES
        or any(BULLET.match(line.text) for line in lines[1:])
    }
    if len(bands) == 1:
        return all(any(reads_on(*pair) for pair in pairwise(lines)) for lines in cells.values())
    # A table has a label for each row in its first column.
    return (
        any(column == 0 for _, column in passages)
        and 2 * sum(map(len, passages.values())) > sum(map(len, cells.values()))
        and all(
            any(reads_on(*pair) for pair in pairwise(lines)) or BULLET.match(lines[-1].text)
            for lines in passages.values()
        )
    )
