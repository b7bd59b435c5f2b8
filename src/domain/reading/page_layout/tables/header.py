"""The lines that head a table's columns, and the rows that they form."""

from itertools import dropwhile, zip_longest

from attrs import define

from ..pages.geometry import Rule
from ..pages.model import CellLines, Phrase
from ..thresholds import Tables
from .columns import Columns
from .labels import labels_row
from .layout import TableLines
from .pieces import CellPiece, Line, is_data

_MOST_LINES_OF_A_TIER = 5
_CENTRED_EMS = 1.0


@define
class _ColumnHeading:
    first: int
    last: int
    lines: CellLines
    tier: int


def header_length(layout: TableLines) -> int | None:
    """How many lines are the header. `None` if nothing sets it apart from the other rows."""
    lines = layout.lines
    ends = [
        n
        for n in range(1, min(len(lines), Tables.MOST_HEADER_LINES + 1))
        if layout.is_closed_above(n)
    ]
    if ends and _may_head(lines[: ends[0]], lines[ends[0] :]):
        end = ends[0]
        for after in ends[1:]:
            if not _is_next_tier(lines[end - 1], lines[end:after], lines[after:]):
                break
            end = after
        return end
    rows = [line for line in lines if len(line) > 1]
    if lines[1:] and labels_row(layout.cells(lines[0]), layout.cells(lines[1])):
        return 1
    rows = list(dropwhile(lambda line: _is_bold(line) and not is_data(line), rows)) or rows
    if 2 * sum(map(is_data, rows)) < len(rows):
        return None
    end = next((n for n, line in enumerate(lines) if len(line) > 1 and is_data(line)), 0)
    labelled = [n for n in range(end) if _is_labelled(lines[n])]
    end = labelled[1] if labelled[1:] and not _is_bold(lines[labelled[1]]) else end
    # A lone line belongs to the first row if it is a label, or is drawn after that row has begun.
    begun = lines[end][0].phrase.order
    while (
        end
        and len(lines[end - 1]) == 1
        and (not lines[end - 1][0].first or lines[end - 1][0].phrase.order > begun)
    ):
        end -= 1
    if not end and _is_bold(lines[0]) and not _is_bold(lines[1]):
        return 1
    return end if end <= Tables.MOST_HEADER_LINES else None


def _is_labelled(line: Line) -> bool:
    return len(line) > 1 and not line[0].first and line[0].phrase.text[0].isupper()


def _is_bold(line: Line) -> bool:
    return all(piece.phrase.bold for piece in line)


def _may_head(lines: list[Line], rest: list[Line]) -> bool:
    """Whether what stands above the first rule is a header, or else rows of the table."""
    data = [line for line in lines if is_data(line) and not line[0].first]
    if len(data) > 1 or sum(line[0].phrase.text[-1] == ":" for line in lines) > 1:
        return False
    if sum(map(_is_labelled, lines)) > 2 and len(lines) > len(rest):
        return False
    if len(lines) > 1 or not data or _is_bold(lines[0]):
        return True
    # One line of figures heads the columns only if it alone has a rule, or they count upward.
    values = [piece.phrase.text for piece in lines[0][1:]]
    return len(values) > 2 and values == sorted(set(values), key=lambda text: (len(text), text))


def _is_next_tier(above: Line, tier: list[Line], rest: list[Line]) -> bool:
    if len(tier) > _MOST_LINES_OF_A_TIER or all(line[-1].first == 0 for line in tier):
        return False
    is_unlabelled = all(line[0].first for line in tier)
    if any(map(is_data, tier)) and not (is_unlabelled and all(map(_is_bold, tier))):
        return False
    if any(piece.first < piece.last for piece in above if piece.first):
        return True
    return is_unlabelled and any(map(is_data, rest)) and max(map(len, tier)) > 1


