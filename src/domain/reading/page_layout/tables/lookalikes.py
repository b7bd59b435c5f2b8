"""Text that lines up and is no table: charts, code, contents, lists and columns of prose."""

import re
from itertools import pairwise
from statistics import median_low

from ..pages.marks import TICKED, UNTICKED, WORD, is_figure
from ..pages.model import CellLines, Phrase, PrintedTable
from ..pages.wrapping import reads_on
from ..thresholds import Prose, Tables
from .labels import holds_its_labels, labels_row

_MOST = 0.7
_MONOSPACED_SHARE = 0.9
_LONGEST_MEAN_CELL_OF_PAIRS = 30
_FEWEST_TICKS = 4
_LETTER_OR_DIGIT = re.compile(r"\w")
ITEM_MARK = re.compile(
    r"[\dA-Z]*(?:\.\d+)+\.?|\[\w+\]|\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4})[.)]|\W{1,3}|[a-z]"
)
_TICK = re.compile(r"-?[$€£]?\d[\d., ]{0,15}%?")
_YEARS = range(1800, 2200)


def is_drawn_table(table: PrintedTable) -> bool:
    """Whether a grid holds a table. A chart has one too, but few labels side by side in it."""
    rows = table.rows
    filled = [sum(map(bool, row)) for row in rows]
    return (
        len(rows) > max(table.header_rows, 1)
        and 2 * sum(count > 1 for count in filled) >= len(rows)
        and sum(filled) >= Tables.LEAST_DRAWN_SHARE * len(rows) * len(rows[0])
        and not _has_an_axis(rows)
    )


def is_aligned_table(table: PrintedTable, *, is_framed: bool, is_typed: bool) -> bool:
    """Whether text that lines up is a table.

    `is_framed`: rules stand above and below. `is_typed`: the page is monospaced.
    """
    rows = [row for row in table.rows if sum(map(bool, row)) > 1]
    width = len(table.rows[0])
    if len(rows) > 1 and _is_labelled(rows):
        return True
    # A line item's description may take many lines.
    fewest = 0 if width > 3 else len(table.rows) / 2
    if len(rows) < max(2 if is_framed else Tables.FEWEST_ROWS, fewest):
        return False
    least = Tables.LEAST_DRAWN_SHARE if is_framed else Tables.LEAST_FILLED_SHARE
    filled = sum(bool(cell) for row in rows for cell in row)
    if filled < least * width * len(rows) and not _is_fully_headed(table):
        return False
    body = rows[table.header_rows :]
    columns = [[cell for cell in column if cell] for column in zip(*body, strict=True)]
    has_figures = any(_holds_figures(column) for column in columns[1:])
    # The labels of figures are indented to any depth.
    lined_up = columns[1:] if has_figures and width > 2 else columns
    if not body or sum(map(_is_aligned, lined_up)) < (_MOST if is_framed else 0.9) * len(lined_up):
        return False
    if _has_an_axis(rows) or _is_list(rows):
        return False
    phrases = [phrase for row in rows for cell in row for phrase in cell]
    if _share(phrases, [phrase for phrase in phrases if phrase.monospaced]) > _MONOSPACED_SHARE:
        return (
            is_typed and has_figures and table.header_rows > 0 and len(body) >= Tables.FEWEST_ROWS
        )
    if table.filler and not is_framed and sum(map(_holds_figures, columns[1:])) < 2:
        return not all(cell[0].text.isalnum() for cell in columns[-1])
    return is_framed or _is_plainly_tabular(rows, phrases, has_figures)


def has_values_beside_labels(table: PrintedTable) -> bool:
    """Whether most rows hold a label and its value, so that their lines must stay whole."""
    rows = [cells for row in table.rows if len(cells := [cell for cell in row if cell]) > 1]
    labelled = sum(
        holds_its_labels(row) or (len(row) > 2 and all(is_figure(c[0].text) for c in row[1:]))
        for row in rows
    )
    values = [line for row in table.rows for line in row[-1]]
    is_prose = 4 * sum(reads_on(*pair) for pair in pairwise(values)) > len(values)
    return 2 * labelled > len(rows) and not (
        is_prose or any(map(_holds_prose, rows)) or _has_an_axis(table.rows)
    )


def _holds_prose(row: list[CellLines]) -> bool:
    """Whether a row has the rest of a sentence, or a long line that no colon or figure explains."""
    lines = [line.text for cell in row for line in cell]
    if any(text[0].islower() and len(text.split()) >= Prose.FEWEST_WRAPPED_WORDS for text in lines):
        return True
    label, *values = (cell[0].text for cell in row)
    is_long = any(len(text) > Prose.PROSE_LINE_CHARACTERS for text in lines)
    return is_long and not (label.endswith(":") or all(map(is_figure, values)))


