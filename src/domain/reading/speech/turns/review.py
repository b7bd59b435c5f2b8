"""Checks a reading against the file, for the symptoms that a wrong one leaves."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....model.notice import Notice
from ..evidence import is_personal
from ..lines import ends_sentence
from ..names import (
    heads_notes,
    is_caption,
    is_common,
    is_full_name,
    is_name,
    is_phrase,
    may_be_label,
)
from ..times.clock import CLOCK
from .label_counts import ParsedRow
from .openings import OpeningStyle, TurnOpening
from .rows import RowKind, TextRow
from .scanner import RESUMPTION, Turn

_FEWEST_REPEATS = 3
_MOST_UNOWNED_SHARE = 0.02
_ONLY_A_TIME = re.compile(rf"\W*{CLOCK}(?:\W+{CLOCK})?\W*")


class Symptoms(NamedTuple):
    """The rows at which a reading may be wrong."""

    missed_openings: Sequence[TextRow]
    """Rows inside turns that look like the start of another."""
    unowned_text: Sequence[TextRow]
    """Where prose with no speaker starts between turns, if there is much of it."""
    timed_headings: Sequence[TextRow]
    """Headings that are only a time, and gave none to the turn below."""

    @property
    def total(self) -> int:
        """How many there are."""
        return sum(map(len, self))

    def notices(self) -> Iterator[Notice]:
        """A warning for each."""
        messages = (
            "gave no speaker to what looks like the start of a turn. "
            "If it is one, say what opens a turn with --turn-pattern",
            "found no speaker for the text between two turns",
            "kept a heading that is only a time, and gave that time to no turn",
        )
        for message, rows in zip(messages, self, strict=True):
            yield from (Notice(message, row.number) for row in rows)


def find_symptoms(
    turns: Sequence[Turn],
    unopened: Sequence[ParsedRow],
    style: OpeningStyle | None,
    speakers: Collection[str],
) -> Symptoms:
    """The symptoms in `turns`. `unopened` are the rows in them that could have opened a turn."""
    missed = {*_missed_labels(unopened, style, speakers), *_lone_names(turns, unopened, style)}
    spoken = [at for at, turn in enumerate(turns) if turn.opening]
    body = turns[spoken[0] : spoken[-1]] if spoken else []
    headings = (turn.row for turn in body if not turn.opening and turn.row.level)
    timed = [row for row in headings if _ONLY_A_TIME.fullmatch(row.text)]
    return Symptoms(sorted(missed, key=lambda row: row.number), _unowned_text(body), timed)


def without_doubtful_speakers(turns: Sequence[Turn], missed: Collection[TextRow]) -> list[Turn]:
    """`turns`, with no speaker from each of the rows `missed` up to the next name."""
    kept: list[Turn] = []
    is_doubtful = False
    for turn in turns:
        is_doubtful = not turn.name and (is_doubtful or turn.row in missed)
        said, turn.said = turn.said, []
        if is_doubtful:
            turn.speaker = None
        kept.append(turn)
        for row in said:
            if turn.opening and row in missed and row is not turn.row:
                kept.append(Turn(row, RESUMPTION))
                is_doubtful = True
            kept[-1].said.append(row)
    return kept


def count_fields(unopened: Sequence[ParsedRow]) -> int:
    """How many rows inside turns have such a label as `Subject:`."""
    return sum(any(is_common(o.name or "") for o in _labels(each)) for each in unopened)


def _missed_labels(
    unopened: Sequence[ParsedRow], style: OpeningStyle | None, speakers: Collection[str]
) -> Iterator[TextRow]:
    """The rows inside turns that name a speaker, or have a label that comes again and again."""
    found = [(each.row, o) for each in unopened if each.row.bullet == 0 for o in _labels(each)]
    counts = Counter((opening.style, opening.name) for _, opening in found)
    has_times = bool(style and style.time)

    def is_missed(opening: TurnOpening) -> bool:
        name, count = opening.name or "", counts[opening.style, opening.name]
        if has_times and not opening.start:  # A message may quote a name, or paste fields.
            return name in speakers and count >= _FEWEST_REPEATS
        is_alike = opening.style.name == "<{}>" or (has_times and opening.style == style)
        if name in speakers or (is_alike and not is_phrase(name)):
            return True
        return count >= _FEWEST_REPEATS and not (is_common(name) or is_phrase(name))

    return (row for row, opening in found if is_missed(opening))


def _lone_names(
    turns: Sequence[Turn], unopened: Sequence[ParsedRow], style: OpeningStyle | None
) -> list[TextRow]:
    """The rows amid speech that are only a name: a speaker's, a recurring one or one set alike."""
    if style and style.time == "before" and not style.alone:  # A chat's messages hold anything.
        return []
    names = {
        each.row: opening.name
        for each in unopened
        for opening in each.openings
        if opening.name and opening.style.alone and opening.style.separator != "."
        if not opening.style.lead and is_name(opening.name) and not is_personal(opening.name)
    }
    found = [
        row
        for turn in (turns if names else ())
        for above, row in pairwise(turn.said[:-1])
        if row in names and (row.gap or ends_sentence(above.text)) and row.text[0].isupper()
    ]
    counts = Counter(names[row] for row in found)
    speakers = {turn.speaker for turn in turns}

    def is_missed(name: str) -> bool:
        if name in speakers or (style and style.is_bare_name):
            return True
        return counts[name] >= (2 if is_full_name(name) else _FEWEST_REPEATS)

    return [row for row in found if is_missed(names[row])]


def _unowned_text(body: Sequence[Turn]) -> list[TextRow]:
    """The starts of prose that is nobody's, other than below such a heading as `Summary`."""
    starts: list[TextRow] = []
    unowned = total = 0
    is_of_the_editor = False
    for above, turn in zip([None, *body], body, strict=False):
        size = sum(len(row.text) for row in turn.said)
        total += size
        if turn.opening or turn.row.level:
            is_of_the_editor = not turn.opening and heads_notes(turn.row.text)
        elif turn.row.kind is RowKind.TEXT and not is_of_the_editor and _is_prose(turn):
            unowned += size
            if above and (above.opening or above.row.level or not starts):
                starts.append(turn.row)
    return starts if unowned > _MOST_UNOWNED_SHARE * total else []


def _is_prose(note: Turn) -> bool:
    return ends_sentence(note.text) and not is_caption(note.text)


def _labels(parsed: ParsedRow) -> Iterator[TurnOpening]:
    for opening in parsed.openings:
        style = opening.style
        is_in_sentence = style.time == "after" and not (style.alone or style.separator == ":")
        is_marked = style.is_marked and style.time not in ("above", "below")
        if opening.name and is_marked and not is_in_sentence and may_be_label(opening.name):
            yield opening
