"""The lines and tables of a page, in the order in which they are read."""

from operator import attrgetter

from .aligned_tables import with_aligned_tables
from .columns import regions
from .model import SAME_LINE_EMS, WIDE_GAP_EMS, Item, Page, Run

_WORD_GAP_EMS = 0.1
_BREAKING_DROP = 40.0
_FARTHEST_MOVE = 200


def reading_order(page: Page) -> list[Item]:
    items: list[Item] = sorted([*page.runs, *page.tables], key=attrgetter("order"))
    return [
        item for region in regions(items) for item in _downward(_lines(with_aligned_tables(region)))
    ]


def _lines(items: list[Item]) -> list[Item]:
    """Runs that follow one another on a baseline, joined."""
    lines: list[Item] = []
    for item in items:
        line = lines[-1] if lines else None
        if (
            isinstance(item, Run)
            and isinstance(line, Run)
            and abs(item.y - line.y) < SAME_LINE_EMS * max(item.size, line.size)
            and item.left > line.left
            and item.upright == line.upright
        ):
            _extend(line, item)
        else:
            lines.append(item)
    return lines


def _extend(line: Run, run: Run) -> None:
    gap = (run.left - line.right) / run.size
    if len(run.text) > len(line.text):
        line.size, line.y = run.size, run.y
    line.wide_gaps += gap > WIDE_GAP_EMS and line.text[-1].isalpha()
    line.text += run.text if abs(gap) < _WORD_GAP_EMS else f" {run.text}"
    line.right = max(line.right, run.right)
    line.bold &= run.bold or run.monospaced
    line.monospaced &= run.monospaced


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
