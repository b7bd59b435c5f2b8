"""The quick look that tells most documents from transcripts."""

import re
from collections import Counter, defaultdict

from .line_numbers import without_line_numbers
from .speakers import is_name, is_surely_person, may_be_person
from .stopped_names import STOPPED_NAME, is_set_as_name

# What leads a line, the words after that, and the mark that ends them.
_LABEL = re.compile(
    r"\n(?: {10,}+|Q\d++\s++)?+([^\w\n|`]{0,10}+)"
    r"([^\W\d][\w.'’-]*+(?:,? [^\W\d][\w.'’-]*+){0,4}+"
    r"(?: \d{1,3}+(?![:.]\d| ?[hms]))?+)"
    r"( ?[:：*\]】］)>(\[|\t–—\n]| [-\d ]|,  )"
)
_STOPPED_LABEL = re.compile(
    rf"\n[ \t]*+(?:\*\*)?({STOPPED_NAME}"
    rf"|[*_]\w++(?=\.[*_])|\w++\. [A-Z]{{3,}}+(?=\. ))"
)
_NUMBERED_LINES = re.compile(r"\n[ \t]*+\d++[.)]?\s[^\n]*+\s++\d++[.)]?\s")
_SPAN_OF_SECONDS = re.compile(r"(?:=|: )\d[\d.]*+s?[,;]? (?:[Ee]nd|[Ss]top)")
_QUESTION_TO_YOU = re.compile(r"\n[ \t*]*+Q[.: \t][^\n]*?\byou")
_STAMPED_LINE = re.compile(r"\n(?!\|)@?[^\n:@]{0,100}+:(?: ?[\[(]?\d++:)?\d\d")
_CLOCK = re.compile(r":\d\d")
_LEADING_SECONDS = re.compile(
    r"\n[\[(`* ]{0,6}+\d++(?:\.\d++(?: ?[-\])→s]|\s{1,3}\d++\.\d++\s{1,3}[A-Za-z])"
    r"|(?:[hms]|ms)\b|m\d| ?min| ?sec)"
)
_FENCED = re.compile(r"\n```(?s:.*?)(?:\n```|\Z)")
_MAIL = re.compile(
    r"\n(?:(?:Received|Return-Path|MIME-Version|Message-I[Dd]): "
    r"|(?:> )?\**From:.*+\n+(?:> )?\**(?:To|Sent|Date|Subject):)"
)
_MAX_CHARS_PER_OPENER = 8000
_MAX_CHARS_PER_TURN = 1200
_PERSONAL = (" I ", "\nI ", "I'", "I’", "? ", "?\n", "？", "Yeah", " my ")
_FEWEST_OPENERS = 2
_MIN_RECURRING_SHARE = 0.4
_TOO_SHORT_TO_SCREEN = 600


def may_hold_turns(head: str) -> bool:
    """Whether times or labels recur often enough to be worth a look at each line."""
    text = _FENCED.sub("", f"\n{head}\n")
    if _NUMBERED_LINES.search(text, 0, _MAX_CHARS_PER_OPENER):
        text = without_line_numbers(text)[0]
    if _MAIL.search(text, 0, _MAX_CHARS_PER_OPENER):
        return False
    needed = max(_FEWEST_OPENERS, len(head) / _MAX_CHARS_PER_OPENER)
    times = len(_STAMPED_LINE.findall(text)) if _CLOCK.search(text) else 0
    times += len(_LEADING_SECONDS.findall(text)) + len(_SPAN_OF_SECONDS.findall(text))
    if times >= needed or len(head) < _TOO_SHORT_TO_SCREEN:
        return True
    if len(_QUESTION_TO_YOU.findall(text)) >= needed:
        return True
    by_shape: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for lead, label, mark in _LABEL.findall(text):
        by_shape[lead, mark[-1] if not mark[-1].isdigit() else "0"][label] += 1
    by_shape["", "."] = Counter(name.lstrip("*_") for name in _STOPPED_LABEL.findall(text))
    casts = {shape: _cast(labels, shape[1]) for shape, labels in by_shape.items()}
    return any(
        cast.total() >= needed and _may_speak(cast, *shape, text) for shape, cast in casts.items()
    )


def _cast(labels: Counter[str], mark: str) -> Counter[str]:
    """The labels that come again and again, among lines that are set alike."""
    could_speak = may_be_person if mark in ":：*]】］>" else _is_bare_name
    cast = Counter({label: n for label, n in labels.items() if n > 1 and could_speak(label)})
    is_rare = mark != "\n" and cast.total() < _MIN_RECURRING_SHARE * labels.total()
    return Counter() if is_rare else cast


def _may_speak(cast: Counter[str], lead: str, mark: str, text: str) -> bool:
    """Whether the labels are frequent or people's, or else the text has a personal tone."""
    is_frequent = cast.total() * _MAX_CHARS_PER_TURN >= len(text)
    if is_frequent and mark in ":：]】］*" and not lead.lstrip().startswith(("- ", "* ", "+ ")):
        return True
    if len(cast) < 2:
        return False
    if 2 * sum(n for label, n in cast.items() if is_surely_person(label)) >= cast.total():
        return True
    return sum(map(text.count, _PERSONAL)) * _MAX_CHARS_PER_TURN >= len(text)


def _is_bare_name(label: str) -> bool:
    return (is_name(label) or (" " in label and is_set_as_name(label))) and not label.endswith(".")
