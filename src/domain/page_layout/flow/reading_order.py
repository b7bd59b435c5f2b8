"""The lines and tables of a page, in the order in which they are read."""

from itertools import pairwise
from operator import attrgetter

from ..pages.marks import is_figure
from ..pages.model import SAME_LINE_EMS, Item, Page, Run, joined, rows_of
from ..tables import with_aligned_tables, with_tables_between_rules
from .columns import regions

_SAME_BASELINE_EMS = 0.2
_BREAKING_DROP = 40.0
_FARTHEST_MOVE = 200


def reading_order(page: Page) -> list[Item]:
    items: list[Item] = sorted([*page.runs, *page.tables], key=attrgetter("order"))
    return [
        item
        for region in regions(with_tables_between_rules(items, page.rules))
        for item in _downward(_lines(with_aligned_tables(region, page.rules)))
    ]


def _lines(items: list[Item]) -> list[Item]:
    """Runs that follow one another on a baseline, joined."""
    values = _values_by_label([item for item in items if isinstance(item, Run) and item.upright])
    moved = set(values.values())
    lines: list[Item | list[Run]] = []
    for item in items:
        line = lines[-1] if lines else None
        if not isinstance(item, Run):
            lines.append(item)
        elif item not in moved:
            if not (isinstance(line, list) and _follows(item, line[-1])):
                lines.append(line := [])
            line.append(item)
            while line[-1] in values:
                line.append(values[line[-1]])
    return [joined(line) if isinstance(line, list) else line for line in lines]


def _follows(run: Run, before: Run) -> bool:
    return (
        abs(run.y - before.y) < SAME_LINE_EMS * max(run.size, before.size)
        and run.left > before.left
        and run.upright == before.upright
    )


def _values_by_label(runs: list[Run]) -> dict[Run, Run]:
    """A value stays on its label's line, though it may be drawn long before or after it."""
    return {
        label: value
        for row in rows_of(runs)
        if len(row) > 1
        for label, value in pairwise(row)
        if abs(value.y - label.y) < _SAME_BASELINE_EMS * value.size
        and (
            is_figure(value.text)
            or label.text.isdecimal()
            or (label.text[-1] == ":" and value.text[-1] != ":")
        )
    }


class _Flow:
    """Items drawn one below the other."""

    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.left = min(item.left for item in items)
        self.right = max(item.right for item in items)

    def is_above(self, other: "_Flow") -> bool:
        return self.items[-1].y < other.items[0].y

    def is_beside(self, other: "_Flow") -> bool:
        return self.right < other.left or other.right < self.left


def _downward(items: list[Item]) -> list[Item]:
    """Drawing order, except that what is drawn late moves ahead of the text below it."""
    stretches: list[list[Item]] = []
    for item in items:
        if stretches and 0 <= item.y - stretches[-1][-1].y < _BREAKING_DROP:
            stretches[-1].append(item)
        else:
            stretches.append([item])
    flows: list[_Flow] = []
    for flow in map(_Flow, stretches):
        place = len(flows)
        for index in reversed(range(max(0, len(flows) - _FARTHEST_MOVE), len(flows))):
            if not flow.is_above(flows[index]):
                break
            if not flow.is_beside(flows[index]):
                place = index
        flows.insert(place, flow)
    return [item for flow in flows for item in flow.items]
