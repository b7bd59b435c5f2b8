"""Among regulars, a plain label that comes once may be a guest or the start of a sentence."""

import re
from collections import Counter
from collections.abc import Sequence

from ..collector import Collector
from ..names import is_common, is_numbered
from .openings import OpeningStyle
from .scanner import Turn

_TURNS_TO_KNOW_THE_SPEAKERS = 6
_TURNS_TO_DOUBT_A_GUEST = 10
_MAX_LONE_LABELS = 2
_WORD = re.compile(r"[^\W\d_]+")


def settle_lone_labels(
    turns: Sequence[Turn], style: OpeningStyle | None, collector: Collector
) -> Sequence[Turn]:
    """A label of common words goes back into the speech above it. Either way is a guess."""
    spoken = [turn for turn in turns if turn.opening]
    if not style or style.time or style.name != "{}" or len(spoken) < _TURNS_TO_KNOW_THE_SPEAKERS:
        return turns
    counts = Counter(turn.speaker for turn in spoken)
    lone = {
        turn.row.number: turn.speaker
        for turn in spoken
        if turn.speaker and counts[turn.speaker] == 1 and not turn.start
        if not is_numbered(turn.speaker)
    }
    if not lone or 2 * len(lone) > len(spoken):
        return turns
    topics = _topics({name for name in lone.values() if style.separator == ":"}, spoken)
    kept: list[Turn] = []
    guests: list[tuple[int, str]] = []
    for turn in turns:
        line = turn.row.number
        name = lone.get(line) if turn.opening else None
        if name in topics and turn.opening and kept and kept[-1].opening:
            kept[-1].said += [turn.row, *turn.said[bool(turn.opening.speech) :]]
            collector.notice(
                "kept a label that comes only once as speech. "
                "If it is a speaker, say what opens a turn with --turn-pattern",
                line,
            )
        else:
            guests += [(line, name)] if name else []
            kept.append(turn)
    if len(guests) <= _MAX_LONE_LABELS and len(spoken) >= _TURNS_TO_DOUBT_A_GUEST:
        for line, name in guests:
            if not any(name in turn.text for turn in turns):  # As in a list of those present.
                collector.notice(
                    "took a label that comes only once for a speaker. "
                    "If it is speech, name the speakers in --turn-pattern",
                    line,
                )
    return kept


def _topics(labels: set[str], spoken: Sequence[Turn]) -> set[str]:
    """The labels that end as headings do, or whose words people here say in lower case."""
    phrases = {
        label: words
        for label in labels
        if label.istitle() and all(map(str.isalpha, words := label.lower().split())) and words[1:]
    }
    common = {word for words in phrases.values() for word in words}
    said: set[str] = set()
    for turn in spoken if common else ():
        said.update(common.intersection(_WORD.findall(turn.text)))
    return {label for label, words in phrases.items() if is_common(words[-1]) or said >= set(words)}
