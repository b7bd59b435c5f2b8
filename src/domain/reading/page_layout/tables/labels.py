"""Labels and their values. A value stands beside its label or below it, and under no other."""

from attrs import evolve

from ..pages.marks import WORD, is_figure
from ..pages.model import LARGER, CellLines, Phrase, PrintedTable
from ..thresholds import Prose, Tables

_KEY_FIGURE_SIZE = 1.7
_Row = list[CellLines]


def is_label(label: Phrase, value: Phrase) -> bool:
    """Whether `label` is set apart from `value`: by a colon, by bold or by smaller type."""
    if len(label.text) > Prose.PROSE_LINE_CHARACTERS or value.text[-1] == ":":
        return False
    is_set_apart = (
        label.text[-1] == ":"
        or (label.bold and not value.bold)
        or LARGER * label.size < value.size < _KEY_FIGURE_SIZE * label.size
    )
    return is_set_apart and WORD.search(label.text) is not None and not is_figure(label.text)


def labels_row(labels: _Row, values: _Row) -> bool:
    """Whether the cells of one row are labels for those below them, and not for one another."""
    pairs = [(a[-1], b[0]) for a, b in zip(labels, values, strict=True) if a and b]
    return (
        len(pairs) > 1
        and len(pairs) == sum(map(bool, values))
        and all(is_label(*pair) for pair in pairs)
    )


def holds_its_labels(row: _Row) -> bool:
    """Whether a row has labels of its own, beside or above its values, and so heads no column."""
    first, *others = filled = [cell for cell in row if cell] or [[]]
    is_beside = bool(row[0]) and (
        is_label(first[-1], others[0][0]) if others else first[-1].text[-1] == ":"
    )
    return is_beside or all(cell[1:] and is_label(cell[0], cell[-1]) for cell in filled)


def lacks_its_labels(table: PrintedTable, phrases: list[Phrase]) -> bool:
    """Whether most rows start with a figure, and have words among `phrases` to their left."""
    starts = [next(filter(None, row))[0] for row in table.rows[table.header_rows :] if any(row)]
    beside = [
        phrase for phrase in phrases if phrase.right < table.left and WORD.search(phrase.text)
    ]
    labelled = sum(
        is_figure(start.text) and any(abs(phrase.y - start.y) < start.size / 4 for phrase in beside)
        for start in starts
    )
    return 2 * labelled > len(starts)


def lacks_its_figures(table: PrintedTable, phrases: list[Phrase]) -> bool:
    """Whether `table` is only the header of figures that stand right below it, among `phrases`."""
    if len(table.rows) > table.header_rows + 1:
        return False
    foot = max(line.y for row in table.rows for cell in row for line in cell)
    below = [
        p
        for p in phrases
        if 0 < p.y - foot < Tables.FRAME_EMS * p.size
        and table.left < p.right
        and p.left < table.right
    ]
    return 2 * sum(is_figure(phrase.text) for phrase in below) > len(table.rows[0])


def without_false_header(table: PrintedTable) -> PrintedTable:
    """`table`, with no header if its labels are among its rows.

    Where rows of labels and of values alternate, each label and its value become a row.
    """
    rows = table.rows
    turns = list(zip(rows[::2], rows[1::2], strict=False))
    if len(rows) == 2 * len(turns) > 2 and all(labels_row(*turn) for turn in turns):
        pairs = [
            [label, value] for turn in turns for label, value in zip(*turn, strict=True) if label
        ]
        return evolve(table, rows=pairs, header_rows=0)
    return evolve(table, header_rows=0) if all(map(holds_its_labels, rows[:2])) else table
