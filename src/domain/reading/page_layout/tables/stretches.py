"""Which lines could be one table: those with gaps, and the lone lines between them."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from ..pages.marks import CAPTION, DOTTED_LINE, SENTENCE_END, WORD
from ..pages.model import LARGER, Phrase
from ..pages.wrapping import drop
from ..thresholds import Tables
from .columns import columns_by_gaps
from .labels import is_label
from .pieces import is_data

Lines = list[list[Phrase]]

_APART_EMS = 1.8
_APART_PITCHES = 1.4
_MOST_LONE_LABELS = 4
_LINE_ITEM_EMS = 3.0
_FEWEST_PARAGRAPH_LINES = 3
_PROSE_SHARE = 0.6
_LONGEST_MARK = 8
_LINES_COMPARED = 8


def stretches(lines: Lines) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch. Its first and last line have gaps."""
    for group in _unbroken(lines, [n for n, line in enumerate(lines) if _is_row(line)]):
        for part in _without_prose(lines, group):
            for rows in _of_one_shape(lines, part):
                if len(rows) > 1:
                    yield rows[0], rows[-1] + 1


def _is_row(line: list[Phrase]) -> bool:
    """Whether a line has cells. A caption has none, unless another stands beside it."""
    return len(line) > 1 and (not CAPTION.match(line[0].text) or bool(CAPTION.match(line[-1].text)))


def _unbroken(lines: Lines, rows: list[int]) -> list[list[int]]:
    groups = [rows[:1]]
    for above, row in pairwise(rows):
        if _is_break(lines[above : row + 1]):
            groups.append([])
        groups[-1].append(row)
    return [group for group in groups if len(group) > 1]


def _is_break(lines: Lines) -> bool:
    """Whether space, a caption, a title or prose parts the first line from the last."""
    drops = [drop(above[0], line[0]) for above, line in pairwise(lines)]
    above, *between, below = lines
    if max(drops) > Tables.FARTHEST_ROW_EMS or any(_is_no_cell(line[0].text) for line in between):
        return True
    if not between:
        return False
    size = max(above[0].size, below[0].size)
    if all(phrase.size > LARGER * size and WORD.search(phrase.text) for phrase, *_ in between):
        return True
    left, right = min(above[0].left, below[0].left), max(above[-1].right, below[-1].right)
    second = min(above[1].left, below[1].left)
    labels = [line[0] for line in between if line[0].left < second - line[0].size]
    reach = max(left + _PROSE_SHARE * (right - left), above[1].left, below[1].left)
    prose = [
        phrase for phrase in labels if phrase.right > reach and phrase.left < (left + second) / 2
    ]
    are_line_items = len(above) == len(below) > 2 and max(drops) < _LINE_ITEM_EMS
    is_far = len(labels) > _MOST_LONE_LABELS and not are_line_items
    if is_far or len(prose) > 1 or _is_paragraph(labels, above[0], below[0]):
        return True
    is_apart = min(drops[0], drops[-1]) > _APART_EMS
    return bool(prose) and (is_apart or any(SENTENCE_END.search(phrase.text) for phrase in labels))


def _is_paragraph(lines: list[Phrase], above: Phrase, below: Phrase) -> bool:
    """Whether several lines end a sentence, and stand apart from the rows on either side."""
    if len(lines) < _FEWEST_PARAGRAPH_LINES or not SENTENCE_END.search(lines[-1].text):
        return False
    return min(lines[0].y - above.y, below.y - lines[-1].y) > _APART_EMS * lines[0].size


def _is_no_cell(text: str) -> bool:
    return bool(CAPTION.match(text) or (text[-1].isdecimal() and DOTTED_LINE.search(text)))


def _without_prose(lines: Lines, rows: list[int]) -> list[list[int]]:
    """`rows`, parted at each footnote or list item, whose text runs over the columns."""
    parts: list[list[int]] = [[]]
    width = max(lines[n][-1].right for n in rows) - min(lines[n][0].left for n in rows)
    long = {
        n
        for n in rows
        for phrase in lines[n][: 2 if len(lines[n][0].text) <= _LONGEST_MARK else 1]
        if phrase.right - phrase.left > _PROSE_SHARE * width
    }
    columns = columns_by_gaps([lines[n] for n in rows if n not in long]) if long else None
    for n in rows:
        if n in long and columns and any(p.last > p.first for p in columns.pieces(lines[n])):
            parts.append([])
        else:
            parts[-1].append(n)
    return [part for part in parts if len(part) > 1]


def _of_one_shape(lines: Lines, rows: list[int]) -> list[list[int]]:
    """`rows`, parted where those that stand apart have a header or other columns."""
    drops = [drop(lines[above][0], lines[row][0]) for above, row in pairwise(rows)]
    apart = max(_APART_EMS, _APART_PITCHES * median_low(drops))
    blocks = [rows[:1]]
    for row, fall in zip(rows[1:], drops, strict=True):
        if fall > (_APART_EMS if all(phrase.bold for phrase in lines[row]) else apart):
            blocks.append([])
        blocks[-1].append(row)
    tables = blocks[:1]
    for block in blocks[1:]:
        upper = [lines[n] for n in tables[-1][-_LINES_COMPARED:]]
        if _fit_together(upper, [lines[n] for n in block[:_LINES_COMPARED]]):
            tables[-1] += block
        else:
            tables.append(block)
    return tables


def _fit_together(upper: Lines, lower: Lines) -> bool:
    columns = columns_by_gaps(upper + lower)
    if len(columns) < 2:
        return False
    above, below = ([columns.pieces(line) for line in side] for side in (upper, lower))
    has_data = any(map(is_data, above))
    are_fields = [all(is_label(*line[:2]) for line in side) for side in (upper, lower)]
    is_headed = bool(lower[1:]) and all(
        phrase.bold or phrase.text[-1] == ":" for phrase in lower[0]
    )
    if not all(phrase.bold for phrase in upper[-1]) and (
        are_fields == [True, False]
        or (are_fields == [False, True] and not has_data)
        or (is_headed and not is_data(below[0]))
    ):
        return False
    if has_data and not is_data(below[0]) and any(map(is_data, below)):
        return False
    counts = [len(columns_by_gaps(side)) for side in (upper, lower)]
    if not has_data and any(map(is_data, below)):
        return len(columns) <= max(counts) + 1
    merged = sum(any(p.first < p.last for p in line) for line in [above[-1], *below])
    return min(counts) <= len(columns) <= max(counts) and 2 * merged <= len(below)
