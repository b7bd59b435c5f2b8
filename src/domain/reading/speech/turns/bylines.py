"""The office or the seat that follows a name at every turn, as in earnings calls and Hansard."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ...content.ledger import Ledger
from .rows import RowKind
from .scanner import Turn, note

_MAX_BYLINE_CHARS = 120
_SHORT_FORMS = ("Inc.", "Corp.", "Co.", "Ltd.", "L.P.", "S.A.", "N.V.")
_FEWEST_SPEAKERS = 2
_ROLE = re.compile(r" (?:--|[–—]) ")


def without_bylines(turns: Sequence[Turn], ledger: Ledger) -> Sequence[Turn]:
    """Each byline is kept once, as a note above the speaker's first turn."""
    turns = _without_roles(_unpaired(turns), ledger)
    openings: defaultdict[str, list[str | None]] = defaultdict(list)
    for turn in turns:
        if turn.opening and turn.opening.name and turn.said:
            openings[turn.opening.name].append(_byline(turn))
    bylines = {name: found[0] for name, found in openings.items() if len(set(found)) == 1}
    regulars = [bylines.get(name) for name, found in openings.items() if len(found) > 1]
    shown = sum(map(bool, regulars))
    if shown < _FEWEST_SPEAKERS or 2 * shown < len(regulars):
        return turns
    kept: list[Turn] = []
    introduced: set[str] = set()
    for turn in turns:
        name = turn.opening.name if turn.opening and turn.said else None
        if name and (byline := bylines.get(name)):
            del turn.said[0]
            if name in introduced:
                ledger.drop("bylines", byline, amount=1)
            else:
                kept.append(note(turn.row, f"{name} {byline}"))
                introduced.add(name)
        kept.append(turn)
    return kept


def _without_roles(turns: Sequence[Turn], ledger: Ledger) -> Sequence[Turn]:
    """The same for "Al Ek -- Treasurer" on a line of its own, unless it tells namesakes apart."""
    labels = {t.speaker for t in turns if t.speaker and t.opening and t.opening.style.alone}
    parts = {label: _ROLE.split(label, maxsplit=1) for label in labels}
    namesakes = Counter(name for name, *role in parts.values() if role)
    roles = {label: part for label, part in parts.items() if part[1:] and namesakes[part[0]] == 1}
    if not roles:
        return turns
    kept: list[Turn] = []
    introduced: set[str] = set()
    for turn in turns:
        if turn.said and (part := roles.get(turn.speaker or "")):
            turn.speaker = part[0]
            if part[0] not in introduced:
                kept.append(note(turn.row, " ".join(part)))
                introduced.add(part[0])
            elif turn.opening and turn.opening.name:
                ledger.count("bylines", part[1], amount=1)
        kept.append(turn)
    return kept


def _byline(turn: Turn) -> str | None:
    first = turn.said[0].text
    is_caption = len(first) <= _MAX_BYLINE_CHARS and (
        first[-1] not in ".?!,。？！" or first.endswith(_SHORT_FORMS)
    )
    words = first.split() if is_caption and len(turn.said) > 1 else []
    return (
        first
        if 2 * sum(word.islower() for word in words) < len(words)
        and turn.said[0].kind is RowKind.TEXT
        else None
    )


def _unpaired(turns: Sequence[Turn]) -> Sequence[Turn]:
    """A byline can pass for a name. Then a name with no speech stands above it, time and again."""
    pairs = {
        at: (above.speaker, below.speaker)
        for at, (above, below) in enumerate(pairwise(turns))
        if not above.said and below.said and _is_bare(above) and _is_bare(below)
    }
    if len(set(pairs.values())) == len(pairs):
        return turns
    for at in pairs:
        turns[at].said += [turns[at + 1].row, *turns[at + 1].said]
    return [turn for at, turn in enumerate(turns) if at - 1 not in pairs]


def _is_bare(turn: Turn) -> bool:
    return turn.opening is not None and turn.opening.style.is_bare_name
