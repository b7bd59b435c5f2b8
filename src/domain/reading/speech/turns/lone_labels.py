"""Among regulars, a plain label that comes once may be a guest, a title or part of a sentence."""

import re
from collections import Counter
from collections.abc import Sequence

from ..collector import Collector
from ..evidence import asks, share
from ..names import is_common, is_full_name, is_host, is_link, is_numbered
from .openings import OpeningStyle
from .scanner import RESUMPTION, Turn
from .speakers import is_titled

_TURNS_TO_KNOW_THE_SPEAKERS = 6
_TURNS_TO_DOUBT_A_GUEST = 10
_MAX_LONE_LABELS = 2
_WORD = re.compile(r"(?<![\w/.@<-])[^\W\d_]++(?![\w/@]|\.\w)")
_KEPT_AS_SPEECH = (
    "kept a label that comes only once as speech. "
    "If it is a speaker, say what opens a turn with --turn-pattern"
)
_GIVEN_TO_NOBODY = (
    "gave no speaker to the text of a label that comes only once. "
    "If it is a speaker, say what opens a turn with --turn-pattern"
)
_TAKEN_FOR_A_GUEST = (
    "took a label that comes only once for a speaker. "
    "If it is speech, name the speakers in --turn-pattern"
)


def settle_lone_labels(
    turns: Sequence[Turn], style: OpeningStyle | None, collector: Collector
) -> Sequence[Turn]:
    """`turns`, in which a label that comes once is a speaker only if something speaks for that."""
    spoken = [turn for turn in turns if turn.opening]
    if not style or style.time or style.name != "{}" or len(spoken) < _TURNS_TO_KNOW_THE_SPEAKERS:
        return turns
    lone = _lone_labels(spoken, style)
    if not lone or 2 * len(lone) > len(spoken):
        return turns
    words = {word for turn in turns for word in _WORD.findall(turn.text)}
    are_few = len(lone) <= _MAX_LONE_LABELS and len(spoken) >= _TURNS_TO_DOUBT_A_GUEST
    kept: list[Turn] = []
    for turn in turns:
        label, line = turn.speaker or "", turn.row.number
        if not (turn.opening and turn.opening.name) or label not in lone:
            kept.append(turn)
            continue
        with_label = [turn.row, *(turn.said[1:] if turn.opening.speech else turn.said)]
        may_be_guest = not style.is_bare_name or bool(kept and _hands_over(kept[-1]))
        if _is_topic(label, words) and style.separator != "." and kept and kept[-1].opening:
            kept[-1].said += with_label
            collector.notice(_KEPT_AS_SPEECH, line)
        elif is_host(label) or _is_mentioned(label, words) or not (are_few or style.is_bare_name):
            kept.append(turn)
        elif is_titled(label) or (may_be_guest and _is_like_a_guest(label, spoken)):
            kept.append(turn)
            collector.notice(_TAKEN_FOR_A_GUEST, line)
        else:
            kept.append(Turn(turn.row, RESUMPTION, said=with_label))
            collector.notice(_GIVEN_TO_NOBODY, line)
    return kept


def _lone_labels(spoken: Sequence[Turn], style: OpeningStyle) -> set[str]:
    """The labels that open one turn, with no time, role, number or marks to vouch for them."""
    counts = Counter(turn.speaker for turn in spoken if turn.opening is not RESUMPTION)
    return {
        turn.speaker
        for turn in spoken
        if turn.speaker and counts[turn.speaker] == 1 and not is_numbered(turn.speaker)
        if not turn.start and turn.opening and turn.opening.style == style and not turn.role
    }


def _is_topic(label: str, words: set[str]) -> bool:
    """Whether `label` ends as headings do, or the file has all its `words` in lower case."""
    own = label.lower().split()
    is_phrase = label.istitle() and len(own) > 1 and all(map(str.isalpha, own))
    return is_phrase and (is_common(own[-1]) or words.issuperset(own))


def _hands_over(turn: Turn) -> bool:
    """Whether another voice is due after `turn`: it is the host's, or it ends in a question."""
    return is_host(turn.speaker or "") or bool(
        turn.opening and turn.said and asks(turn.said[-1].text[-2:])
    )


def _is_like_a_guest(label: str, spoken: Sequence[Turn]) -> bool:
    """Whether `label` is a full name, or has no capital where most names have none."""
    is_usual = share(turn.name and not turn.name.istitle() for turn in spoken) > 0.5
    return is_full_name(label) or (is_usual and not label.istitle())


def _is_mentioned(label: str, words: set[str]) -> bool:
    """Whether the file has a word of `label` as a name: with its capital, and never without."""
    own = [word for word in _WORD.findall(label) if len(word) > 1 and not is_link(word)]
    return any(word in words and not (word.istitle() and word.lower() in words) for word in own)
