"""The lines and tables of a page, in the order in which they are read."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations
from operator import attrgetter

from ..pages.geometry import Rect, Rule
from ..pages.model import Item, Page, Phrase, Placed, Region
from ..tables import with_aligned_tables, with_tables_between_rules, without_false_header
from ..tags import in_tagged_order, is_covered_by_tags
from .columns import columns_of
from .lines import lines_in

_LEAST_DROP = 2.0
_BREAKING_DROP = 40.0
_FARTHEST_MOVE = 200

_drawing_order = attrgetter("order")


def reading_order(page: Page) -> list[Item]:
    """A page's lines and tables, in the order of its tags, or else region by region."""
    items: list[Item] = sorted([*page.phrases, *page.tables], key=_drawing_order)
    regions = _in_boxes(items, page.ruled_boxes)
    if is_covered_by_tags(items):
        tagged = in_tagged_order(_read(regions, page.rules, list))
        stacks = _stacks(lines_in(tagged, page.heading_levels))
        # Programs for layout tag their frames in the order in which they were made.
        pairs = combinations(stacks, 2) if len(stacks) <= _FARTHEST_MOVE else ()
        if any(b.is_above(a) and not b.is_beside(a) for a, b in pairs):
            stacks = _by_place(stacks)
        return [item for stack in stacks for item in stack.items if not isinstance(item, Region)]
    return list(_read(regions, page.rules, lambda column: _downward(_stacks(lines_in(column)))))


def _in_boxes(items: list[Item], ruled_boxes: list[Rect]) -> list[Placed]:
    regions = []
    for box in ruled_boxes:
        if inside := {item for item in items if box.holds((item.left + item.right) / 2, item.y)}:
            regions.append(Region([item for item in items if item in inside]))
            items = [item for item in items if item not in inside]
    return sorted([*items, *regions], key=_drawing_order)


def _read(
    items: Sequence[Placed], rules: list[Rule], arranged: Callable[[list[Placed]], list[Placed]]
) -> Iterator[Item]:
    """The text and tables of each column and region among `items`, as `arranged` puts them."""
    for column in columns_of(with_tables_between_rules(list(items), rules)):
        for item in arranged(with_aligned_tables(column, rules)):
            if isinstance(item, Region):
                yield from _read(item.items, rules, arranged)
            else:
                yield item if isinstance(item, Phrase) else without_false_header(item)


class _Stack:
    """Items drawn one below the other."""

    def __init__(self, items: list[Placed]) -> None:
        self.items = items
        self.left = min(item.left for item in items)
        self.right = max(item.right for item in items)
        self.top, self.bottom = items[0].y, items[-1].y

    def is_above(self, other: "_Stack") -> bool:
        return self.bottom < other.top

    def is_beside(self, other: "_Stack") -> bool:
        return self.right < other.left or other.right < self.left


def _stacks(items: list[Placed]) -> list[_Stack]:
    stretches: list[list[Placed]] = []
    for item in items:
        last = stretches[-1][-1] if stretches else None
        least = _LEAST_DROP if last and item.right < last.left else 0
        if last and least <= item.y - last.y < _BREAKING_DROP:
            stretches[-1].append(item)
        else:
            stretches.append([item])
    return list(map(_Stack, stretches))


def _downward(drawn: list[_Stack]) -> list[Placed]:
    """Drawing order, except that what is drawn late moves ahead of the text below it."""
    stacks: list[_Stack] = []
    for stack in drawn:
        place = len(stacks)
        for index in reversed(range(max(0, len(stacks) - _FARTHEST_MOVE), len(stacks))):
            if not stack.is_above(stacks[index]):
                break
            if not stack.is_beside(stacks[index]):
                place = index
        stacks.insert(place, stack)
    return [item for stack in stacks for item in stack.items]


def _by_place(stacks: list[_Stack]) -> list[_Stack]:
    """`stacks` from the left where a gap runs down between them, and else from the top."""
    for start, end in (("left", "right"), ("top", "bottom")):
        stacks = sorted(stacks, key=attrgetter(start))
        reached = accumulate(map(attrgetter(end), stacks), max)
        gaps = [
            getattr(stack, start) - edge for stack, edge in zip(stacks[1:], reached, strict=False)
        ]
        if max(gaps, default=0) > 0:
            cut = gaps.index(max(gaps)) + 1
            return _by_place(stacks[:cut]) + _by_place(stacks[cut:])
    return stacks
