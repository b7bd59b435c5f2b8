"""Speech that a bot or a scribe passes on, as in `Transcriber: Ana: Hello`."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...content.ledger import Ledger
from ..names import is_name, is_phrase, may_speak
from .openings import TurnOpening, possible_openings
from .scanner import Turn

_FEWEST_RELAYED = 3


def credit_relayed_speech(turns: Sequence[Turn], ledger: Ledger) -> bool:
    """Give each relayed turn to the name in it, and say whether there was any.

    People in a chat also start with the name of whom they answer. But that person then speaks at
    least as often in their own name.
    """
    spoken = Counter(turn.speaker for turn in turns if turn.speaker)
    labelled: defaultdict[str, list[tuple[Turn, TurnOpening]]] = defaultdict(list)
    for turn in turns:
        if turn.speaker and turn.said and (inner := _inner_label(turn)):
            labelled[turn.speaker].append((turn, inner))
    is_relayed = False
    for relay, found in labelled.items():
        counts = Counter(inner.name or "" for _, inner in found)
        names = {
            name
            for name, count in counts.items()
            if may_speak(name, count, len(found)) and not is_phrase(name)
        }
        relayed = sum(counts[name] for name in names)
        own = sum(min(spoken[name], counts[name]) for name in names - {relay})
        is_named = len(names) > 1 or any(map(is_name, names))
        if is_named and relayed >= max(_FEWEST_RELAYED, spoken[relay] / 2, 2 * own, len(names) + 1):
            is_relayed = True
            for turn, inner in found:
                if inner.name in names:
                    ledger.account_for(turn.said[0].text.removesuffix(inner.speech))
                    turn.speaker = inner.name
                    turn.said[0] = turn.said[0]._replace(text=inner.speech)
    return is_relayed


def _inner_label(turn: Turn) -> TurnOpening | None:
    first = turn.said[0]
    if first.text[0] not in "<[" and first.text.find(": ", 0, 100) < 0:
        return None
    found = (o for o in possible_openings(first) if o.style.is_marked and o.speech and not o.start)
    return next(found, None)
