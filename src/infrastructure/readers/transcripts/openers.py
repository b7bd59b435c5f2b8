"""The ways in which a line could open a turn: some order of a time, a name and punctuation.

One line allows several readings. Which is right is for the whole file to show.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from .clock import CLOCK
from .layout import Kind, Row
from .lines import ends_sentence
from .speakers import is_name
from .stamps import STAMP
from .stopped_names import STOPPED_NAME, may_be_stopped_name

_MAX_NAME_CHARS = 80

# A bare number is a time only in brackets, after a label or at one end of a span.
_FROM = r"(?:[Ss]tart|[Bb]egin|START)(?:[ _]?[Tt]ime)?[=:] ?"
_UNTIL = r"[,;]?\s{1,3}(?:[-|] )?(?:[Ee]nd|[Ss]top|END)(?:[ _]?[Tt]ime)?[=:] ?"
_SECONDS = r"\d{1,6}\.\d{1,6}"
_TO = rf"(?:\s{{0,3}}(?:-{{1,2}}>|[-–—→~]|to)\s{{0,3}}|{_UNTIL})"
_BESIDE = rf"\s{{1,3}}(?={_SECONDS}\s{{1,3}}(?:[^\d\s][\w ]{{0,30}}:|(?i:speaker|spk)))"
_TIME = (
    rf"@?(?P<open>[\[(（［【<{{`*_]{{1,2}}\s{{0,4}})?"
    rf"(?P<label>{_FROM}(?=[\d:.s]{{1,15}}+{_UNTIL}\d))?"
    rf"(?P<start>{STAMP}|(?P<bare>{_SECONDS})(?(open)|(?={_TO}\d|{_BESIDE}))|(?(label)\d{{1,6}}|(?!)))"
    rf"(?:(?<=[sd]) ?{CLOCK})?"  # Teams says a time in words, and then again in digits.
    rf"(?:(?:{_TO}|(?(bare){_BESIDE}|(?!)))(?P<end>{STAMP}|{_SECONDS}|(?(label)\d{{1,6}}|(?!))))?"
    r"(?:(?(open) ?)[\])）］】>}`*_]{1,2}|(?(label),|(?!))"
    r"|(?![^\s:])|(?=[A-Z][a-z' ]))"
)
_MARK = (
    r"(?:：|:(?!\S)|(?<!\S)(?:[-–—|•·>]|--)(?!\S)"
    r"|(?<=[^\W\d])[—>](?=\s)|(?<=[A-Z]{3})\.(?=\s))"
)
_PUNCTUATION = re.compile(rf"\s*+(?:{_MARK}|:(?=[^\W\d])|—)?\s*+")
_STAMPED = re.compile(rf"{_TIME}(?P<after>\s*+{_MARK}?\s*+)")
_UNTIMED_NAME_END = re.compile(
    rf"(?P<colon>\s?(?:：|:(?![\d/:\\])))|\s{_MARK}|\t|(?<=[^\W\d])(?:—|>\s)|(?<=[A-Z]{{3}})\.\s"
)
_NAME_END = re.compile(
    rf"{_UNTIMED_NAME_END.pattern}|,?(?:\s{{1,12}}+|(?=[\[(（［【]))(?=[^a-z]|start|begin)(?={_TIME})"
)
_DIGIT = re.compile(r"\d")
_WRAPPED = re.compile(
    r"\[(?P<square>[^\[\]:]{1,80}):?\](?:\([^()\s]*+\))?|<[ @+]?(?P<angle>[^<>:/=]{1,80})>"
    r"|[【［](?P<wide>[^【】［］:：]{1,80})[:：]?[】］]"
    r"|[(（](?P<round>[^()（）:]{1,80})[)）]|[*_](?P<italic>[^*:]{1,80}?)[:.]?[*_](?!\w)"
)
_STOPPED = re.compile(rf"(?P<name>{STOPPED_NAME})(?:\.(?: –)?)?\s*+")
_EXAMINED = re.compile(r"([QA])(?:\.\s|\s\s|\t)\s*+")
_NOT_OF_THE_NAME = re.compile(
    r"Q\d{1,4} (?=\w)|\*(?=\w+$)"
)  # A question's number, a linguist's star.
# What a diariser calls a voice is a name even with no mark after it.
_VOICE = re.compile(
    r"(?i:speaker(?:=|: |_(?=speaker)))(?P<labelled>\w{1,40}),?(?!\S)"
    r"|(?P<numbered>(?i:speaker|spk)[ _]?\d{1,3})(?=\s++[^\W\d])"
)
_BRACKETED = re.compile(r"[\[(](?=[^\[\]()]{0,100}?\d:\d)([^\[\]()]{6,120})[\])]:?\s*+")
_COUNTER = re.compile(r"  \[\d{1,4}\]$")
_ZOOM_CHAT = re.compile(r"From\s{1,3}(?P<name>\S.{0,79}?)(?:\s{1,3}[Tt]o\s.{1,100}?)?\s?:(?!\S)")
_WRAPS = {"square": "[{}]", "wide": "[{}]", "angle": "<{}>", "round": "({})", "italic": "*{}*"}


class Shape(NamedTuple):
    """What the openers of one file have in common."""

    name: str
    """How the name is set, such as `**{}**`. Empty if there is none."""
    time: str = ""
    """`before` or `after` the name, or empty."""
    separator: str = ""
    alone: bool = False
    """Whether only the end of the line closes the opener."""
    lead: str = ""
    """The mark of a heading or a list."""

    @property
    def is_bare_name(self) -> bool:
        return self == ("{}", "", "", True, "")

    @property
    def is_stopped(self) -> bool:
        """Whether only a full stop tells the name from speech."""
        return self[:3] == ("{}", "", ".")

    def __str__(self) -> str:
        name = self.name.format("NAME")
        parts = ("TIME", name) if self.time == "before" else (name, self.time and "TIME")
        opener = " ".join(filter(None, (self.lead, *parts)))
        closing = {":": ":", ":\t": ":", "-": " -", ".": ".", "Q.": "."}.get(self.separator, "")
        return f"{opener}{closing}{' on its own line' if self.alone else ' SPEECH'}"


EXAMINED = Shape("{}", separator="Q.")
"""The `Q.` and `A.` of a deposition, whose other speakers have labels of another shape."""
ZOOM_CHATS = (Shape("From {}", "before", ":"), Shape("{}", "before", ":\t"))


class Opener(NamedTuple):
    shape: Shape
    name: str | None
    speech: str
    start: str | None = None
    end: str | None = None
    is_enclosed: bool = False
    """Whether its time is in brackets, which a time in speech is not."""


def readings(row: Row) -> list[Opener]:
    """Every way to read `row` as an opener. One that has no name comes last."""
    if row.kind not in (Kind.TEXT, Kind.HEADING):
        return []
    if row.text[-1] == "]" and (counter := _COUNTER.search(row.text)):  # Of the turns so far.
        row = row._replace(text=row.text[: counter.start()].rstrip())
    text = row.text
    stamp = _STAMPED.match(text, row.indent)
    found = _in_one_bracket(row) or list(_named(row, stamp))
    if stamp:
        speech = text[stamp.end() :]
        found.append(_opener(Shape("", "before", alone=not speech), None, speech, stamp))
    # "# Finance: the year ahead" is a title.
    return [opener for opener in found if not opener.speech] if row.level else found


def _in_one_bracket(row: Row) -> list[Opener]:
    """The readings of "[Ann 0:05] Hello", in which a name and a time share their brackets."""
    found = _BRACKETED.match(row.text, row.indent)
    if found is None:
        return []
    inner, speech = Row(row.number, row.gap, row.kind, found[1]), row.text[found.end() :]
    stamp = _STAMPED.match(inner.text)
    return [
        opener._replace(shape=Shape("[{}]", opener.shape.time, alone=not speech), speech=speech)
        for opener in _named(inner, stamp)
        if opener.start and not opener.speech and is_name(opener.name)
    ]


def _named(row: Row, before: re.Match[str] | None) -> Iterator[Opener]:
    text, at = row.text, before.end() if before else row.indent
    if before and (chat := _ZOOM_CHAT.match(text, at)):
        yield _opener(ZOOM_CHATS[0], chat["name"], text[chat.end() :].lstrip(), before)
        return
    lead = "#" if row.level else "-" if row.indent and text[0] != ">" else ""
    if before and (voice := _VOICE.match(text, at)):
        speech = text[voice.end() :].lstrip()
        shape = _shape("{}", "before", ":", bool(speech), lead)
        if speech and speech[0] != "(":  # Or else "Speaker 1 (Ann):".
            yield _opener(shape, voice["labelled"] or voice["numbered"], speech, before)
    if not before and (examined := _EXAMINED.match(text, at)):
        yield _opener(EXAMINED, examined[1], text[examined.end() :], None)
    stopped = None if before else _STOPPED.match(text, at)
    if stopped and may_be_stopped_name(stopped["name"]):
        speech = text[stopped.end() :]
        style = "**{}**" if row.bold_end > at else "{}"
        shape = _shape(style, "", ".", bool(speech), lead)
        yield _opener(shape, stopped["name"], speech, None)
    for name, style, end in _names(row, at):
        gap = _PUNCTUATION.match(text, end + text.startswith(",", end))
        assert gap is not None
        after = None if before else _STAMPED.match(text, gap.end())
        if after:
            speech = text[after.end() :]
            shape = _shape(style, "after", gap[0] + after["after"], bool(speech), lead)
            yield _opener(shape, name, speech, after)
            if after["open"] or ":" not in gap[0]:  # Or else "Ann: 10:30 suits me".
                return
        speech = text[gap.end() :]
        if gap[0] or not speech or row.text[end - 1] in "】］":  # These need no space after them.
            shape = _shape(style, "before" if before else "", gap[0], bool(speech), lead)
            yield _opener(shape, name, speech, before)


def _names(row: Row, at: int) -> Iterator[tuple[str, str, int]]:
    """Each stretch from `at` that could be a name, with how it is set and where it ends."""
    text, style = row.text, "**{}**" if row.bold_end > at else "{}"
    if wrapped := _WRAPPED.match(text, at):
        kind = wrapped.lastgroup or ""
        yield wrapped[kind], _WRAPS[kind], wrapped.end()
        may_be_handle = text[at] == "_" and wrapped[kind].islower()
        # Or else "(Host) Ann:".
        if not (may_be_handle or text[wrapped.end() :].lstrip()[:1].isalpha()):
            return
    reach = at + 2 * _MAX_NAME_CHARS
    # Most lines are speech with no digit, and trying a time at each space is slow.
    name_end = _NAME_END if _DIGIT.search(text, at, reach) else _UNTIMED_NAME_END
    for end in name_end.finditer(text, at + 1, reach):
        if end.start() > at + _MAX_NAME_CHARS:
            break
        if at < row.bold_end < end.start():
            yield text[at : row.bold_end], style, row.bold_end
        yield text[at : end.start()], style, end.start()
        if end["colon"] or (name_end is _NAME_END and end["start"]):
            return
    if at < row.bold_end < min(len(text), at + _MAX_NAME_CHARS):
        yield text[at : row.bold_end], style, row.bold_end
    elif (
        not wrapped
        and 0 < len(text) - at <= _MAX_NAME_CHARS
        and not ends_sentence(text.replace(".)", ")"))
    ):
        yield text[at:], style, len(text)


@lru_cache(maxsize=256)  # So that all the turns of a file share a few.
def _shape(name: str, time: str, punctuation: str, speech: bool, lead: str) -> Shape:
    if ":" in punctuation or "：" in punctuation:
        return Shape(name, time, ":\t" if time and ":\t" in punctuation else ":", False, lead)
    if mark := punctuation.strip():
        separator = "." if mark == "." else "-"
    else:
        is_wide = time and name == "{}" and ("  " in punctuation or "\t" in punctuation)
        separator = "\t" if is_wide else ""
    return Shape(name, time, separator, not speech, lead)


def _opener(shape: Shape, name: str | None, speech: str, stamp: re.Match[str] | None) -> Opener:
    # A chat that is copied from Zoom's window says who each message went to.
    name = name and intern(" ".join(name.split()).removesuffix(" to Everyone"))
    if name and name[0] in "Q*" and (prefix := _NOT_OF_THE_NAME.match(name)):
        name = name[prefix.end() :]
    if stamp is None:
        return Opener(shape, name, speech)
    return Opener(shape, name, speech, stamp["start"], stamp["end"], bool(stamp["open"]))
