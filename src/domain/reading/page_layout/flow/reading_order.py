"""The lines and tables of a page, in the order in which they are read."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from ..pages.geometry import Rect, Rule
from ..pages.model import Item, Page, Placed, Region
from ..tables import with_aligned_tables, with_tables_between_rules
from .columns import columns_of
from .lines import lines_in

_BREAKING_DROP = 40.0
_FARTHEST_MOVE = 200

_drawing_order = attrgetter("order")


def reading_order(page: Page) -> list[Item]:
    """A page's lines and tables, region by region: its panels, columns and cards."""
    items: list[Item] = sorted([*page.runs, *page.tables], key=_drawing_order)
    return list(_read(_in_panels(items, page.panels), page.rules))


def _in_panels(items: list[Item], panels: list[Rect]) -> list[Placed]:
    regions = []
    for panel in panels:
        if inside := {item for item in items if panel.holds((item.left + item.right) / 2, item.y)}:
            regions.append(Region([item for item in items if item in inside]))
            items = [item for item in items if item not in inside]
    return sorted([*items, *regions], key=_drawing_order)


def _read(items: Sequence[Placed], rules: list[Rule]) -> Iterator[Item]:
    for column in columns_of(with_tables_between_rules(list(items), rules)):
        for item in _downward(lines_in(with_aligned_tables(column, rules))):
            if not isinstance(item, Region):
                yield item
            else:
                yield from _read(item.items, rules)


class _Flow:
    """Items drawn one below the other."""

    def __init__(self, items: list[Placed]) -> None:
        self.items = items
        self.left = min(item.left for item in items)
        self.right = max(item.right for item in items)

    def is_above(self, other: "_Flow") -> bool:
        return self.items[-1].y < other.items[0].y

    def is_beside(self, other: "_Flow") -> bool:
        return self.right < other.left or other.right < self.left


def _downward(items: list[Placed]) -> list[Placed]:
    """Drawing order, except that what is drawn late moves ahead of the text below it."""
    stretches: list[list[Placed]] = []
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
