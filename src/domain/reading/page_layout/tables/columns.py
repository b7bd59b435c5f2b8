"""A table's columns, from its rules and from the gaps that its lines share."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ..pages.geometry import Rect
from ..pages.marks import is_figure
from ..pages.model import Phrase, joined
from .pieces import CellPiece, Line, cut, is_wider_than_a_space

_Lines = list[list[Phrase]]

_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")
_NARROWEST_GUTTER = 1.0
_WALL_PLAY = 3.0
_ALIGNMENT_PLAY = 1.0
_FEWEST_SPLIT_LINES = 3
_HEADER_DEPTH = 4


class Column(NamedTuple):
    """The left and right edge of a column."""

    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def lines_up(self, left: float, right: float) -> bool:
        """Whether text shares this column's left edge, right edge or middle."""
        misses = left - self.left, right - self.right, (left + right) / 2 - self.middle
        return min(map(abs, misses)) < _ALIGNMENT_PLAY


class Columns(list[Column]):
    """A table's columns, from the left. They do not overlap."""

    def covered(self, left: float, right: float) -> tuple[int, int]:
        """The first and last column between two places, or else the nearest one."""
        first = bisect_right(self, left, key=_RIGHT)
        last = bisect_left(self, right, key=_LEFT) - 1
        if first <= last:
            return first, last
        is_before = first == len(self) or (
            last >= 0 and left - self[last].right < self[first].left - right
        )
        return (last, last) if is_before else (first, first)

    def pieces(self, line: list[Phrase]) -> Line:
        """A line's phrases, each with the columns that it covers."""
        pieces: Line = []
        for phrase in (part for whole in line for part in self._cut_at_gutters(whole)):
            play = min(_ALIGNMENT_PLAY, (phrase.right - phrase.left) / 4)
            first, last = self.covered(phrase.left + play, phrase.right - play)
            if pieces and pieces[-1].last >= first:
                before = pieces[-1]
                if before.first < first:
                    pieces[-1] = before._replace(last=first - 1)
                elif first < last:
                    first += 1
                else:
                    phrase, first = joined([pieces.pop().phrase, phrase]), before.first
                    last = max(last, first)
            pieces.append(CellPiece(phrase, first, last, is_figure(phrase.text)))
        return pieces

    def _cut_at_gutters(self, phrase: Phrase) -> list[Phrase]:
        """`phrase`, parted where it holds cells that nearly touch."""
        if " " not in phrase.text or phrase.parts:
            return [phrase]
        first, last = self.covered(phrase.left, phrase.right)
        if first == last:
            return [phrase]
        boxes = [box for _, box in phrase.words()]
        if starts := _in_line(boxes, 0, self[first : last + 1]):
            return cut(phrase, starts[:-1])
        spans = [self.covered(box.left, box.right) for box in boxes]
        steps = (n for n in range(1, len(boxes)) if spans[n - 1][1] < spans[n][0])
        wide = [
            n for n in steps if is_wider_than_a_space(boxes[n].left - boxes[n - 1].right, phrase)
        ]
        return [phrase] if phrase.monospaced else cut(phrase, wide)


def _in_line(words: list[Rect], start: int, columns: list[Column]) -> list[int]:
    """Where the words of each column end, if each column gets some that line up with it."""
    column, *rest = columns
    for end in range(start + 1, len(words)) if rest else [len(words)]:
        if column.lines_up(words[start].left, words[end - 1].right):
            later = _in_line(words, end, rest) if rest else []
            return [end, *later] if later or not rest else []
    return []


def columns_by_gaps(lines: _Lines) -> Columns:
    """The columns between the gaps that more lines share than cross."""
    rows = [line for line in lines if len(line) > 1]
    lone = [line[0] for line in lines if len(line) == 1]
    columns = Columns(_without_strays(list(_split(rows, lone)), rows))
    # Wrapped lines may reach farther than those that have neighbours.
    for phrase in lone if columns else ():
        first, last = columns.covered(phrase.left, phrase.right)
        if first == last and first in (0, len(columns) - 1):
            left, right = columns[first]
            columns[first] = Column(
                min(left, phrase.left), right if not first else max(right, phrase.right)
            )
    return columns


