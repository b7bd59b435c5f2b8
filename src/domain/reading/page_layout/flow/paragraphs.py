"""Lines into paragraphs, list items and code."""

from collections.abc import Mapping

from ..pages.marks import LIST_MARK, SECTION_NUMBER
from ..pages.model import (
    LARGER,
    Element,
    FieldOrComment,
    GroupKind,
    Item,
    LineGroup,
    Phrase,
    PrintedTable,
    lines_of,
)
from ..pages.wrapping import ends_early, is_finished, is_same_size, reads_on
from ..thresholds import Prose
from .body import BodyType
from .hyphens import UNSPACED_SCRIPT

_PARAGRAPH_GAP_EMS = 0.25
_WIDEST_LEADING = 2.5
_SAME_LEADING_EMS = 0.1
_CODE_GAP_EMS = 3.0
_INDENT_EMS = 0.7
_SHORTEST_WRAPPED_LINE = 12


def paragraphs(
    items: list[Item], body: BodyType, headings: Mapping[Phrase, LineGroup]
) -> list[Element]:
    """The elements of a page. `headings` gives the heading that a line is known to be part of."""
    elements: list[Element] = []
    for item in items:
        last = elements[-1] if elements else None
        if isinstance(item, PrintedTable):
            elements.append(item)
        elif item in headings:
            if last is not headings[item]:
                elements.append(headings[item])
        elif isinstance(last, LineGroup) and _continues(last, item, body):
            last.lines.append(item)
        else:
            elements.append(LineGroup(_role(item, body), [item]))
    return elements


def with_fields(
    elements: list[Element], fields: list[FieldOrComment], *, goes_on: bool
) -> list[Element]:
    """`elements`, with each field after the last one that starts above or beside it.

    If the last element `goes_on` over the page, its fields come before it.
    """
    last = len(elements) - (2 if goes_on else 1)
    starts = {n: lines[0] for n, element in enumerate(elements) if (lines := lines_of(element))}
    after: dict[int, list[LineGroup]] = {}
    for text, box, _, is_comment in sorted(fields, key=lambda f: (round(f.box.bottom), f.box.left)):
        earlier = (
            n for n, start in starts.items() if start.y < box.bottom and start.left < box.right
        )
        groups = after.setdefault(min(max(earlier, default=last), last), [])
        if is_comment or not groups or groups[-1].role is GroupKind.COMMENT:
            groups.append(LineGroup(GroupKind.COMMENT if is_comment else GroupKind.FIELDS))
        groups[-1].lines.append(Phrase(text, box.left, box.right, box.bottom, 0, 1))
    placed: list[Element] = [*after.get(-1, [])]
    for index, element in enumerate(elements):
        placed += [element, *after.get(index, [])]
    return placed


def runs_on(above: Phrase, below: Phrase) -> bool:
    """Whether a sentence goes on from the foot of one column or page to the head of the next."""
    return reads_on(above, below, Prose.FEWEST_WRAPPED_WORDS)


def _role(line: Phrase, body: BodyType) -> GroupKind:
    if line.monospaced and not body.monospaced and line.size < LARGER * body.size:
        return GroupKind.CODE
    return (
        GroupKind.ITEM if line.opens_with_bullet or LIST_MARK.match(line.text) else GroupKind.PROSE
    )


def _continues(paragraph: LineGroup, line: Phrase, body: BodyType) -> bool:
    if paragraph.role is GroupKind.HEADING:
        return False
    above = paragraph.lines[-1]
    drop = (line.y - above.y) / max(line.size, above.size)
    if paragraph.role is GroupKind.CODE:
        return line.monospaced and 0 < drop < _CODE_GAP_EMS
    if _opens_item(paragraph, line) or line.upright != above.upright:
        return False
    if drop < 0:
        return runs_on(above, line)
    # Some programs tag each line as a paragraph, so a sentence that runs on overrules them.
    is_tagged_anew = line.block != above.block and line.block and above.block
    if _stands_beside(paragraph, line) or (is_tagged_anew and is_finished(above)):
        return False
    if drop > body.leading + _PARAGRAPH_GAP_EMS and not _is_loosely_set(paragraph, line, drop):
        return False
    if line.monospaced and not body.monospaced:
        return not is_finished(above) and (line.size >= LARGER * body.size or not above.bold)
    # A title that is run in can fill the first line.
    if above.bold and 0 < line.bold_until < len(line.text) and not is_finished(above):
        return is_same_size(above, line) and not ends_early(above, line, line.right)
    if line.bold != above.bold or not is_same_size(above, line):
        is_wrapped = line.text[0].islower() and not ends_early(above, line, line.right)
        return is_wrapped and (above.monospaced or is_same_size(above, line))
    return not (is_finished(above) and _is_indented_anew(paragraph, line))


def _stands_beside(paragraph: LineGroup, line: Phrase) -> bool:
    """Whether a line is clear of the paragraph's last lines, to their left or right."""
    above = paragraph.lines[-1]
    return not (line.left < above.right and above.left < line.right) and all(
        line.left > other.right + line.size or line.right < other.left - line.size
        for other in paragraph.lines[-2:]
    )


def _is_loosely_set(paragraph: LineGroup, line: Phrase, drop: float) -> bool:
    """Whether a paragraph has wider line spacing than the body, as a title or an abstract may."""
    above = paragraph.lines[-1]
    if drop > _WIDEST_LEADING or ends_early(above, line, line.right):
        return False
    if len(paragraph.lines) == 1:
        if UNSPACED_SCRIPT.match(above.text[-1] + line.text[0]):
            return len(above.text) > _SHORTEST_WRAPPED_LINE and not is_finished(above)
        is_cut_short = above.text[-1] == "," and above.left >= line.left
        return (is_cut_short or runs_on(above, line)) and not line.monospaced
    return drop < (above.y - paragraph.lines[-2].y) / above.size + _SAME_LEADING_EMS


def _opens_item(paragraph: LineGroup, line: Phrase) -> bool:
    """Whether a line starts an item. A number or a dash can also open one by chance."""
    above = paragraph.lines[-1]
    if line.opens_with_bullet:
        return True
    if not LIST_MARK.match(line.text):
        number = SECTION_NUMBER.match(line.text)
        is_plain = not (number and (number["stop"] or number["word"] or "." in number["number"]))
        if is_plain or (number and not line.text[number.end()].isupper()):
            return False
        return is_finished(above) or ends_early(
            above, line, max(line.right, paragraph.lines[0].right)
        )
    return (
        paragraph.role is GroupKind.ITEM
        or is_finished(above)
        or line.left > above.left + _INDENT_EMS * line.size
        or ends_early(above, line, max(line.right, paragraph.lines[0].right))
    )


def _is_indented_anew(paragraph: LineGroup, line: Phrase) -> bool:
    above = paragraph.lines[-1]
    shift = (line.left - above.left) / line.size
    if paragraph.role is GroupKind.ITEM and len(paragraph.lines) == 1:
        return shift < _INDENT_EMS and ends_early(above, line, line.right)
    return shift > _INDENT_EMS or (shift < -_INDENT_EMS and len(paragraph.lines) > 1)
