"""The one scanner for WebVTT, SRT, SBV and headerless Teams cues.

Only timing lines are trusted to divide a file, since people add and lose blank lines. Blank lines
just break ties over what the lines between two timings are.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from .clock import CLOCK, clock_ms
from .draft import Draft
from .lines import Line, ends_sentence

_TIMING = re.compile(
    rf"\[?(?P<start>{CLOCK})\s*+(?P<arrow>-{{1,3}} ?>|[–—]>|→|--&gt;|,)\s*+(?P<end>{CLOCK})"
    r"(?:\]|(?!\S))(?:\s++(?:align|line|position|region|size|vertical|[XY][12]|[ADLST]):\S++)*+"
    r"\s*+(?P<speech>.*)"
)
_DAMAGED_TIMING = re.compile(r"(?=.{0,40}\d:\d)(\S{0,20}) ?--> ?(\S{0,20})(?: \w+:\S+)*")
_UNPADDED = re.compile(r":\d(?!\d)")
_SIGNATURE = re.compile(r"WEBVTT\b[\s:–—-]*")
_HEADER_FIELD = re.compile(r"(?:Kind|Language):|X-TIMESTAMP-MAP=")
_COMMENT = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)$")
_NUMBER = re.compile(r"\d{1,9}")
_GUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\S*")
_WEBEX_IDENTIFIER = re.compile(r'\d+ +"(?P<speaker>.{0,200})"(?: +\([^()]*\))?')
_LINES_TO_JUDGE_SPACING = 200


class Cue(NamedTuple):
    line: int
    start_ms: int | None
    end_ms: int | None
    speaker: str | None
    """Set where the cue's identifier names one."""
    payload: str


class CueScanner:
    """Reads one file's cues. Its attributes describe the file once `cues` is exhausted."""

    def __init__(self, lines: Iterable[Line], draft: Draft) -> None:
        rest = iter(lines)
        head = list(islice(rest, _LINES_TO_JUDGE_SPACING))
        self._lines = chain(head, rest)
        self._draft = draft
        # A file whose line ends were doubled has a blank line even inside its blocks.
        self._spacing = min((line.gap for line in head[1:]), default=0)
        self._identifier: str | None = None
        self._unpadded = False
        self.has_signature = False
        self.dialect = "vtt"
        self.title: list[Line] = []
        self.stray_chars = 0
        """The size of the text that blank lines set apart from every cue."""

    def cues(self) -> Iterator[Cue]:
        opened: Cue | None = None
        body: list[Line] = []
        for line in self._lines:
            timing = _timing(line.text)
            if timing is None:
                body.append(line)
                continue
            if opened is None:
                self._read_header(body, line, timing)
            else:
                self._take_identifier(body, line)
                yield self._close(opened, body)
            opened = self._open(line, timing)
            speech = timing.groupdict().get("speech")
            body = [Line(line.number, 0, speech)] if speech else []
        if opened is not None:
            yield self._close(opened, body)
        else:
            self.has_signature = any(_SIGNATURE.match(line.text) for line in body)

    def _read_header(self, lines: list[Line], below: Line, timing: re.Match[str]) -> None:
        self.has_signature = any(_SIGNATURE.match(line.text) for line in lines)
        self._unpadded = _UNPADDED.search(below.text) is not None
        if lines and not _SIGNATURE.match(lines[-1].text):
            last = lines[-1]
            if _is_generated(last.text) or (self.has_signature and last.gap > below.gap):
                self._identifier = lines.pop().text
        if timing.groupdict().get("arrow") == ",":
            self.dialect = "sbv"
        elif not self.has_signature and (
            "," in timing[1] or _NUMBER.fullmatch(self._identifier or "")
        ):
            self.dialect = "srt"
        for line in self._without_comments(lines, in_header=True):
            signature = _SIGNATURE.match(line.text)
            text = line.text[signature.end() :] if signature else line.text
            if text and not _HEADER_FIELD.match(text):
                self.title.append(line._replace(text=text))
        self._draft.add_title(self.title)

    def _take_identifier(self, body: list[Line], below: Line) -> None:
        """Remove the last line of `body` if it names the cue below."""
        if body and self._is_identifier(body[-1], below, alone=len(body) == 1):
            line = body.pop()
            self._identifier = line.text
            if " " in line.text and not _is_generated(line.text):
                self._draft.notice("read a line above a timing as the cue's name", line.number)
        else:
            self._identifier = None

    def _is_identifier(self, line: Line, below: Line, *, alone: bool) -> bool:
        previous = self._identifier
        leans_down = line.gap > below.gap
        if _NUMBER.fullmatch(line.text):
            if previous is None or not _NUMBER.fullmatch(previous):
                return leans_down
            counts_on = int(line.text) == int(previous) + 1
            return leans_down or counts_on or (line.gap == below.gap and not alone)
        if _is_generated(line.text):
            return True
        # WebVTT allows any text as an identifier.
        return (
            self.dialect == "vtt"
            and leans_down
            and (previous is not None or not alone)
            and not ends_sentence(line.text)
        )

    def _open(self, line: Line, timing: re.Match[str]) -> Cue:
        if timing.re is _TIMING:
            start_ms: int | None = clock_ms(timing["start"], unpadded=self._unpadded)
            end_ms: int | None = clock_ms(timing["end"], unpadded=self._unpadded)
        else:
            self._draft.notice("kept a cue whose timing is damaged", line.number)
            start_ms, end_ms = (
                clock_ms(clock) if re.fullmatch(CLOCK, clock) else None for clock in timing.groups()
            )
        webex = _WEBEX_IDENTIFIER.fullmatch(self._identifier) if self._identifier else None
        return Cue(line.number, start_ms, end_ms, webex["speaker"] if webex else None, "")

    def _close(self, cue: Cue, body: list[Line]) -> Cue:
        if len(body) > 1:
            body = list(self._without_comments(body, in_header=False))
            stray = False
            for line in body[1:]:
                if line.gap > self._spacing:
                    stray = True
                    self._draft.notice("joined text after a blank line to its cue", line.number)
                if stray:
                    self.stray_chars += len(line.text)
        return Cue(*cue[:-1], "\n".join([line.text for line in body]))

    def _without_comments(self, lines: list[Line], *, in_header: bool) -> Iterator[Line]:
        """Leave out NOTE, STYLE and REGION blocks. A cue's first line is always speech."""
        in_comment = False
        for index, line in enumerate(lines):
            opens_block = line.gap > self._spacing
            may_open_comment = in_header or (opens_block and index > 0)
            if may_open_comment and self.dialect == "vtt" and _COMMENT.match(line.text):
                in_comment = True
                self._draft.drop("comments")
            elif opens_block:
                in_comment = False
            if in_comment or (opens_block and index > 0 and line.text == "WEBVTT"):
                continue
            yield line


def _timing(text: str) -> re.Match[str] | None:
    timing = _TIMING.match(text)
    if timing is None:
        return _DAMAGED_TIMING.fullmatch(text) if "-->" in text else None
    # People also say "10:30 --> 11:00 is lunch" and "10:30, 11:00".
    is_exact = not {".", ","}.isdisjoint(timing["start"])
    return timing if is_exact or not (timing["speech"] or timing["arrow"] == ",") else None


def _is_generated(identifier: str) -> bool:
    return any(form.fullmatch(identifier) for form in (_NUMBER, _GUID, _WEBEX_IDENTIFIER))
