"""Tables without a grid: lines whose gaps lie one below the other."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ..pages.geometry import Rule
from ..pages.marks import CAPTION, SECTION_NUMBER
from ..pages.model import LARGER, Placed, PrintedTable, Run, joined, rows_of
from ..pages.plain_lines import plain_line
from ..pages.wrapping import drop, is_finished
from ..thresholds import Tables
from .cells import table_of
from .columns import Columns, columns_by_gaps
from .labels import lacks_its_labels
from .layout import Layout
from .lookalikes import ITEM_MARK, has_values_beside_labels, is_aligned_table
from .pieces import TYPED_RULE, tidied
from .prose import cards, is_running_text
from .rows import wrapping_ems
from .stretches import Lines, stretches

_SAME_WIDTH = 6.0
_MOST_FRAMES = 20
_TALLEST_BAND = 550.0
_RULED_SHARE = 0.8
_TYPED_SHARE = 0.8
_LEADER_END = 20
_LONGEST_KEY = 40.0
_MOST_KEYS = 100
_LONGEST_LABEL = 40
_CONTENTS = re.compile(r"\. *\. *\. *\. *\d{1,4}$")

_Found = tuple[Placed, list[Run]]
"""A table, a card or a plain line, and the runs that it replaces."""


def with_tables_between_rules(items: list[Placed], rules: list[Rule]) -> list[Placed]:
    """`items`, with the tables whose reach is shown by rules of one width, whatever the columns."""
    widths = defaultdict(list)
    for rule in rules:
        if rule.end - rule.start > Tables.NARROWEST:
            widths[round(rule.start / _SAME_WIDTH), round(rule.end / _SAME_WIDTH)].append(rule)
    # Two rules that are a page apart belong to its header and footer.
    frames = [
        alike
        for alike in widths.values()
        if any(b.position - a.position < _TALLEST_BAND for a, b in pairwise(alike))
    ]
    frames.sort(key=lambda alike: alike[0].start - alike[0].end)
    for alike in frames[:_MOST_FRAMES]:
        (top, left, right), bottom = alike[0], alike[-1].position
        # The header may stand above the first of them.
        top, left, right = top - Tables.TALLEST_HEADER, left - _SAME_WIDTH, right + _SAME_WIDTH
        inside = [
            r for r in _runs(items) if top < r.y < bottom and left < r.left and r.right < right
        ]
        # The rules may underline only the figures, and leave out the labels of the rows.
        whole: list[_Found] = [
            (table, runs)
            for table, runs in _tables(inside, rules, items, alike)
            if isinstance(table, PrintedTable) and not lacks_its_labels(table, _runs(items))
        ]
        items = _replaced(items, whole)
    return items


def with_aligned_tables(region: list[Placed], rules: list[Rule]) -> list[Placed]:
    """`region`, with a table or a card in place of the runs that form one."""
    return _replaced(region, list(_tables(_runs(region), rules, region)))


def _runs(items: list[Placed]) -> list[Run]:
    return [item for item in items if isinstance(item, Run) and item.upright]


def _replaced(items: list[Placed], found: list[_Found]) -> list[Placed]:
    if not found:
        return items
    taken = {run for _, runs in found for run in runs}
    kept = [item for item in items if item not in taken]
    # Plain lines follow one another, in whatever order their parts were drawn.
    orders = accumulate((new.order for new, _ in found), max)
    places = dict(zip((new for new, _ in found), orders, strict=True))
    return sorted(
        [*kept, *places], key=lambda i: places.get(i, i.order) if isinstance(i, Run) else i.order
    )


def _tables(
    runs: list[Run], rules: list[Rule], items: list[Placed], frame: list[Rule] | None = None
) -> Iterator[_Found]:
    rows = rows_of(runs)
    if sum(len(row) > 1 for row in rows) < 2:
        return
    typed = [
        row
        for row in rows
        if TYPED_RULE.match(row[0].text) and all(TYPED_RULE.fullmatch(run.text) for run in row)
    ]
    rules = sorted(
        [*rules, *(Rule(run.middle, run.left, run.right) for row in typed for run in row)]
    )
    printed = [(_as_line(row), row) for row in rows if row not in typed]
    lines, sources = [line for line, _ in printed if line], [row for line, row in printed if line]
    floor = 0
    for start, end in stretches(lines):
        columns = columns_by_gaps(lines[start:end])
        if len(columns) < 2:
            continue
        near = [r for r in rules if r.start < columns[-1].right and columns[0].left < r.end]
        start, end = (
            _header_start(lines, floor, start, columns, near),
            _last_wrapped(lines, end, columns, near),
        )
        taken = [run for row in sources[start:end] for run in row]
        top, bottom = lines[start][0].y, lines[end - 1][0].y
        taken += [run for row in typed for run in row if top < run.y < bottom]
        # Most stretches between rules are not framed by them, and are tried again in their column.
        if (frame and not _is_framed(taken, frame)) or _is_legend(taken, rules):
            continue
        layout = Layout([columns.pieces(line) for line in lines[start:end]], columns, near, False)
        table = table_of(layout, taken)
        if not is_running_text(table) and is_aligned_table(
            table, is_framed=_is_framed(taken, near), is_typed=_is_typed(items)
        ):
            floor = end
            yield table, taken
        elif side_by_side := cards(layout, taken):
            floor = end
            yield from ((card, _runs(list(card.items))) for card in side_by_side)
        elif has_values_beside_labels(table) and not frame:
            floor = end
            yield from ((plain_line(row), row) for row in sources[start:end])


def _as_line(row: list[Run]) -> list[Run]:
    """A row's runs as cells. The gap after a list's mark, or in the contents, parts none."""
    if len(row) == 1:
        return row
    mark, text = row[:2]
    number = SECTION_NUMBER.fullmatch(f"{mark.text} ")
    is_title = number and number["word"] and mark.bold and text.bold
    is_long_item = len(text.text) > _LONGEST_LABEL and ITEM_MARK.fullmatch(mark.text)
    is_item = is_long_item or (mark.text == "o" and joined(row).opens_with_bullet)
    end = "  ".join([run.text for run in row])[-_LEADER_END:]
    return (
        [joined(row)]
        if (len(row) == 2 and (is_item or is_title)) or _CONTENTS.search(end)
        else tidied(row)
    )


def _is_legend(runs: list[Run], rules: list[Rule]) -> bool:
    """Whether most of the text follows a sample of a chart's line."""
    keys = [rule for rule in rules if rule.end - rule.start < _LONGEST_KEY][:_MOST_KEYS]
    keyed = sum(
        any(
            abs(y - run.middle) < run.size / 3 and 0 < run.left - end < run.size
            for y, _, end in keys
        )
        for run in runs
    )
    return 2 * keyed >= len(runs)


