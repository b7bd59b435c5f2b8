"""The places that no chunk of a document crosses."""

import re
from itertools import pairwise

from ...model.budget import Limit, TokenBudget
from ...model.document import Document
from ...model.structure import Structure
from ..packing.fitting import size_within
from .rules import DocumentRules

_LARGEST_SCRAP = 40
_SCRAPS_IN_A_CHUNK = 8
_NOTE = re.compile(r"[*_]{0,2}(?:[*†‡^¹²³]\s|\[\^|\^|\(\w\)|(?:Sources?|Notes?)[:：]|See )")


def hard_stops(
    document: Document, structure: Structure, rules: DocumentRules, budget: TokenBudget
) -> list[int]:
    """Where chunks must end, in order."""
    fixed = {structure.end, *(structure.end_before(start) for start, _ in document.omitted)}
    stops = set(fixed)
    if rules.headings_split:
        stops.update(*structure.section_ends.values())
    if rules.tables_split and rules.tables_keep_heading:
        stops |= _around_tables(document.text, structure, budget.target, stops)
    elif rules.tables_split:
        for table in structure.tables:
            stops.update((structure.end_before(table.start), table.end))
    if not rules.min_tokens:
        return sorted(stops)
    joiner = _SectionJoiner(document.text, structure, budget.target, rules.min_tokens)
    return joiner.stops(sorted(stops), fixed)


def _around_tables(text: str, structure: Structure, target: Limit, others: set[int]) -> set[int]:
    """The stops before and after each table, but for those that would cut off a scrap of text.

    A scrap between two tables goes with the second, unless it reads as a note on the first.
    """
    starts = {structure.end_before_titled(table) for table in structure.tables}
    ends = {table.end for table in structure.tables}
    stops = starts | ends
    share = target.maximum // _SCRAPS_IN_A_CHUNK if target.maximum else _LARGEST_SCRAP
    scrap = Limit(target.measure, max(min(share, _LARGEST_SCRAP), 1))
    for start, end in pairwise(sorted({0} | stops | others)):
        may_go_back = start in ends and start not in others
        may_go_on = end in starts and end not in others
        if start in starts or not (may_go_back or may_go_on):
            continue
        between = text[start:end].lstrip()
        if size_within(between, scrap) is not None:
            goes_back = may_go_back and (not may_go_on or _NOTE.match(between))
            stops.discard(start if goes_back else end)
    return stops


class _SectionJoiner:
    """Drops the stop between a short section and the neighbour that is its nearer relative."""

    def __init__(self, text: str, structure: Structure, target: Limit, least: int) -> None:
        self._text = text
        self._structure = structure
        self._target = target
        self._short = Limit(target.measure, least - 1)

    def stops(self, stops: list[int], fixed: set[int]) -> list[int]:
        kept = [0]
        for stop in stops:
            start = kept[-1]
            if stop > start and self._is_within(self._short, start, stop):
                may_go_back = start > 0 and start not in fixed
                if may_go_back and (stop in fixed or self._belongs_before(kept[-2], start, stop)):
                    kept.pop()
                elif stop not in fixed:
                    continue
            kept.append(stop)
        return kept[1:]

    def _belongs_before(self, earlier: int, start: int, stop: int) -> bool:
        structure = self._structure
        with_earlier = structure.common_path(structure.next_start(earlier), stop)
        with_next = structure.common_path(
            structure.next_start(start), structure.next_start(stop) + 1
        )
        return len(with_earlier) > len(with_next) and self._is_within(self._target, earlier, stop)

    def _is_within(self, limit: Limit, start: int, end: int) -> bool:
        return size_within(self._text[start:end].lstrip(), limit) is not None
