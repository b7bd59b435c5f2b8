"""The office or the seat that follows a name at every turn, as in earnings calls and Hansard."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from .turn_scanner import Turn

_MAX_BYLINE_CHARS = 120
_SHORT_FORMS = ("Inc.", "Corp.", "Co.", "Ltd.", "L.P.", "S.A.", "N.V.")
_FEWEST_SPEAKERS = 2
_ROLE = re.compile(r" (?:--|[–—]) ")


def without_bylines(turns: Sequence[Turn], dropped: Counter[str]) -> Sequence[Turn]:
    """Each byline is kept once, as a note above the speaker's first turn."""
    turns = _without_roles(_unpaired(turns), dropped)
    openings: defaultdict[str, list[str | None]] = defaultdict(list)
    for turn in turns:
        if turn.opener and turn.opener.name and turn.pieces:
            openings[turn.opener.name].append(_byline(turn))
    bylines = {name: found[0] for name, found in openings.items() if len(set(found)) == 1}
    regulars = [bylines.get(name) for name, found in openings.items() if len(found) > 1]
    shown = sum(map(bool, regulars))
    if shown < _FEWEST_SPEAKERS or 2 * shown < len(regulars):
        return turns
    kept: list[Turn] = []
    introduced: set[str] = set()
    for turn in turns:
        name = turn.opener.name if turn.opener and turn.pieces else None
        if name and (byline := bylines.get(name)):
            del turn.pieces[0]
            if name in introduced:
                dropped["bylines"] += 1
            else:
                kept.append(Turn(turn.row, None, pieces=[f"{name} {byline}"], is_byline=True))
                introduced.add(name)
        kept.append(turn)
    return kept


def _without_roles(turns: Sequence[Turn], dropped: Counter[str]) -> Sequence[Turn]:
    """The same for "Al Ek -- Treasurer" on a line of its own, unless it tells namesakes apart."""
    labels = {t.speaker for t in turns if t.speaker and t.opener and t.opener.shape.alone}
    parts = {label: _ROLE.split(label, maxsplit=1) for label in labels}
    namesakes = Counter(name for name, *role in parts.values() if role)
    roles = {label: part for label, part in parts.items() if part[1:] and namesakes[part[0]] == 1}
    if not roles:
        return turns
    kept: list[Turn] = []
    introduced: set[str] = set()
    for turn in turns:
        if turn.pieces and (part := roles.get(turn.speaker or "")):
            turn.speaker = part[0]
            if part[0] not in introduced:
                kept.append(Turn(turn.row, None, pieces=[" ".join(part)], is_byline=True))
                introduced.add(part[0])
            elif turn.opener and turn.opener.name:
                dropped["bylines"] += 1
        kept.append(turn)
    return kept


def _byline(turn: Turn) -> str | None:
    first = turn.pieces[0]
    is_caption = len(first) <= _MAX_BYLINE_CHARS and (
        first[-1] not in ".?!,。？！" or first.endswith(_SHORT_FORMS)
    )
    words = first.split() if is_caption and len(turn.pieces) > 1 else []
    return first if 2 * sum(word.islower() for word in words) < len(words) else None


def _unpaired(turns: Sequence[Turn]) -> Sequence[Turn]:
    """A byline can pass for a name. Then a name with no speech stands above it, time and again."""
    pairs = {
        at: (above.speaker, below.speaker)
        for at, (above, below) in enumerate(pairwise(turns))
        if not above.pieces and below.pieces and _is_bare(above) and _is_bare(below)
    }
    if len(set(pairs.values())) == len(pairs):
        return turns
    for at in pairs:
        turns[at].pieces += [turns[at + 1].row.text, *turns[at + 1].pieces]
    return [turn for at, turn in enumerate(turns) if at - 1 not in pairs]


def _is_bare(turn: Turn) -> bool:
    return turn.opener is not None and turn.opener.shape.is_bare_name
