"""The lines that open a turn in a text transcript, and the lines that exporters add."""

import re
from collections.abc import Collection
from typing import NamedTuple

from .clock import CLOCK, clock_ms
from .markdown import without_bold
from .speakers import BRACKET_LABEL, COLON_LABEL, is_name

_SPAN = rf"(?P<start>{CLOCK})(?: ?(?:-->|[-–—]) ?(?P<end>{CLOCK}))?"
_STAMP = rf"[\[(]?{_SPAN}[\])]?"
_ENCLOSED_STAMP = rf"[\[(]{_SPAN}[\])]"
_LEADING_STAMP = rf"(?:[-*] )?{_STAMP}(?:\s++[-–—|])?\s++"
_NAME = r"(?P<name>[^\s:\[][^:]{0,79}?)"
_WIDE_GAP = r"(?:\s\s|\t|\s[-–—|•·]\s|\s(?=[\[(]))\s*+"
_HEADING_MARK = re.compile(r"#{1,6} +")


class Family(NamedTuple):
    """Ways to open a turn that one file may mix."""

    patterns: tuple[re.Pattern[str], ...]
    stands_alone: bool
    """Whether the speech starts on the next line, so that `Name:` inside it is only speech."""


def _family(*patterns: str, stands_alone: bool = False) -> Family:
    return Family(tuple(map(re.compile, patterns)), stands_alone)


_FAMILIES = (
    _family(
        _LEADING_STAMP + COLON_LABEL,  # [00:04] Ann: text
        rf"{_NAME}\s++{_STAMP}:(?!\S)",  # Ann (00:04): text
        rf"{COLON_LABEL}\s*+{_ENCLOSED_STAMP}",  # Ann: [00:04] text
        rf"(?:>>\s?)?{COLON_LABEL}",  # Ann: text
    ),
    _family(rf"{BRACKET_LABEL}\s++{_STAMP}$", stands_alone=True),  # Zoom: [Ann] 10:00:04
    _family(_LEADING_STAMP + BRACKET_LABEL, BRACKET_LABEL),  # [00:04] [Ann] text
    _family(rf"{_NAME}{_WIDE_GAP}{_STAMP}$", stands_alone=True),  # Teams, Otter: Ann   0:04
    _family(rf"{_NAME}\s{_STAMP}$", stands_alone=True),  # Ann 0:04
    _family(rf"{_NAME}\s++{_ENCLOSED_STAMP}\s"),  # Ann [00:04] text
    _family(rf"{_LEADING_STAMP}{_NAME}$", stands_alone=True),  # [00:04] Ann
)
_TIME_MARK = re.compile(rf"{_STAMP}$")
_TIMED_TEXT = re.compile(_LEADING_STAMP)

_EXPORTER_LINE = re.compile(
    r"""(?P<name>[^:]{1,80})\ (?:started|stopped)\ transcription
    | (?:Transcription|Meeting)\ ended\ after\ \d+:\d\d:\d\d\W{0,4}
    | This\ editable\ transcript\ was\ computer\ generated\ .{0,150}
    | Transcribed\ by\ \S{0,20}otter\.ai\S{0,30}""",
    re.VERBOSE,
)
_RULE = re.compile(r"[-=_*]{3,}")


class Opener(NamedTuple):
    """A line that may open a turn. With no `family` it has a time but no name."""

    family: Family | None
    name: str | None
    start_ms: int | None
    end_ms: int | None
    speech: str


def named_opener(text: str) -> Opener | None:
    """`text` read as a label. Whether the label is a speaker is for the whole file to show."""
    text, is_heading = _unmarked(text)
    if ":" not in text and "[" not in text and "：" not in text:
        return None
    for family in _FAMILIES:
        for pattern in family.patterns:
            if match := pattern.match(text):
                opener = _opener(match, family)
                # "# Finance: the year ahead" is a title.
                return None if is_heading and opener.speech else opener
    return None


def timed_opener(text: str, *, with_speech: bool) -> Opener | None:
    """`text` read as a bare time mark or, `with_speech`, as a time followed by words."""
    text, _ = _unmarked(text)
    match = _TIME_MARK.match(text) or (_TIMED_TEXT.match(text) if with_speech else None)
    return _opener(match, None) if match else None


def is_exporter_line(text: str, speakers: Collection[str]) -> bool:
    """Whether `text` is a line that Teams, Meet or Otter adds to every transcript."""
    match = _EXPORTER_LINE.fullmatch(text.strip("#*_ "))
    if match is None:
        return False
    name = match["name"]  # Unless it is one, somebody said "I think we stopped transcription".
    return name is None or name in speakers or (" " in name and is_name(name))


def is_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None


def _unmarked(text: str) -> tuple[str, bool]:
    heading = _HEADING_MARK.match(text)
    return without_bold(text[heading.end() :] if heading else text), heading is not None


def _opener(match: re.Match[str], family: Family | None) -> Opener:
    fields = match.groupdict()
    start, end, name = fields.get("start"), fields.get("end"), fields.get("name")
    return Opener(
        family,
        name.strip() if name else None,
        clock_ms(start) if start else None,
        clock_ms(end) if end else None,
        match.string[match.end() :].lstrip(),
    )
