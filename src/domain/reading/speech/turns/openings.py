"""The one grammar for a turn's opening: a name, a time before or after it, and marks around them.

One row allows several readings. Which is right is for the whole file to show.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..evidence import is_personal
from ..lines import ends_sentence
from ..names import NUMBERED, ends_like_a_name, is_caption, is_full_name, is_name, is_phrase
from ..times.clock import CLOCK
from ..times.stamps import MARK, STAMP, date_in
from .rows import RowKind, TextRow

_LONGEST_NAME = 80

# A bare number is a time only in brackets, after a key such as `start=`, or at one end of a span.
_KEY = r"(?:[A-Za-z_]{1,12}=|(?i:start|begin|end|stop)(?:[ _]?time)?: ?)"
_UNTIL = rf"[,;]?\s{{1,3}}(?:[-|] )?{_KEY}"
_SECONDS = r"\d{1,6}\.\d{1,6}"
_TO = rf"(?:\s{{0,3}}(?:-{{1,2}}>|[-–—→~]|to)\s{{0,3}}|{_UNTIL})"
_BESIDE = rf"\s{{1,3}}(?={_SECONDS}\s{{1,3}}(?:[^\d\s][\w ]{{0,30}}:|{NUMBERED}))"
_SEPARATOR = r"(?:：|:(?!\S)|(?<!\S)(?:[-–—|•·>»]|--)(?!\S)|(?:(?<=[^\W\d])—|(?<=\w)>)(?=\s))"
_TIME = re.compile(
    r"@?(?P<open>[\[(（［【<{]{1,2}\s{0,4}|(?<![\w./])(?<!\d:)[`*_]{0,2})"
    rf"(?P<key>{_KEY}(?=[\d:.s]{{1,15}}+{_UNTIL}\d))?"
    rf"(?P<start>{STAMP}|(?(key)\d{{1,6}}(?:\.\d+)?|(?:(?<![\w.]\s)(?<=[\[( ]){_SECONDS}(?= ?[\])])"
    rf"|(?P<bare>{_SECONDS})(?={_TO}\d|{_BESIDE})|(?<=\[)\d{{1,8}}(?={_TO}\d+\]))))"
    rf"(?:(?<=[sd]) ?{CLOCK})?"  # A time in words may come again in digits.
    rf"(?:(?:{_TO}|(?(bare){_BESIDE}|(?!)))(?P<end>{STAMP}|{_SECONDS}|\d{{1,8}}(?(key)|(?=\]))))?"
    r"(?: ?[\])）］】>}`*_]{1,2}|,(?=\s)|(?![^\s:])|(?=[A-Z][a-z' ]))"
    rf"(?P<after>\s*+{_SEPARATOR}?\s*+)"
)
_MAY_HOLD_TIME = re.compile(r"\d(?:[:.h]\d| ?[hms]|\d{9}|\d(?: \d\d){3}| ?- ?\d+\]| \w+=)")
_UNKNOWN_MARK = re.compile(rf"\s?(?P<mark>{MARK})(?:[\])]|(?<=\s)[-–]|,)\s++")
_COUNTER = re.compile(
    r"(?:\[\d{1,5}\]|[#QT]\d{1,4})\s++|\*(?=\w+:)|[QA] [-–—] (?=(?:[A-Z]\S*+ ?){1,4}(?:$|[-–—] ))"
)
_NOT_OF_THE_NAME = re.compile(r"\s*+[(\[](?:\w{1,8}=\w+|\d{9,})[)\]]$|\s\s+\[\d{1,4}\]$")
_GAP = re.compile(rf"(?:{_SEPARATOR}|,?\s*+(?:{_SEPARATOR}|:(?=[^\W\d])|—)?)\s*+")
_NAME_END = re.compile(
    rf"(?P<colon>\s?(?:：|:(?![\d/:\\])))|\s{_SEPARATOR}|\t|(?<=[^\W\d])—|(?<=\w)>\s|(?<=^\w)  "
)
_WRAPPED = re.compile(
    r"\[(?P<link>[^\[\]:]{1,80})\]\([^()\s]*+\)|[\[【［](?P<square>[^\[\]【】［］:：]{1,80})[:：]?[\]】］]"
    r"|<[ @+%~&]?(?P<angle>[^<>:=]{1,80})>|[(（](?P<round>[^()（）:]{1,80})[)）]"
    r"|[*_](?P<italic>[^*:]{1,80}?)[:.]?[*_](?!\w)"
    rf"|(?i:speaker)(?:=|_(?={NUMBERED})|: (?={NUMBERED}|\d\d?,? +[^a-z ]|\w+$))"
    r"(?P<keyed>\w{1,40}),?(?!\S)"
    rf"|(?P<voice>{NUMBERED})(?=\s[^\W\d])(?!\s[a-z]++:)"
)
_WRAPS = {"square": "[{}]", "angle": "<{}>", "round": "({})", "italic": "*{}*", "link": "{}"}
# Up to a full stop that ends no initial or short title, or after a lone letter.
_STOPPED = re.compile(
    r"((?:(?:[^\W\d]\.|(?i:mrs?|ms|dr|prof|sen|rep|gen|hon|rev|st)\.|[^\W\d][\w'’-]*+) ){0,6}?"
    r"(?!(?i:mrs?|ms|dr|prof|sen|rep|gen|hon|rev|st)\.)[^\W\d][\w'’-]++|[^\W\d])"
    r"(?:\.(?!\S)(?: –)?|(?= \[[a-z]{1,20}\]\.))\s*+"
)
_NAME_AND_ROLE = re.compile(r"([^:]{1,80}?)(?: (?:--|[-–—|]) |--|—)([^:]{1,150})")
# One word after a comma may be a first name, as in `Ek Berg, Al`.
_NAME_AND_OFFICE = re.compile(r"((?:[\w.'’ ]|\b-\b){1,80}+), ++((?=\S++ |[A-Z]++$)[^:]{1,150})")
_MOST_WORDS_OF_A_ROLE = 6
_SHARED_BRACKETS = re.compile(r"[\[(](?=[^\[\]()]{0,100}?\d:\d)([^\[\]()]{6,120})[\])]:?\s*+")


class OpeningStyle(NamedTuple):
    """What the openings of one file have in common."""

    name: str
    """How the name is set, such as `**{}**`. Empty if there is none."""
    time: str = ""
    """`before` or `after` the name, `above` or `below` it on a row of its own, or empty."""
    separator: str = ""
    """`:`, `-`, `>`, `.`, a tab for any wide gap, or empty."""
    alone: bool = False
    """Whether only the end of the row closes the opening."""
    lead: str = ""
    """The mark of a heading or a list."""

    @property
    def is_marked(self) -> bool:
        """Whether more sets it apart than any short line, sentence or heading has."""
        return bool(self.time) or self.separator == ":" or self.name in ("[{}]", "<{}>")

    @property
    def is_bare_name(self) -> bool:
        """Whether it is only a short line."""
        return (self.name, self.separator, self.alone, self.lead) == ("{}", "", True, "") and (
            self.time not in ("before", "after")
        )

    @property
    def is_plain_dash(self) -> bool:
        """Whether it is `NAME - TEXT`, as a list of people and their firms is."""
        return self.name == "{}" and self.separator == "-" and not (self.time or self.alone)

    def __str__(self) -> str:
        name = self.name.format("NAME")
        is_first = self.time in ("before", "above")
        parts = ("TIME", name) if is_first else (name, "TIME" if self.time else "")
        opening = " ".join(filter(None, (self.lead, *parts)))
        closing = {":": ":", "-": " -", ">": " >", ".": "."}.get(self.separator, "")
        return f"{opening}{closing}{' on its own line' if self.alone else ' SPEECH'}"


class TurnOpening(NamedTuple):
    """One way to read a row. With no name, it is only a time."""

    style: OpeningStyle
    name: str | None
    speech: str
    start: str | None = None
    end: str | None = None
    is_enclosed: bool = False
    """Whether its time is in brackets, which a time in speech is not."""
    role: str = ""
    """The office or the firm that follows a name on a line of its own."""


class _Time(NamedTuple):
    start: str
    end: str | None
    is_enclosed: bool
    stop: int
    """Where the marks after it end."""
    after: str

    def opening(self, style: OpeningStyle, name: str | None, speech: str) -> TurnOpening:
        """An opening that has this time."""
        return TurnOpening(style, name, speech, self.start, self.end, self.is_enclosed)


def possible_openings(row: TextRow) -> list[TurnOpening]:
    """Every way to read `row` as an opening. One that has no name comes last."""
    if row.kind is not RowKind.TEXT and row.kind is not RowKind.HEADING:
        return []
    text, at = row.text, row.bullet
    if counter := _COUNTER.match(text, at):
        at = counter.end()
    has_time = _MAY_HOLD_TIME.search(text, at, at + 2 * _LONGEST_NAME) is not None
    leading = _TIME.match(text, at) if has_time else None
    times = list(_times(leading))
    is_closed = leading is not None and "]" in leading[0]
    found = _in_shared_brackets(row, at) if has_time and not is_closed else []
    if not (found or times):
        timed = list(_timed_after(row, at)) if has_time else []
        # Only a colon can stand between a name and speech that starts with a time.
        taken = {o.name for o in timed if o.is_enclosed or o.style.separator != ":"}
        found += (o for o in _untimed(row, at) if o.name not in taken)
        found += timed
    for time in () if found else times:
        found += _timed_before(row, time)
    if times:
        speech = text[times[0].stop :]
        found.append(times[0].opening(OpeningStyle("", "before", alone=not speech), None, speech))
    # "# Finance: the year ahead" is a title.
    return [opening for opening in found if not opening.speech] if row.level else found


def _times(found: re.Match[str] | None) -> Iterator[_Time]:
    """A time as it was matched, and with the word after it, which may mean the afternoon."""
    if found is None:
        return
    start, end = found["start"], found["end"]
    if start.isdecimal() and len(start) < 10 and not found["key"]:
        start, end = f"{start}ms", f"{end}ms"
    time = _Time(start, end, bool(found["open"]), found.end(), found["after"])
    mark = _UNKNOWN_MARK.match(found.string, found.end("start")) if start[-1].isdigit() else None
    if mark and date_in(start):
        yield time._replace(start=f"{start} {mark['mark'].strip()}", stop=mark.end())
    yield time


def _untimed(row: TextRow, at: int) -> Iterator[TurnOpening]:
    text = row.text
    stopped = _STOPPED.match(text, at, at + _LONGEST_NAME)
    if stopped and not stopped[1].islower() and not is_phrase(stopped[1]):
        speech = text[stopped.end() :].lstrip()
        yield TurnOpening(_style(row, _emphasis(row, at), "", ".", speech), stopped[1], speech)
    with_role = None if text[at : at + 1].islower() else _name_and_role(row, at)
    if with_role:
        yield with_role
    for name, wrap, gap, speech in _labels(row, at):
        if speech or not with_role:
            yield TurnOpening(_style(row, wrap, "", gap, speech), name, speech)


def _name_and_role(row: TextRow, at: int) -> TurnOpening | None:
    """The reading of `Al Ek - Treasurer` or of `Al Ek, Tiles Ltd` as a name and no speech."""
    found = _NAME_AND_OFFICE.fullmatch(row.text, at)
    if not (found and is_full_name(found[1]) and is_caption(found[2])):
        found = _NAME_AND_ROLE.fullmatch(row.text, at)
    if found is None or not is_name(found[1]) or not _is_role(role := _tidy(found[2])):
        return None
    style = _style(row, _emphasis(row, at), "", "", "")
    return TurnOpening(style, _tidy(found[1]), "", role=role)


def _is_role(text: str) -> bool:
    is_brief = text.count(" ") < _MOST_WORDS_OF_A_ROLE and ends_like_a_name(text)
    return is_caption(text) or (is_brief and not is_personal(text))


def _timed_before(row: TextRow, time: _Time) -> Iterator[TurnOpening]:
    for name, wrap, gap, speech in _labels(row, time.stop):
        yield time.opening(_style(row, wrap, "before", gap, speech), name, speech)


def _timed_after(row: TextRow, at: int) -> Iterator[TurnOpening]:
    text = row.text
    found = _TIME.search(text, at + 1, at + 3 * _LONGEST_NAME)
    if found is None or found.start() > at + _LONGEST_NAME:
        return
    head = text[at : found.start()]
    label = head.rstrip(" \t\xa0:：-–—|•·,")
    wrapped = _WRAPPED.fullmatch(label)
    kind = wrapped.lastgroup or "" if wrapped else ""
    name = wrapped[kind] if wrapped else label
    if name and ":" not in name:
        for time in _times(found):
            speech, gap = text[time.stop :], head[len(label) :] + time.after
            style = _style(row, _WRAPS.get(kind) or _emphasis(row, at), "after", gap, speech)
            yield time.opening(style, _tidy(name), speech)


def _in_shared_brackets(row: TextRow, at: int) -> list[TurnOpening]:
    """The readings of `[Ann 0:05] Hello`."""
    found = _SHARED_BRACKETS.match(row.text, at)
    if found is None:
        return []
    inner, speech = found[1], row.text[found.end() :]
    return [
        opening._replace(
            style=OpeningStyle("[{}]", opening.style.time, alone=not speech), speech=speech
        )
        for opening in possible_openings(TextRow(row.number, row.gap, row.kind, inner))
        if opening.start and opening.name and not opening.speech and is_name(opening.name)
        if not date_in(opening.start) or opening.style.time == "after" or " - " in inner
    ]


def _labels(row: TextRow, at: int) -> Iterator[tuple[str, str, str, str]]:
    """Each stretch from `at` that could be a name: how it is set, the gap, and the speech."""
    text = row.text
    for name, wrap, end in _names(row, at):
        gap = _GAP.match(text, end)
        assert gap is not None
        speech = text[gap.end() :]
        if gap[0] or not speech or text[end - 1] in "】］":  # These need no space after them.
            yield (
                _tidy(name),
                wrap or _emphasis(row, at),
                gap[0] if wrap is not None else ":",
                speech,
            )
        if wrap in ("<{}>", "[{}]") and speech and gap[0].strip(" \t:：") and gap[0][0] == " ":
            yield _tidy(name), wrap, " ", text[end:].lstrip()  # The dash may be what they typed.


def _names(row: TextRow, at: int) -> Iterator[tuple[str, str | None, int]]:
    """Names, their wrapping and their ends. A diariser's voice needs no mark, and has `None`."""
    text, bold_end = row.text, row.bold_end
    if wrapped := _WRAPPED.match(text, at):
        kind = wrapped.lastgroup or ""
        yield wrapped[kind], _WRAPS.get(kind), wrapped.end()
        # `_al_` may be a handle, and `Speaker: Right` a turn of one word.
        may_be_plain = kind == "keyed" or (text[at] == "_" and wrapped[kind].islower())
        if not (may_be_plain or text[wrapped.end() :].lstrip()[:1].isalpha()):
            return  # Or else "(Host) Ann:".
    for end in _NAME_END.finditer(text, at + 1, at + _LONGEST_NAME + 3):
        if at < bold_end < end.start():
            yield text[at:bold_end], "", bold_end
        yield text[at : end.start()], "", end.start()
        if end["colon"]:
            return
    if at < bold_end < min(len(text), at + _LONGEST_NAME):
        yield text[at:bold_end], "", bold_end
    elif not wrapped and 0 < len(text) - at <= _LONGEST_NAME and _may_stand_alone(text[at:]):
        yield text[at:], "", len(text)


