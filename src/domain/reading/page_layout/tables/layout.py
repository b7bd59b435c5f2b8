"""A table's printed lines, in their columns and among their rules."""

from bisect import bisect_left
from operator import attrgetter

from attrs import frozen

from ..pages.geometry import Rule
from ..pages.model import CellLines, Phrase
from .columns import Columns
from .pieces import Line

_CLOSED_SHARE = 0.8
_position = attrgetter("position")


@frozen
class TableLines:
    """The lines of one table, with its columns and rules."""

    lines: list[Line]
    columns: Columns
    rules: list[Rule]
    """The horizontal rules, from the top."""
    is_grid: bool

    def cells(self, *lines: Line) -> list[CellLines]:
        """For each column, the text of `lines` that starts in it."""
        cells: list[CellLines] = [[] for _ in self.columns]
        for line in lines:
            for piece in line:
                cells[piece.first].append(piece.phrase)
        return cells

    def rules_between(self, above: Phrase, below: Phrase, column: int | None = None) -> list[Rule]:
        """The rules between two phrases: all of them, or those that pass through `column`."""
        low = bisect_left(self.rules, above.middle, key=_position)
        rules = self.rules[low : bisect_left(self.rules, below.middle, low, key=_position)]
        if column is None:
            return rules
        return [rule for rule in rules if rule.start < self.columns[column].middle < rule.end]

    def rules_above(self, index: int) -> list[Rule]:
        """The rules between a line and the one above it."""
        return self.rules_between(self.lines[index - 1][0].phrase, self.lines[index][0].phrase)

    def is_closed_above(self, index: int) -> bool:
        """Whether rules part a line from the one above in the first column and most others."""
        rules = self.rules_above(index)
        ruled = [any(r.start < c.middle < r.end for r in rules) for c in self.columns if rules]
        return bool(ruled) and ruled[0] and sum(ruled) >= _CLOSED_SHARE * len(ruled)