def columns_by_walls(lines: _Lines, room: Callable[[Phrase], Column]) -> Columns:
    """The ruled columns, of which one is split if its lines hold figures side by side."""
    members: dict[Column, dict[int, list[Phrase]]] = defaultdict(lambda: defaultdict(list))
    for index, line in enumerate(lines):
        for phrase in line:
            members[room(phrase)][index].append(phrase)
    ruled: list[Column] = []
    for cell in sorted(members, key=lambda cell: (cell.right, -cell.left)):
        if not ruled or cell.left > ruled[-1].right - 2 * _WALL_PLAY:
            ruled.append(cell)
    columns = Columns()
    for cell in ruled:
        inner = _shared_column(list(members[cell].values())) or [cell]
        left = max(cell.left, columns[-1].right if columns else cell.left)
        inner[0] = inner[0]._replace(left=left)
        inner[-1] = inner[-1]._replace(right=cell.right)
        columns += inner
    return columns


def _shared_column(lines: _Lines) -> list[Column]:
    split = [line for line in lines if len(line) > 1]
    figures = sum(is_figure(line[-1].text) for line in split)
    if len(split) < max(_FEWEST_SPLIT_LINES, len(lines) / 2) or 2 * figures < len(split):
        return []
    # "12  (30%)" under one heading is one cell.
    is_headed = len(lines[0]) > 1 or any(
        len(line) > 1 and not is_figure(line[-1].text) for line in lines[:_HEADER_DEPTH]
    )
    is_bracketed = all(line[-1].text[0] in "([" for line in split)
    return columns_by_gaps(lines) if is_headed or not is_bracketed else []


def _split(rows: _Lines, lone: list[Phrase]) -> Iterator[Column]:
    for column in _clusters(rows):
        inside = [[r for r in row if column.left <= r.left <= column.right] for row in rows]
        gutter = _best_gutter(inside, lone) if any(len(row) > 1 for row in inside) else None
        if gutter is None:
            yield column
        else:
            clear = [[r for r in row if not r.left < gutter < r.right] for row in inside]
            yield from _split([[r for r in row if r.left < gutter] for row in clear], lone)
            yield from _split([[r for r in row if r.left >= gutter] for row in clear], lone)


def _clusters(rows: _Lines) -> list[Column]:
    extents: list[list[float]] = []
    for left, right in sorted((phrase.left, phrase.right) for row in rows for phrase in row):
        if not extents or left > extents[-1][1] + _NARROWEST_GUTTER:
            extents.append([left, right])
        elif right > extents[-1][1]:
            extents[-1][1] = right
    return [Column(*extent) for extent in extents]


def _best_gutter(rows: _Lines, lone: list[Phrase]) -> float | None:
    """The place where most lines have a gap, if they outnumber those that have text there."""
    spans = [(a.right, b.left, 1.0, 0.0) for row in rows for a, b in pairwise(row)]
    spans += [(phrase.left, phrase.right, 0.0, 1.0) for row in rows for phrase in row]
    spans += [(phrase.left, phrase.right, 0.0, 0.3) for phrase in lone]
    steps = sorted(
        step
        for left, right, gap, text in spans
        if left < right
        for step in ((left, gap, text), (right, -gap, -text))
    )
    gaps = texts = 0.0
    found = []
    for (x, gap, text), (end, _, _) in pairwise(steps):
        gaps, texts = gaps + gap, texts + text
        if end - x > _NARROWEST_GUTTER and gaps >= max(2, texts):
            found.append((gaps - 2 * texts, end - x, (x + end) / 2))
    return max(found)[2] if found else None


def _without_strays(columns: list[Column], rows: _Lines) -> list[Column]:
    """`columns`, with neighbours that share no line joined, as under a centred heading."""
    lefts = [column.left for column in columns]
    used: list[set[int]] = [set() for _ in columns]
    for index, row in enumerate(rows):
        for phrase in row:
            at = bisect_right(lefts, phrase.left) - 1
            if at >= 0 and phrase.right <= columns[at].right:
                used[at].add(index)
    while apart := [n for n in range(1, len(columns)) if used[n - 1].isdisjoint(used[n])]:
        n = min(apart, key=lambda n: columns[n].left - columns[n - 1].right)
        columns[n - 1 : n + 1] = [Column(columns[n - 1].left, columns[n].right)]
        used[n - 1 : n + 1] = [used[n - 1] | used[n]]
    return columns
