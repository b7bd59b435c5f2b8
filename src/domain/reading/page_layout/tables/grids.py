"""Grids: rules that cross one another."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter

from ..pages.geometry import Rect, Rule

_TOUCHING = 3.0
# More is a map or a chart, and the search for crossings would be slow.
_MOST_CROSSINGS = 50_000
_MOST_GRIDS = 50


class RuledGrid:
    """Connected rules. The outer ones may be missing."""

    def __init__(self, horizontals: list[Rule], verticals: list[Rule]) -> None:
        self.box = Rect(
            min(rule.start for rule in horizontals),
            min(rule.start for rule in verticals),
            max(rule.end for rule in horizontals),
            max(rule.end for rule in verticals),
        )
        self.horizontals = sorted(horizontals)
        self._verticals = sorted(
            rule
            for rule in verticals
            if self.box.left + 2 * _TOUCHING < rule.position < self.box.right - 2 * _TOUCHING
        )
        self._positions = [rule.position for rule in self._verticals]
        self.has_columns = bool(self._verticals)

    def parts(self, left: float, right: float, y: float) -> bool:
        """Whether a rule runs between two points at height `y`."""
        if right < left:
            left, right = right, left
        if left < self.box.left < right or left < self.box.right < right:
            return True
        low, high = bisect_left(self._positions, left), bisect_left(self._positions, right)
        return low < high and any(r.start <= y <= r.end for r in self._verticals[low:high])

    def walls(self, y: float) -> list[float]:
        """Where cells end at height `y`, from the left."""
        inner = (position for position, start, end in self._verticals if start <= y <= end)
        return [self.box.left, *inner, self.box.right]


def rules_across(lines: list[Rect]) -> list[Rule]:
    """The rules among drawn lines that run across the page, from the top."""
    wide = (r for r in lines if r.bottom - r.top <= r.right - r.left)
    return _merged(Rule((r.top + r.bottom) / 2, r.left, r.right) for r in wide)


def find_grids(lines: list[Rect], horizontals: list[Rule]) -> list[RuledGrid]:
    """The grids with more than one column, smallest first, so that a frame takes no inner table."""
    tall = (r for r in lines if r.bottom - r.top > r.right - r.left)
    verticals = _merged(Rule((r.left + r.right) / 2, r.top, r.bottom) for r in tall)
    if not 0 < len(verticals) * len(horizontals) <= _MOST_CROSSINGS:
        return []
    grids = [grid for grid in _connected(horizontals, verticals) if grid.has_columns]
    grids.sort(key=lambda grid: grid.box.bottom - grid.box.top)
    return grids[-_MOST_GRIDS:]


def _merged(rules: Iterable[Rule]) -> list[Rule]:
    """One rule for pieces that continue or double one another, in order of position."""
    lanes: list[list[Rule]] = []
    for rule in sorted(rules):
        if lanes and rule.position - lanes[-1][0].position <= _TOUCHING:
            lanes[-1].append(rule)
        else:
            lanes.append([rule])
    merged = []
    for lane in lanes:
        position = lane[0].position
        lane.sort(key=attrgetter("start"))
        _, start, end = lane[0]
        for rule in lane:
            if rule.start > end + _TOUCHING:
                merged.append(Rule(position, start, end))
                start = rule.start
            end = max(end, rule.end)
        merged.append(Rule(position, start, end))
    return merged


def _connected(horizontals: list[Rule], verticals: list[Rule]) -> Iterator[RuledGrid]:
    positions = [rule.position for rule in verticals]
    groups: list[tuple[list[Rule], set[Rule]]] = []
    for rule in horizontals:
        low = bisect_left(positions, rule.start - _TOUCHING)
        high = bisect_right(positions, rule.end + _TOUCHING)
        crossed = {
            vertical
            for vertical in verticals[low:high]
            if vertical.start - _TOUCHING <= rule.position <= vertical.end + _TOUCHING
        }
        if not crossed:
            continue
        across, apart = [rule], []
        for group in groups:
            if crossed.isdisjoint(group[1]):
                apart.append(group)
            else:
                across += group[0]
                crossed |= group[1]
        groups = [*apart, (across, crossed)]
    return (RuledGrid(across, sorted(crossed)) for across, crossed in groups if len(across) > 1)
