"""Which printed lines of a table's body form one row."""

import re
from itertools import accumulate, pairwise

from ..pages.model import Phrase
from ..pages.wrapping import drop, ends_early
from ..thresholds import Prose, Tables
from .columns import Columns
from .labels import is_label, labels_row
from .layout import TableLines
from .pieces import CellPiece, Line, is_data

Row = list[Line]

_STAGGER_EMS = 0.85
_PADDING_EMS = 0.15
_FEWEST_RULED_ROWS = 3
_FEWEST_UNRULED_ROWS = 3
_CHARACTER_EMS = 0.5
_OPEN_RANGE = re.compile(r"\d[-–]$")
_OPEN_END = re.compile(r"(?:[^\W\d][-/,]|&|\b(?:and|or|of|the|in|for|to|with|by|per|from))$")


def body_rows(layout: TableLines, start: int) -> list[Row]:
    """The rows from line `start` on. The lines between two rules are one row, or unruled rows."""
    bands: list[Row] = []
    for index in range(start, len(layout.lines)):
        if not bands or (layout.rules_above if layout.is_grid else layout.is_closed_above)(index):
            bands.append([])
        bands[-1].append(layout.lines[index])
    parted = [_unruled_rows(band, layout) if band[1:] else [band] for band in bands]
    counts = [sum(map(_is_complete, rows)) for rows in parted]
    is_ruled = len(bands) >= _FEWEST_RULED_ROWS and (
        layout.is_grid or 2 * sum(count < 2 for count in counts) > len(bands)
    )
    rows: list[Row] = []
    for band, unruled, count in zip(bands, parted, counts, strict=True):
        is_one = is_ruled or (layout.is_grid and count < _FEWEST_UNRULED_ROWS)
        is_records = bool(unruled[1:]) and _holds_records(unruled)
        rows += _parted_at_labels(band, layout) if is_one and not is_records else unruled
    return rows


def _parted_at_labels(lines: list[Line], layout: TableLines) -> list[Row]:
    if all(_are_whole_pairs(above, line, layout) for above, line in pairwise(lines)):
        return [[line] for line in lines]
    rows = [lines[:1]]
    for line in lines[1:]:
        if _opens_with_label(line, rows[-1], layout):
            rows.append([])
        rows[-1].append(line)
    return rows


def _are_whole_pairs(above: Line, line: Line, layout: TableLines) -> bool:
    """Whether both lines are a label and a value, and neither cell was broken for lack of room."""
    return len(above) == len(line) == len(layout.columns) == 2 and all(
        ends_early(upper.phrase, lower.phrase, column.right)
        and not (_goes_on(lower.phrase) or _OPEN_END.search(upper.phrase.text))
        for upper, lower, column in zip(above, line, layout.columns, strict=True)
    )


def _opens_with_label(line: Line, row: Row, layout: TableLines) -> bool:
    """Whether `line` starts with a label of its own, under one that is complete."""
    label, *values = line
    above = [piece.phrase for earlier in row for piece in earlier if piece.first == label.first]
    if not above or label.is_figure or _goes_on(label.phrase):
        return False
    if above[-1].text[-1] == ":":
        return label.phrase.text[-1] == ":" or bool(
            values and is_label(label.phrase, values[0].phrase)
        )
    if not (values and row[-1][1:]):
        return False
    is_short = ends_early(above[-1], label.phrase, values[0].phrase.left)
    if is_label(label.phrase, values[0].phrase):
        return is_short or values[0].is_figure
    return is_short and line[-1].is_figure and row[-1][-1].is_figure


def _is_complete(row: Row) -> bool:
    return any(not line[0].first for line in row) and any(line[-1].first for line in row)


def _holds_records(rows: list[Row]) -> bool:
    """Whether figures stand one below the other, each with a label, or else many of them."""
    records = [
        row
        for row in rows
        if any(is_data(line) and line[-1].phrase.text[0] != "(" for line in row)
        or sum(piece.is_figure for line in row for piece in line) > 3
    ]
    labels = [row[0][0] for row in records if not row[0][0].first]
    is_wide = all(sum(map(len, row)) > 2 for row in records)
    labelled = sum(not _goes_on(label.phrase) for label in labels)
    return labelled > 1 or (len(records) >= _FEWEST_UNRULED_ROWS and (is_wide or len(labels) > 2))


