"""What a text's first characters give away, told without loading any reader."""

import re

from ..formats import Family

TURN_MARK = " [SPEAKER_TURN]"

_OPENING_CHARS = 400
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[{\]]|\[\s*+[\["{]|\[\s*+[\d.]++,))')
_ASS = re.compile(r"\s*+(?:;.*+\s++)*+\[(?:Script Info|Events)\]", re.IGNORECASE)
_TTML = re.compile(
    r"\s*+(?:(?:<\?[^>]*+>|<!--(?s:.*?)-->)\s*+)*+"
    r"<(?:(?:\w+:)?tt[\s>]|timedtext[\s>]|transcript>\s*+<text start=)"
)
_TIMING = re.compile(r":\d[\d.,]{0,12}\s{0,9}(?:[-–—→]|, ?\d+:)")
_NUMERIC_DATE = re.compile(r"\d\W{1,3}\d\d?\W{1,3}\d")
_FENCE = re.compile(r"\n {0,3}(?:```|~~~)")


def family_of(head: str) -> Family | None:
    """The family of formats that a text opens as, if it is one with a signature."""
    if _JSON.match(head):
        return "json"
    return "ass" if _ASS.match(head) else "ttml" if _TTML.match(head) else None


def without_turn_marks(text: str) -> str:
    """`text` without whisper.cpp's mark that somebody else speaks next, but not who."""
    return text.replace(TURN_MARK, "")


def may_hold_cues(head: str) -> bool:
    """Whether `head` has something like a timing line, and no code fence that could show one."""
    is_timed = "-->" in head or _TIMING.search(head)
    return head.startswith("WEBVTT") or bool(is_timed and not _FENCE.search(f"\n{head}"))


def may_be_dated_chat(head: str) -> bool:
    """Whether `head` has something like a date in numbers near its start."""
    return _NUMERIC_DATE.search(head, 0, _OPENING_CHARS) is not None