def _is_typed(items: list[Placed]) -> bool:
    runs = _runs(items)
    return sum(run.monospaced for run in runs) > _TYPED_SHARE * len(runs)


def _is_framed(runs: list[Run], rules: list[Rule]) -> bool:
    """Whether rules of the text's width stand near its top and near its foot."""
    width = max(run.right for run in runs) - min(run.left for run in runs)
    top, bottom = min(run.middle for run in runs), max(run.middle for run in runs)
    reach = Tables.FRAME_EMS * runs[0].size
    long = [r.position for r in rules if _RULED_SHARE < (r.end - r.start) / (width or 1) < 1.5]
    near = [y for y in long if top - reach < y < bottom + reach]
    return len(near) > 1 and near[0] < top + 2 * reach and near[-1] > bottom - reach


def _rules_between(above: Run, below: Run, rules: list[Rule]) -> list[Rule]:
    return [rule for rule in rules if above.middle < rule.position < below.middle]


def _header_start(lines: Lines, floor: int, start: int, columns: Columns, rules: list[Rule]) -> int:
    """The first line of the table, with the lone lines above `start` that head its columns."""
    while start > floor and len(lines[start - 1]) == 1:
        (run,), below = lines[start - 1], lines[start][0]
        between = _rules_between(run, below, rules)
        first, last = columns.covered(run.left, run.right)
        is_closed = any(r.start < columns[0].middle and columns[-1].middle < r.end for r in between)
        is_no_cell = CAPTION.match(run.text) or run.size > LARGER * below.size
        if is_closed or is_no_cell or (not first and (last or is_finished(run))):
            break
        is_under_a_rule = any(0 < run.y - r.position < Tables.FRAME_EMS * run.size for r in rules)
        is_wrapped = first == last and first and drop(run, below) < Tables.WRAPPED_LINE_EMS
        if not (
            is_wrapped
            or (((between and first) or is_under_a_rule) and drop(run, below) < Tables.FRAME_EMS)
        ):
            break
        start -= 1
    return start


def _last_wrapped(lines: Lines, end: int, columns: Columns, rules: list[Rule]) -> int:
    """The end of the table, with the lone lines after `end` that are the rest of its cells."""
    while end < len(lines) and len(lines[end]) == 1:
        above, (run,) = lines[end - 1][0], lines[end]
        first, last = columns.covered(run.left, run.right)
        reach = wrapping_ems(columns.pieces([run]), columns)
        is_near = drop(above, run) < reach and not _rules_between(above, run, rules)
        is_closed = any(0 < rule.position - run.y < run.size for rule in rules)
        if not (is_near and first == last and (first or is_closed or run.text[0].islower())):
            break
        end += 1
    return end
