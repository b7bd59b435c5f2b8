"""The office or the seat that follows a name at every turn, as in earnings calls and Hansard."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ...content.ledger import Ledger
from ..names import is_caption
from .rows import RowKind
from .scanner import Turn, note

_FEWEST_SPEAKERS = 2


def rejoin_bylines(turns: Sequence[Turn]) -> Sequence[Turn]:
    """`turns`, where a byline that passed for a name is back below the name that it follows."""
    pairs = {
        at: (above.speaker, below.speaker)
        for at, (above, below) in enumerate(pairwise(turns))
        if not above.said and below.said and _is_bare(above) and _is_bare(below) and not above.role
    }
    if len(set(pairs.values())) == len(pairs):
        return turns
    # A byline seldom stands by itself, but a speaker below the title of a section does.
    below_a_name = Counter(label for _, label in pairs.values())
    in_all = Counter(turn.speaker for turn in turns if turn.said)
    joined = {at for at, (_, label) in pairs.items() if 2 * below_a_name[label] > in_all[label]}
    for at in joined:
        turns[at].said += [turns[at + 1].row, *turns[at + 1].said]
    return [turn for at, turn in enumerate(turns) if at - 1 not in joined]


def without_bylines(turns: Sequence[Turn], ledger: Ledger) -> Sequence[Turn]:
    """`turns`, with each byline only once, as a note above its speaker's first turn."""
    below, beside = _bylines_below_names(turns), _roles_beside_names(turns)
    kept: list[Turn] = []
    introduced: set[str] = set()
    for turn in turns:
        name, role = turn.name, turn.role
        if role and name not in beside:  # The role tells namesakes apart.
            turn.speaker = turn.row.text
        elif name and turn.said and (role or name in below):
            byline = role or turn.said.pop(0).text
            if name in introduced:
                ledger.drop("bylines", byline, amount=1)
            else:
                kept.append(note(turn.row._replace(kind=RowKind.TEXT), f"{name} {byline}"))
                introduced.add(name)
        kept.append(turn)
    return kept


def _roles_beside_names(turns: Sequence[Turn]) -> set[str | None]:
    """The names that have one role, as in `Al Ek - Treasurer`."""
    roles = {(turn.name, turn.role) for turn in turns if turn.role}
    return {name for name, count in Counter(name for name, _ in roles).items() if count == 1}


def _bylines_below_names(turns: Sequence[Turn]) -> set[str]:
    """The names whose turns all start with one byline, if those of most regular speakers do."""
    firsts: defaultdict[str, list[str | None]] = defaultdict(list)
    for turn in turns:
        if turn.name and turn.said:
            firsts[turn.name].append(_byline(turn))
    names = {name for name, found in firsts.items() if found[0] and len(set(found)) == 1}
    regulars = {name for name, found in firsts.items() if len(found) > 1}
    is_usual = len(names & regulars) >= max(_FEWEST_SPEAKERS, len(regulars) / 2)
    return names if is_usual else set()


def _byline(turn: Turn) -> str | None:
    first, *speech = turn.said
    return first.text if speech and first.kind is RowKind.TEXT and is_caption(first.text) else None


def _is_bare(turn: Turn) -> bool:
    return turn.opening is not None and turn.opening.style.is_bare_name
