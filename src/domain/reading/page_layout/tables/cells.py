"""From a table's layout to its cells."""

from itertools import pairwise

from ..pages.marks import RIGHT_TO_LEFT, is_figure
from ..pages.model import CellLines, Phrase, PrintedTable, ink
from ..pages.wrapping import drop
from .header import header_length, header_rows
from .layout import TableLines
from .rows import Row, body_rows

_MOST_MERGED_LINES = 6
_MERGED_LINE_EMS = 1.7
_CENTRED_EMS = 2.0


def table_of(layout: TableLines, phrases: list[Phrase]) -> PrintedTable:
    """The table that takes the place of `phrases`."""
    length = header_length(layout)
    header = header_rows(layout, length or 0)
    rows = body_rows(layout, length or 0)
    body = [_cells(row, layout) for row in rows]
    if layout.is_grid:
        _merge_downward(body, rows, layout)
    table = printed_table(header + body, 1 if length is None else len(header), phrases)
    table.filler = ink(phrases) - ink(piece.phrase for line in layout.lines for piece in line)
    return table


def printed_table(
    rows: list[list[CellLines]], header_rows: int, phrases: list[Phrase]
) -> PrintedTable:
    """The table of `rows`, which hold `phrases`. In right-to-left script it starts at the right."""
    if _is_right_to_left(phrases) and _runs_rightward(rows):
        rows = [row[::-1] for row in rows]
    return PrintedTable(
        rows,
        header_rows,
        min(phrase.left for phrase in phrases),
        max(phrase.right for phrase in phrases),
        min(phrase.y for phrase in phrases),
        min(phrase.order for phrase in phrases),
        phrases[-1].size,
        0,
        min((phrase.block for phrase in phrases if phrase.block), default=0),
    )


def _runs_rightward(rows: list[list[CellLines]]) -> bool:
    lefts = max(([cell[0].left for cell in row if cell] for row in rows), key=len)
    return lefts[0] < lefts[-1]


def _is_right_to_left(phrases: list[Phrase]) -> bool:
    text = "".join([phrase.text for phrase in phrases])
    return not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def _cells(row: Row, layout: TableLines) -> list[CellLines]:
    cells, pieces = layout.cells(*row), [piece for line in row for piece in line]
    # Words that stand alone over the figures, such as their unit, hold for each column.
    (phrase, first, last, is_amount), *others = pieces
    if first and not others and not is_amount:
        left, right = layout.columns[0].right, layout.columns[-1].right
        is_centred = any(
            abs(phrase.left + phrase.right - start - right) < 2 * _CENTRED_EMS * phrase.size
            for start in (left, layout.columns[1].left, (left + layout.columns[1].left) / 2)
        )
        if (
            is_centred
            and not layout.is_grid
            and not layout.columns[first].lines_up(phrase.left, phrase.right)
        ):
            first, last = 1, len(cells) - 1
        cells[first : last + 1] = [[phrase]] * (last - first + 1)
    return cells


def _merge_downward(body: list[list[CellLines]], rows: list[Row], layout: TableLines) -> None:
    """Repeat a cell that spans rows in each, so that every value keeps its label."""
    borders = [layout.rules_between(a[-1][0].phrase, b[0][0].phrase) for a, b in pairwise(rows)]
    left, right = layout.columns[0].middle, layout.columns[-1].middle
    if all(not rules or (rules[0].start < left and right < rules[0].end) for rules in borders):
        return
    for index, column in enumerate(layout.columns):
        x, start = column.middle, 0
        for end, rules in enumerate([*borders, []], 1):
            if rules and not any(rule.start < x < rule.end for rule in rules):
                continue
            if end - start > 1 and (merged := _as_one([row[index] for row in body[start:end]])):
                for row in body[start:end]:
                    row[index] = merged
            start = end


def _as_one(cells: list[CellLines]) -> CellLines:
    """The lines of cells that no rule parts, unless each row has a text of its own."""
    lines = [line for cell in cells for line in cell]
    if len(lines) > _MOST_MERGED_LINES or any(drop(*p) > _MERGED_LINE_EMS for p in pairwise(lines)):
        return []
    if len(lines) > 1 and all(is_figure(line.text) for line in lines):
        return []
    return [] if all(cells) and not all(cell[0].text[0].islower() for cell in cells[1:]) else lines
