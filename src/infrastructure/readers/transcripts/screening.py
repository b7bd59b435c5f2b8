"""The quick look that tells most documents from transcripts."""

import re
from collections import Counter, defaultdict

from .speakers import is_name, may_be_person

# What leads a line, the words after that, and the mark that ends them.
_LABEL = re.compile(
    r"\n([^\w\n|`]{0,10}+)([^\W\d][\w.'’-]*+(?:,? [^\W\d][\w.'’-]*+){0,4}+)"
    r"( ?[:：*\])>(\[|\t–—\n]| [-\d ])"
)
_CAPITALS_LABEL = re.compile(r"\n *+((?:\w++\.? )?[A-Z]{3,}+)\. ")
_STAMPED_LINE = re.compile(r"\n(?!\|)[^\n:]{0,100}+:(?: ?[\[(]?\d++:)?\d\d")
_CLOCK = re.compile(r":\d\d")
_LEADING_SECONDS = re.compile(r"\n[\[(`* ]{0,6}+\d++(?:\.\d++ ?[-\])→s]|[hms]\b|m\d| ?min| ?sec)")
_TIMING = re.compile(r":\d[\d.,]{0,12}\s{0,9}(?:[-–—→]|, ?\d+:)")
_FENCE = re.compile(r"\n {0,3}(?:```|~~~)")
_FENCED = re.compile(r"\n```(?s:.*?)(?:\n```|\Z)")
_MAIL = re.compile(
    r"\n(?:(?:Received|Return-Path|MIME-Version|Message-I[Dd]): "
    r"|(?:> )?\**From:.*+\n+(?:> )?\**(?:To|Sent|Date|Subject):)"
)
_MAX_CHARS_PER_OPENER = 8000
_FEWEST_OPENERS = 2
_MIN_RECURRING_SHARE = 0.4
_TOO_SHORT_TO_SCREEN = 600


def may_hold_turns(head: str) -> bool:
    """Whether times or labels recur often enough to be worth a look at each line."""
    text = _FENCED.sub("", f"\n{head}\n")
    if _MAIL.search(text, 0, _MAX_CHARS_PER_OPENER):
        return False
    needed = max(_FEWEST_OPENERS, len(head) / _MAX_CHARS_PER_OPENER)
    times = len(_STAMPED_LINE.findall(text)) if _CLOCK.search(text) else 0
    if times + len(_LEADING_SECONDS.findall(text)) >= needed or len(head) < _TOO_SHORT_TO_SCREEN:
        return True
    by_shape: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for lead, label, mark in _LABEL.findall(text):
        by_shape[lead, mark[-1] if not mark[-1].isdigit() else "0"][label] += 1
    by_shape["", "."] = Counter(_CAPITALS_LABEL.findall(text))
    return any(_has_cast(labels, mark, needed) for (_, mark), labels in by_shape.items())


def _has_cast(labels: Counter[str], mark: str, needed: float) -> bool:
    """Whether two or more speakers come again and again, in lines that are set alike."""
    could_speak = may_be_person if mark in ":：*]>" else _is_bare_name
    counts = [count for label, count in labels.items() if count > 1 and could_speak(label)]
    is_short = needed == _FEWEST_OPENERS and len(labels) > 1 and mark in ":：*"
    is_cast = len(counts) > 1 or (counts and (is_short or counts[0] >= labels.total() / 2))
    is_rare = mark != "\n" and sum(counts) < _MIN_RECURRING_SHARE * labels.total()
    return bool(is_cast) and sum(counts) >= needed and not is_rare


def _is_bare_name(label: str) -> bool:
    return is_name(label) and not label.endswith(".")


def may_hold_cues(head: str) -> bool:
    """Whether `head` has something like a timing line, and no code fence that could show one."""
    is_timed = "-->" in head or _TIMING.search(head)
    return head.startswith("WEBVTT") or bool(is_timed and not _FENCE.search(f"\n{head}"))
