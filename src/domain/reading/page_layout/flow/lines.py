"""Phrases into lines. Text that only stands beside a sentence never gets into it."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from ..pages.marks import LIST_MARK, RIGHT_TO_LEFT, is_figure
from ..pages.model import SAME_LINE_EMS, WIDE_GAP_EMS, Phrase, Placed, is_raised_mark, rows_of
from ..pages.plain_lines import plain_line
from ..pages.wrapping import drop, is_finished, is_same_size, reads_on
from ..thresholds import Prose

_SAME_BASELINE_EMS = 0.2
_FARTHEST_NUMBERED_TEXT_EMS = 5.0
_NARROWEST_GUTTER_EMS = 1.0
_FARTHEST_MARK_EMS = 3.0
_SCALE_EMS = 8.0
_MOST_TICKS = 50
_ROWS_IN_REACH = 4


def lines_in(items: Sequence[Placed], heading_blocks: Container[int] = ()) -> list[Placed]:
    """`items`, with the phrases that belong together on a baseline joined.

    A line ends with the heading that one of `heading_blocks` holds.
    """
    rows = _Rows([item for item in items if isinstance(item, Phrase) and item.upright])
    if not rows.has_gaps:
        return list(items)
    values = _values(rows)
    moved = set(values.values())
    lines: list[Placed | list[Phrase]] = []
    for item in items:
        line = lines[-1] if lines else None
        if not isinstance(item, Phrase):
            lines.append(item)
        elif item not in moved:
            if not (
                isinstance(line, list)
                and _follows(item, line[-1])
                and rows.may_join(line[-1], item)
                and (line[-1].block not in heading_blocks or item.block in (0, line[-1].block))
            ):
                lines.append(line := [])
            line.append(item)
            while line[-1] in values:
                line.append(values[line[-1]])
    return [plain_line(line) if isinstance(line, list) else line for line in lines]


def _follows(phrase: Phrase, before: Phrase) -> bool:
    return (
        abs(phrase.y - before.y) < SAME_LINE_EMS * max(phrase.size, before.size)
        and (phrase.left > before.left or bool(RIGHT_TO_LEFT.search(before.text + phrase.text)))
        and phrase.upright == before.upright
    )


def _values(rows: "_Rows") -> dict[Phrase, Phrase]:
    """The value that follows each label.

    A figure beside the middle of a sentence is part of a scale, and so are those above and below.
    """
    pairs = {pair: rows.may_join(*pair) for pair in rows.neighbours if _is_value(*pair)}
    scale = [
        phrase
        for pair, may in pairs.items()
        if not may
        for phrase in pair
        if is_figure(phrase.text)
    ]
    return {
        label: value
        for (label, value), may_join in pairs.items()
        if may_join
        and not any(
            tick.left < phrase.right
            and phrase.left < tick.right
            and abs(drop(tick, phrase)) < _SCALE_EMS
            for tick in scale[:_MOST_TICKS]
            for phrase in (label, value)
        )
    }


def _is_value(label: Phrase, value: Phrase) -> bool:
    """Whether `value` belongs on its label's line, though drawn long before or after it."""
    if abs(value.y - label.y) >= _SAME_BASELINE_EMS * value.size:
        return False
    if is_figure(value.text):
        return not is_figure(label.text) or is_same_size(label, value)
    if label.text.isdecimal():
        return value.left - label.right < _FARTHEST_NUMBERED_TEXT_EMS * value.size
    return label.text[-1] == ":" and value.text[-1] != ":"


class _Rows:
    """Phrases by baseline, to look up what stands above and below one."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self._rows = rows_of(phrases)
        self.has_gaps = len(self._rows) < len(phrases)
        level = ([r for r in row if not is_raised_mark(r, row[0])] for row in self._rows if row[1:])
        self.neighbours = [pair for row in level for pair in pairwise(row)]

    @cached_property
    def _places(self) -> dict[Phrase, int]:
        return {phrase: n for n, row in enumerate(self._rows) for phrase in row}

    def may_join(self, left: Phrase, right: Phrase) -> bool:
        """Whether two phrases on a baseline are one line, and not the two sides of a gutter."""
        narrowest = _NARROWEST_GUTTER_EMS * min(left.size, right.size)
        is_code = left.monospaced and right.monospaced
        if right.left - left.right < narrowest or is_code or not left.upright:
            return True
        is_near = right.left - left.right < _FARTHEST_MARK_EMS * right.size
        if is_near and (len(left.text) == 1 or LIST_MARK.fullmatch(f"{left.text} ")):
            return True
        is_labelled = left.text[-1] == ":" or is_figure(right.text)
        if left.block and right.block and abs(right.block - left.block) > 1 and not is_labelled:
            return False
        # A price stands beside the first line of what it is for.
        is_value = is_figure(right.text) and is_same_size(left, right)
        if not (
            self._is_wrapped(right, -1)
            or (self._is_wrapped(left, 1) and (not is_value or self._is_wrapped(left, -1)))
        ):
            return True
        # The wide spaces of justified text do not lie one below the other.
        reach = WIDE_GAP_EMS * left.size
        nearby = [phrase for step in (-1, 1) for phrase in self._near(left, step)]
        edges = sorted(
            (phrase.left, phrase.right) for phrase in nearby if phrase.right > left.right
        )
        clear = left.right
        for start, end in [*edges, (right.left, right.right)]:
            if min(start, right.left) - clear > reach:
                return False
            clear = max(clear, end)
        return True

    def _near(self, phrase: Phrase, step: int) -> Iterator[Phrase]:
        """The phrases within a line's distance, upward if `step` is -1, else downward."""
        at = self._places[phrase]
        for index in range(at + step, at + step * (_ROWS_IN_REACH + 1), step):
            if not 0 <= index < len(self._rows):
                return
            if abs(drop(phrase, self._rows[index][0])) > Prose.WIDEST_LEADING_EMS:
                return
            yield from self._rows[index]

    def _is_wrapped(self, phrase: Phrase, step: int) -> bool:
        """Whether a sentence runs between `phrase` and the line above (-1) or below (1)."""
        for other in self._near(phrase, step):
            if other.left < phrase.right and phrase.left < other.right:
                above, below = (phrase, other)[::step]
                return reads_on(above, below, 3) or (
                    len(above.text) > Prose.PROSE_LINE_CHARACTERS
                    and (above.text[-1] in ",-" or not is_finished(above))
                    and abs(above.left - below.left) + abs(above.right - below.right) < above.size
                    and not is_figure(above.text)
                )
        return False
