"""Tables without a grid: lines whose gaps lie one below the other."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ..pages.geometry import Rule
from ..pages.marks import CAPTION, SECTION_NUMBER
from ..pages.model import LARGER, Phrase, Placed, PrintedTable, joined, rows_of
from ..pages.plain_lines import plain_line
from ..pages.wrapping import drop, is_finished
from ..thresholds import Prose, Tables
from .cells import table_of
from .columns import Columns, columns_by_gaps
from .labels import lacks_its_figures, lacks_its_labels
from .layout import TableLines
from .lookalikes import ITEM_MARK, has_values_beside_labels, is_aligned_table
from .pieces import TYPED_RULE, tidied
from .prose import is_running_text, side_by_side_texts
from .rows import wrapping_ems
from .stretches import Lines, stretches

_SAME_WIDTH = 6.0
_MOST_FRAMES = 20
_TALLEST_BAND = 550.0
_RULED_SHARE = 0.8
_TYPED_SHARE = 0.8
_ENTRY_END = 20
_LONGEST_LABEL = 40
_MOST_CELL_LINES = 4
_CONTENTS = re.compile(r"\. *\. *\. *\. *\d{1,4}$")

_Found = tuple[Placed, list[Phrase]]
"""A table, a region or a plain line, and the phrases that it replaces."""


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
        left, right = left - _SAME_WIDTH, right + _SAME_WIDTH
        inside = [r for r in _phrases(items) if left < r.left and r.right < right and r.y < bottom]
        top = _header_top(inside, top)
        inside = [phrase for phrase in inside if top < phrase.y]
        # The rules may frame only the figures, or only the header.
        whole: list[_Found] = [
            (table, phrases)
            for table, phrases in _tables(inside, rules, items, alike)
            if isinstance(table, PrintedTable)
            and not lacks_its_labels(table, _phrases(items))
            and not lacks_its_figures(table, _phrases(items))
        ]
        items = _replaced(items, whole)
    return items


def _header_top(phrases: list[Phrase], rule: float) -> float:
    """How far a header reaches above a table's first rule: not into a text that starts higher."""
    top = rule - Tables.TALLEST_HEADER
    rows = rows_of(phrase for phrase in phrases if top - 2 * phrase.size < phrase.y < rule)
    for (above, *_), (below, *_) in pairwise(rows if rows and rows[0][0].y <= top else ()):
        if drop(above, below) > Prose.WIDEST_LEADING_EMS:
            return max(top, above.y + above.size)
    return top


def with_aligned_tables(region: list[Placed], rules: list[Rule]) -> list[Placed]:
    """`region`, with a table or a smaller region in place of the phrases that form one."""
    return _replaced(region, list(_tables(_phrases(region), rules, region)))


def _phrases(items: list[Placed]) -> list[Phrase]:
    return [item for item in items if isinstance(item, Phrase) and item.upright]


def _replaced(items: list[Placed], found: list[_Found]) -> list[Placed]:
    if not found:
        return items
    taken = {phrase for _, phrases in found for phrase in phrases}
    kept = [item for item in items if item not in taken]
    # Plain lines follow one another, in whatever order their parts were drawn.
    orders = accumulate((new.order for new, _ in found), max)
    places = dict(zip((new for new, _ in found), orders, strict=True))
    return sorted(
        [*kept, *places], key=lambda i: places.get(i, i.order) if isinstance(i, Phrase) else i.order
    )


