"""Lists of those present and the titles of sections, which look like names that open turns."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..evidence import is_personal
from ..lines import ends_sentence
from ..names import is_caption, is_section_title
from .rows import RowKind, TextRow
from .scanner import BELOW_ANY_HEADING, Turn, note

_MOST_WORDS = 5


def without_rosters(turns: Sequence[Turn]) -> list[Turn]:
    """`turns`, with notes or headings in place of names and titles that no speech follows."""
    kept: list[Turn] = []
    for turn, is_listed in zip(turns, _listed(turns), strict=True):
        if is_listed:
            kept += map(_note_or_heading, [turn.row, *turn.said])
        else:
            title = turn.said.pop() if turn is not turns[-1] and _ends_in_title(turn) else None
            kept += [turn, _note_or_heading(title)] if title else [turn]
    return kept


def _listed(turns: Sequence[Turn]) -> Iterator[bool]:
    """Whether each turn is only an entry in a list of names."""
    without_role = {turn.speaker for turn in turns if turn.name and not turn.role}
    counts = Counter(turn.speaker for turn in turns)
    follows_entry = has_begun = False
    for turn, below in zip(turns, [*turns[1:], None], strict=False):
        if not turn.has_name_alone:
            is_entry = False
        elif not turn.said or (
            not has_begun and counts[turn.speaker] == 1 and all(map(_is_item, turn.said))
        ):
            is_entry = True
        elif all(map(_is_title, turn.said)):  # An office, or the title of the next list.
            is_entry = (
                follows_entry or bool(turn.role) or (_has_office(turn) and _has_office(below))
            )
        else:  # The last name of a list, above text that is not theirs.
            is_odd = below is None or _is_title(turn.said[0]) or turn.speaker in without_role
            is_entry = follows_entry and bool(turn.role) and is_odd
        follows_entry = is_entry
        has_begun = has_begun or bool(turn.opening and not is_entry)
        yield is_entry


def _has_office(turn: Turn | None) -> bool:
    """Whether all that follows the name is such as `Chief Executive`."""
    return turn is not None and all(_is_title(row) and " " in row.text for row in turn.said)


def _is_item(row: TextRow) -> bool:
    """Whether `row` is a title, or a few words that make no sentence."""
    return _is_title(row) or _is_brief(row.text)


def _is_brief(text: str) -> bool:
    return text.count(" ") < _MOST_WORDS and not (ends_sentence(text) or is_personal(text))


def _is_title(row: TextRow) -> bool:
    first = row.text[row.bullet :][:1]
    is_words = row.kind is RowKind.TEXT and first.isalpha() and not first.islower()
    return is_words and is_caption(row.text) and not is_personal(row.text)


def _ends_in_title(turn: Turn) -> bool:
    """Whether the last row of `turn` heads what follows, as `Questions and Answers` does."""
    if turn.opening is None or turn.start or len(turn.said) < 2:
        return False
    above, last = turn.said[-2:]
    if not (last.text[0].isupper() and (last.gap or ends_sentence(above.text))):
        return False
    if is_section_title(last.text):
        may_head = turn.has_name_alone or last.text.endswith(":")
        return is_caption(last.text) or (may_head and _is_brief(last.text))
    return turn.has_name_alone and " " in last.text and _is_title(last)


def _note_or_heading(row: TextRow) -> Turn:
    if is_section_title(row.text) and is_caption(row.text.title()):
        return note(row._replace(kind=RowKind.HEADING, level=row.level or BELOW_ANY_HEADING))
    return note(row._replace(kind=RowKind.TEXT) if row.level else row)