def _may_stand_alone(text: str) -> bool:
    """Whether `text` is no sentence. The full stop of `Al Ek Jr.` ends none."""
    if not ends_sentence(text.replace(".)", ")")):
        return True
    return text.endswith(".") and ends_like_a_name(text) and is_full_name(text)


def _emphasis(row: TextRow, at: int) -> str:
    return "**{}**" if row.bold_end > at else "{}"


@lru_cache(maxsize=1024)  # So that all the turns of one speaker share one name.
def _tidy(name: str) -> str:
    return " ".join(_NOT_OF_THE_NAME.sub("", name).split())


def _style(row: TextRow, name: str, time: str, gap: str, speech: str) -> OpeningStyle:
    lead = "#" if row.level else "-" if row.bullet and row.text[0] != ">" else ""
    return _style_of(name, time, gap, bool(speech), lead)


@lru_cache(maxsize=256)
def _style_of(name: str, time: str, gap: str, has_speech: bool, lead: str) -> OpeningStyle:
    if ":" in gap or "：" in gap:
        return OpeningStyle(name, time, ":", False, lead)
    if mark := gap.strip():
        separator = {".": ".", ">": ">", "»": ">"}.get(mark, "-")
    else:
        separator = "\t" if name == "{}" and has_speech and ("  " in gap or "\t" in gap) else ""
    return OpeningStyle(name, time, separator, not has_speech, lead)