def _is_labelled(rows: list[list[CellLines]]) -> bool:
    """Whether short values stand under a row of labels, or most rows have several labels."""
    cells = [cell for row in rows for cell in row if cell]
    if any(cell[0].monospaced or cell[0].wide_gaps for cell in cells) or _is_list(rows):
        return False
    if len(rows[0]) > 2 and 2 * sum(map(holds_its_labels, rows)) > len(rows):
        return True
    is_prose = any(reads_on(*pair) for cell in cells for pair in pairwise(cell))
    return labels_row(*rows[:2]) and (not is_prose or any(is_figure(c[0].text) for c in cells))


def _is_fully_headed(table: PrintedTable) -> bool:
    """Whether every column has a title that its cells line up with, however few they are."""
    titles, *body = table.rows
    columns = [[cell for cell in column if cell] for column in zip(*body, strict=True)]
    return (
        len(titles) > 2
        and all(cell and WORD.search(cell[0].text) for cell in titles)
        and 2 * sum(map(bool, columns)) > len(titles)
        and all(_is_aligned(column, Tables.EXACT_EMS) for column in columns)
    )


def _share(phrases: list[Phrase], some: list[Phrase]) -> float:
    return sum(len(phrase.text) for phrase in some) / sum(len(phrase.text) for phrase in phrases)


def _holds_figures(column: list[CellLines]) -> bool:
    return sum(is_figure(cell[0].text) for cell in column) > _MOST * len(column)


def _is_plainly_tabular(
    rows: list[list[CellLines]], phrases: list[Phrase], has_figures: bool
) -> bool:
    """Whether text without rules is a table, and no formula, glossary or index."""
    if 2 * sum(1 for phrase in phrases if _LETTER_OR_DIGIT.search(phrase.text)) <= len(phrases):
        return False
    if has_figures:
        return len(rows[0]) > 2 or any(WORD.search(phrase.text) for phrase in phrases)
    if _is_justified(rows):
        return False
    is_drawn_downward = all(
        below[0][0].order < above[-1][0].order
        for above, below in pairwise(row for row in rows if row[0] and row[-1])
    )
    _, *columns = zip(*rows[1:], strict=True)
    if not all(_is_aligned(list(filter(None, column)), Tables.EXACT_EMS) for column in columns):
        return False
    if len(rows[0]) > 2:
        return not is_drawn_downward or all(map(all, rows))
    is_headed = all(phrase.bold for cell in rows[0] for phrase in cell)
    mean_cell = sum(len(phrase.text) for phrase in phrases) / (2 * len(rows))
    return not is_drawn_downward and (is_headed or mean_cell <= _LONGEST_MEAN_CELL_OF_PAIRS)


def _is_justified(rows: list[list[CellLines]]) -> bool:
    """Whether the gaps are stretched spaces: rows end flush, and most open in lower case."""
    lines = [[line for cell in row for line in cell] for row in rows]
    ends = [max(line.right for line in row) for row in lines]
    is_flush = max(ends) - min(ends) < Tables.EXACT_EMS * lines[0][0].size
    return is_flush and 2 * sum(row[0].text[0].islower() for row in lines) > len(rows)


def _is_aligned(column: list[CellLines], ems: float = Tables.INDENT_EMS) -> bool:
    """Whether most cells share their left edge, right edge or middle."""
    cells = [cell[0] for cell in column]
    for weight in (0, 1, 0.5) if cells else ():
        places = [cell.left + weight * (cell.right - cell.left) for cell in cells]
        usual = median_low(places)
        if sum(abs(place - usual) < ems * cells[0].size for place in places) >= _MOST * len(cells):
            return True
    return not cells


def _is_list(rows: list[list[CellLines]]) -> bool:
    labels = [row[0][0].text for row in rows if row[0]]
    marks = sum(bool(ITEM_MARK.fullmatch(text)) for text in labels)
    if labels and all(label.startswith((TICKED, UNTICKED)) for label in labels):
        return True
    if len(rows[0]) > 2:
        return False
    values = [row[1] for row in rows if row[1]]
    is_numbered = all(map(str.isdecimal, labels))
    return (is_numbered or marks > _MOST * len(labels)) and not _holds_figures(values)


def _has_an_axis(rows: list[list[CellLines]]) -> bool:
    """Whether the first column counts down in even, round steps, as on a chart."""
    texts = (line.text.replace("−", "-") for row in rows for line in row[0])
    ticks = [int(re.sub(r"[^\d-]", "", text)) for text in texts if _TICK.fullmatch(text)]
    steps = [above - below for above, below in pairwise(ticks)]
    if len(ticks) < _FEWEST_TICKS or (usual := median_low(steps)) <= 0:
        return False
    is_round = min(ticks) <= 0 or (usual % 5 == 0 and not all(tick in _YEARS for tick in ticks))
    return is_round and steps.count(usual) > _MOST * len(steps)