def _unruled_rows(lines: list[Line], layout: TableLines) -> list[Row]:
    drops = [drop(above[0].phrase, line[0].phrase) for above, line in pairwise(lines)]
    pitches = sorted(
        d for d, line in zip(drops, lines[1:], strict=True) if len(line) > 1 and not line[0].first
    )
    padded = pitches[len(pitches) // 2] - _PADDING_EMS if pitches else 0
    drawn = _as_drawn(lines)
    rows = [lines[:1]]
    for index, (line, fall) in enumerate(zip(lines[1:], drops, strict=True), 1):
        row = rows[-1]
        last = {piece.first: piece for above in row for piece in above if piece.first}
        figures = {
            n for n, p in last.items() if p.is_figure and not _OPEN_RANGE.search(p.phrase.text)
        }
        # Figures may stand half a line lower, centred beside a label that wraps.
        is_beside_next = index < len(drops) and drops[index] < _STAGGER_EMS <= fall
        pieces = line + lines[index + 1] if is_beside_next else line
        if (
            any(piece.is_figure and piece.first in figures for piece in pieces)
            or _opens_with_label(line, row, layout)
            or _is_labels_and_values(row[-1], line, layout)
        ) or (
            figures and len(line) == 1 and _opens_next_label(line[0], lines[index + 1 : index + 2])
        ):
            is_same = False
        elif index in drawn or fall < _STAGGER_EMS:
            is_same = drawn.get(index, True)
        else:
            is_tight = fall < padded and not is_data(line)
            is_drawn_within = (
                len(line) == 1
                and lines[0][-1].phrase.order < line[0].phrase.order < row[0][-1].phrase.order
            )
            is_same = fall < wrapping_ems(line, layout.columns) and (
                is_tight or is_drawn_within or _is_wrapped(row, line, layout)
            )
        if is_same:
            row.append(line)
        else:
            rows.append([line])
    return rows


def _opens_next_label(piece: CellPiece, below: list[Line]) -> bool:
    """Whether a lone line starts the label that the line below ends, beside its figures."""
    return not (piece.first or _goes_on(piece.phrase)) and any(
        not line[0].first and _goes_on(line[0].phrase) and is_data(line) for line in below
    )


def wrapping_ems(line: Line, columns: Columns) -> float:
    """How far below a cell's last line the next may be. Far, if it could start no row."""
    is_inner = len(line) == 1 and line[0].first and len(columns) > 2
    return Prose.WIDEST_LEADING_EMS if is_inner else Tables.WRAPPED_LINE_EMS


def _is_labels_and_values(above: Line, line: Line, layout: TableLines) -> bool:
    """Whether either line is labels for the other, as bold names are over their values."""
    upper, lower = layout.cells(above), layout.cells(line)
    return labels_row(upper, lower) or labels_row(lower, upper)


def _as_drawn(lines: list[Line]) -> dict[int, bool]:
    """Whether a line is in the row of the one above, where the order of drawing tells.

    Most programs draw a row cell by cell. Then a line that was begun before the last one ended is
    in its row, and a step to the left starts the next row.
    """
    orders = [[piece.phrase.order for piece in line] for line in lines]
    reached = list(accumulate(map(max, orders), max))
    to_come = list(accumulate(map(min, reversed(orders)), min))[::-1]
    together = [n for n in range(1, len(lines)) if to_come[n] < reached[n - 1]]
    drawn = sorted((p.phrase.order, p.first, n) for n, line in enumerate(lines) for p in line)
    returns = [at for at in range(1, len(drawn)) if drawn[at][1] < drawn[at - 1][1]]
    if not (together and 2 <= len(returns) < len(lines) - len(together)):
        return {}
    tops = (min(n for *_, n in drawn[start:end]) for start, end in pairwise([*returns, None]))
    return dict.fromkeys(tops if together[1:] else (), False) | dict.fromkeys(together, True)


def _goes_on(phrase: Phrase) -> bool:
    return phrase.text[0].islower() or (phrase.text[0] == "(" and phrase.text[1:2].isalpha())


def _is_wrapped(row: Row, line: Line, layout: TableLines) -> bool:
    """Whether the words of `line` continue the cells of `row`."""
    above = {piece.first: piece for earlier in row for piece in earlier}
    label = line[0]
    if label.first:
        if is_data(line):
            return list(above) == [0] or all(p.first in above for p in line)
        is_under = all(p.first in above and not above[p.first].is_figure for p in line)
        return is_under or (len(line) == 1 and _goes_on(label.phrase))
    if 0 not in above:
        return len(line) > 1 and any(p.first in above and _goes_on(p.phrase) for p in line[1:])
    before = above[0].phrase
    if before.bold != label.phrase.bold or before.text[-1] == ":":
        return False
    if len(line) > 1 and len(above) > 1:
        is_open = _goes_on(label.phrase) and not _goes_on(row[0][0].phrase)
        return is_open and (len(line) < len(above) or all(_goes_on(p.phrase) for p in line))
    if _OPEN_END.search(before.text) or (_goes_on(label.phrase) and not _goes_on(row[0][0].phrase)):
        return True
    word = (len(label.phrase.text.partition(" ")[0]) + 1) * _CHARACTER_EMS * before.size
    is_full = before.right + word > layout.columns[1].left - before.size and " " in before.text
    return is_full and above[0].last == 0 and label.phrase.left >= before.left - 1
