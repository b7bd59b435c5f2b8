"""Signs that people are talking, in turns or in records, and signs that a program is."""

import re
from collections.abc import Sequence
from enum import Enum, auto

_OPENING_CHARS = 300
_MIN_PERSONAL_SHARE = 0.2
_MIN_REPLY_SHARE = 0.06

_PERSONAL = re.compile(
    r"[?？](?![\w=])|\bI(?:['’]| [a-z])|\bi['’ ](?:m|am|think|have|was|do|can|will)"
    r"|\b(?i:my|me|yeah|okay|thanks|thank you|um|uh|ich|je|yo|eu|ik|jag|я)\b|[我私]"
)
_REPLY = re.compile(
    r"\W{0,4}(?:yeah|yes|yep|no[,.]|okay|ok[,.]|so|well|right|sure|thanks|thank you|oh|ah|um|uh|hi"
    r"|hello|hey|great|good|all right|alright|sorry|exactly|i think|i agree|ja|oui|sí|sim|да)\b",
    re.IGNORECASE,
)
_LOGGED = re.compile(
    r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|CRITICAL|FATAL)\b"
    r"|^(?:Traceback \(|Caused by:|[\w.$]*(?:Error|Exception):)"  # The lines of a stack trace.
)


class Verdict(Enum):
    TRANSCRIPT = auto()
    NEAR_THE_LINE = auto()
    DOCUMENT = auto()


def personal_share(texts: Sequence[str]) -> float:
    """The share of `texts` in which somebody asks, thanks or speaks of themselves."""
    return sum(bool(_PERSONAL.search(text, 0, _OPENING_CHARS)) for text in texts) / len(texts)


def is_talk(texts: Sequence[str]) -> bool:
    """Whether `texts` are personal, and some of them ask or answer."""
    replies = sum(bool(_REPLY.match(text)) or text.endswith(("?", "？")) for text in texts)
    return replies >= _MIN_REPLY_SHARE * len(texts) and personal_share(texts) >= _MIN_PERSONAL_SHARE


def is_log(lines: Sequence[str]) -> bool:
    return 2 * sum(bool(_LOGGED.search(line, 0, _OPENING_CHARS)) for line in lines) >= len(lines)