def header_rows(layout: TableLines, length: int) -> list[list[CellLines]]:
    """A row for each tier. A heading stands above every column that it spans."""
    lines = layout.lines[:length]
    headings: list[_ColumnHeading] = []
    lowest: list[_ColumnHeading | None] = [None] * len(layout.columns)
    for index, line in enumerate(lines):
        last = 0
        for piece, after in zip_longest(line, line[1:]):
            room = range(min(last + 1, piece.first), after.first if after else len(lowest))
            first, last = _span(piece, room, lines[index:], layout)
            above = [heading for heading in lowest[first : last + 1] if heading]
            same = above[0] if above and (above[0].first, above[0].last) == (first, last) else None
            if same and not layout.rules_between(same.lines[-1], piece.phrase, first):
                same.lines.append(piece.phrase)
                continue
            tier = max((heading.tier + 1 for heading in above), default=0)
            headings.append(_ColumnHeading(first, last, [piece.phrase], tier))
            lowest[first : last + 1] = [headings[-1]] * (last - first + 1)
    depth = max((heading.tier + 1 for heading in headings), default=0)
    rows: list[list[CellLines]] = [[[] for _ in lowest] for _ in range(depth)]
    for heading in headings:
        columns = range(heading.first, heading.last + 1)
        is_lowest = all(lowest[column] is heading for column in columns)
        for column in columns:
            rows[-1 if is_lowest else heading.tier][column] = heading.lines
    return rows


def _span(piece: CellPiece, room: range, lines: list[Line], layout: TableLines) -> tuple[int, int]:
    """The columns under a heading: its ruled cell, or the most in `room` that it is centred over.

    `lines` are the heading's own and those of the header below it.
    """
    (line, *below), columns, phrase = lines, layout.columns, piece.phrase
    if layout.is_grid or not below or not piece.first:
        return piece.first, piece.last
    if group := _repeated_group(piece, line, below):
        return group
    middle, play = (phrase.left + phrase.right) / 2, _CENTRED_EMS * phrase.size
    underlines = _underlines(phrase, below, layout)
    for _, start, end in underlines:
        under = [n for n in room if start < columns[n].middle < end]
        if under[1:] and abs((start + end) / 2 - middle) < play:
            return under[0], under[-1]
    if underlines:
        free = [n for n in room if any(r.start < columns[n].middle < r.end for r in underlines)]
    elif piece.first == piece.last and (
        columns[piece.first].lines_up(phrase.left, phrase.right)
        or len(line) >= max(map(len, below))
    ):
        free = []
    else:
        others = [(p.phrase.left + p.phrase.right) / 2 for p in line if p is not piece and p.first]
        free = [
            n
            for n in room
            if all(abs(columns[n].middle - middle) < abs(columns[n].middle - x) for x in others)
        ]
    centred = [
        (first, last)
        for first in free
        for last in free
        for left in (columns[first].left, _room_start(first, underlines, columns))
        if first <= piece.first <= piece.last <= last
        and abs((left + columns[last].right) / 2 - middle) < play
    ]
    own = [
        n
        for n in free
        if any(s < middle < e and s < columns[n].middle < e for _, s, e in underlines)
    ]
    fallback = (own[0], own[-1]) if own else (piece.first, piece.last)
    return max(centred, key=lambda span: span[1] - span[0], default=fallback)


def _repeated_group(piece: CellPiece, line: Line, below: list[Line]) -> tuple[int, int] | None:
    """A heading's columns, if the headings below repeat once for each heading of its `line`."""
    upper, lower = ([p for p in each if p.first] for each in (line, below[-1]))
    width = len(lower) // len(upper)
    texts = [p.phrase.text for p in lower]
    names = {p.phrase.text for p in upper}
    if min(width, len(names)) < 2 or texts != texts[:width] * len(upper):
        return None
    groups = [
        (a.first, b.last) for a, b in zip(lower[::width], lower[width - 1 :: width], strict=True)
    ]
    fit = all(a <= p.first and p.last <= b for p, (a, b) in zip(upper, groups, strict=True))
    return groups[upper.index(piece)] if fit else None


def _room_start(column: int, underlines: list[Rule], columns: Columns) -> float:
    """Where a column of figures that are set to the right starts: with its rule, or the gap."""
    starts = [rule.start for rule in underlines if rule.start < columns[column].middle]
    return max([columns[column - 1].right, *starts])


def _underlines(phrase: Phrase, below: list[Line], layout: TableLines) -> list[Rule]:
    """The rules, all at one height, that part a heading from the headings of its columns."""
    rules = layout.rules_between(phrase, below[-1][0].phrase)
    middle = (phrase.left + phrase.right) / 2
    own = next((r for r in rules if r.start - phrase.size < middle < r.end + phrase.size), None)
    if own is None or any(
        line[0].phrase.middle < own.position
        and sum(own.start < (p.phrase.left + p.phrase.right) / 2 < own.end for p in line) > 1
        for line in below
    ):
        return []
    return [rule for rule in rules if rule.position == own.position]
