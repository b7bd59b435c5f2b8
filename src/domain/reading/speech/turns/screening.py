"""The quick look that spares most documents the search for turns."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from ..names import is_common
from .rows import SOFT_BREAK

# The words that a line starts with, and the mark that ends them.
_LABEL = re.compile(
    r"\n[^\w\n]*+(?:[QT]?\d++\W++)?+"
    r"(\w(?=  )|[^\W\d][\w'’#@]*+(?:,? [\w'’#@]++){0,6}+) ?(?=([\t\n:：.*(\[\]>】］|—–-]| ))"
)
_TIME = re.compile(
    r"\n(?:[^\n:]{0,100}+:(?: ?[\[(]?\d++:)?\d\d|[^\n=]{0,60}+=[\d.]++s?,? \w++=\d"
    r"|[\[(`* ]{0,6}+(?:\w+[=:] ?)?\d++"
    r"(?:\.\d++(?: ?[-\])→s,]|\s++\d++\.\d++\s)"
    r"|[./-]\d++[./-]\d++,? \d|[hm]|(?<=\d{10})|(?: \d\d){3}| ?min| ?- ?\d++\]))"
)
_TOO_SHORT_TO_SCREEN = 1000
_WRAPPED_LINE_CHARS = 60
_EXCERPTS = 4
_EXCERPT_CHARS = 1200
_LONGEST_USUAL_TURN = 3000


def excerpts_of(text: str) -> str | None:
    """Runs of whole lines from all over `text`, if it has many short ones, which cost most."""
    step = len(text) // _EXCERPTS
    if step < 2 * _EXCERPT_CHARS or len(text) > _WRAPPED_LINE_CHARS * text.count("\n"):
        return None
    starts = (text.rfind("\n", 0, at) + 1 for at in range(step // 2, step * _EXCERPTS, step))
    spans = ((start, text.find("\n", start + _EXCERPT_CHARS)) for start in dict.fromkeys(starts))
    return "\n".join(text[start : end if end > 0 else None] for start, end in spans)


def may_hold_turns(text: str) -> bool:
    """Whether times, or labels that are set alike and recur, are spread over enough of `text`."""
    if len(text) < _TOO_SHORT_TO_SCREEN:
        return True
    text = f"\n{text}\n".replace(SOFT_BREAK, "\n")
    if _covers([found.start() for found in _TIME.finditer(text)], len(text)):
        return True
    by_mark: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for found in _LABEL.finditer(text):
        by_mark[found[2]].append((found.start(), found[1]))
    return any(_may_be_openings(labels, mark, len(text)) for mark, labels in by_mark.items())


def _may_be_openings(labels: list[tuple[int, str]], mark: str, length: int) -> bool:
    """Any short line or sentence ends in a line break or a full stop, so those show less."""
    counts = Counter(label for _, label in labels)
    least = 3 if mark in "\n." and length > 2 * _LONGEST_USUAL_TURN else 2
    regulars = {label for label, count in counts.items() if count >= least and not is_common(label)}
    places = [
        at for at, label in labels if label in regulars or (mark == ":" and counts[label] > 1)
    ]
    is_usual = 3 * len(places) > len(labels) and (len(regulars) > 1 or mark not in "\n")
    return is_usual and _covers(places, length)


def _covers(places: list[int], length: int) -> bool:
    spans = pairwise([*places, length])
    covered = sum(min(end - start, _LONGEST_USUAL_TURN) for start, end in spans)
    return len(places) > 1 and 3 * covered >= length