def _tables(
    phrases: list[Phrase], rules: list[Rule], items: list[Placed], frame: list[Rule] | None = None
) -> Iterator[_Found]:
    rows = rows_of(phrases)
    if sum(len(row) > 1 for row in rows) < 2:
        return
    typed = [
        row
        for row in rows
        if TYPED_RULE.match(row[0].text)
        and all(TYPED_RULE.fullmatch(phrase.text) for phrase in row)
    ]
    rules = sorted(
        [
            *rules,
            *(Rule(phrase.middle, phrase.left, phrase.right) for row in typed for phrase in row),
        ]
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
        taken = [phrase for row in sources[start:end] for phrase in row]
        top, bottom = lines[start][0].y, lines[end - 1][0].y
        taken += [phrase for row in typed for phrase in row if top < phrase.y < bottom]
        # Most stretches between rules are not framed by them, and are tried again in their column.
        if frame and not _is_framed(taken, frame):
            continue
        layout = TableLines(
            [columns.pieces(line) for line in lines[start:end]], columns, near, False
        )
        table = table_of(layout, taken)
        if not is_running_text(table) and is_aligned_table(
            table, is_framed=_is_framed(taken, near), is_typed=_is_typed(items)
        ):
            floor = end
            yield table, taken
        elif side_by_side := side_by_side_texts(layout, taken):
            floor = end
            yield from ((region, _phrases(list(region.items))) for region in side_by_side)
        elif has_values_beside_labels(table) and not frame:
            floor = end
            yield from ((plain_line(row), row) for row in sources[start:end])


def _as_line(row: list[Phrase]) -> list[Phrase]:
    """A row's phrases as cells. The gap after a list's mark, or in the contents, parts none."""
    if len(row) == 1:
        return row
    mark, text = row[:2]
    number = SECTION_NUMBER.fullmatch(f"{mark.text} ")
    is_title = number and number["word"] and mark.bold and text.bold
    is_long_item = len(text.text) > _LONGEST_LABEL and ITEM_MARK.fullmatch(mark.text)
    is_item = is_long_item or (mark.text == "o" and joined(row).opens_with_bullet)
    end = "  ".join([phrase.text for phrase in row])[-_ENTRY_END:]
    return (
        [joined(row)]
        if (len(row) == 2 and (is_item or is_title)) or _CONTENTS.search(end)
        else tidied(row)
    )


def _is_typed(items: list[Placed]) -> bool:
    phrases = _phrases(items)
    return sum(phrase.monospaced for phrase in phrases) > _TYPED_SHARE * len(phrases)


def _is_framed(phrases: list[Phrase], rules: list[Rule]) -> bool:
    """Whether rules of the text's width stand near its top and near its foot."""
    width = max(phrase.right for phrase in phrases) - min(phrase.left for phrase in phrases)
    top, bottom = min(phrase.middle for phrase in phrases), max(phrase.middle for phrase in phrases)
    reach = Tables.FRAME_EMS * phrases[0].size
    long = [r.position for r in rules if _RULED_SHARE < (r.end - r.start) / (width or 1) < 1.5]
    near = [y for y in long if top - reach < y < bottom + reach]
    return len(near) > 1 and near[0] < top + 2 * reach and near[-1] > bottom - reach


def _rules_between(above: Phrase, below: Phrase, rules: list[Rule]) -> list[Rule]:
    return [rule for rule in rules if above.middle < rule.position < below.middle]


def _header_start(lines: Lines, floor: int, start: int, columns: Columns, rules: list[Rule]) -> int:
    """The first line of the table, with the lone lines above `start` that head its columns."""
    while start > floor and len(lines[start - 1]) == 1:
        (phrase,), below = lines[start - 1], lines[start][0]
        between = _rules_between(phrase, below, rules)
        first, last = columns.covered(phrase.left, phrase.right)
        is_closed = any(r.start < columns[0].middle and columns[-1].middle < r.end for r in between)
        is_no_cell = CAPTION.match(phrase.text) or phrase.size > LARGER * below.size
        if is_closed or is_no_cell or (not first and (last or is_finished(phrase))):
            break
        is_under_a_rule = any(
            0 < phrase.y - r.position < Tables.FRAME_EMS * phrase.size for r in rules
        )
        is_wrapped = first == last and first and drop(phrase, below) < Tables.WRAPPED_LINE_EMS
        if not (
            is_wrapped
            or (((between and first) or is_under_a_rule) and drop(phrase, below) < Tables.FRAME_EMS)
        ):
            break
        start -= 1
    return start


def _last_wrapped(lines: Lines, end: int, columns: Columns, rules: list[Rule]) -> int:
    """The end of the table, with the lone lines after `end` that are the rest of its cells."""
    while end < len(lines) and len(lines[end]) == 1:
        above, (phrase,) = lines[end - 1][0], lines[end]
        first, last = columns.covered(phrase.left, phrase.right)
        reach = wrapping_ems(columns.pieces([phrase]), columns)
        is_near = drop(above, phrase) < reach and not _rules_between(above, phrase, rules)
        is_closed = any(0 < rule.position - phrase.y < phrase.size for rule in rules)
        # Most programs draw a cell's last line before the next cell.
        is_drawn_within = phrase.text[0].isalnum() and any(
            line[0].order < phrase.order < line[-1].order
            for line in lines[max(end - _MOST_CELL_LINES, 0) : end]
        )
        goes_on = first or is_closed or is_drawn_within or phrase.text[0].islower()
        if not (is_near and first == last and goes_on):
            break
        end += 1
    return end
