"""The one scanner for WebVTT, SRT, SBV and headerless Teams cues.

Only timing lines are trusted to divide a file, since people add and lose blank lines. Blank lines
just break ties over what the lines between two timings are.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ....domain.reading.speech.collector import Collector
from ....domain.reading.speech.cues.model import Cue
from ....domain.reading.speech.lines import NumberedLine, ends_sentence, filled_lines
from ....domain.reading.speech.times.clock import CLOCK, clock_ms
from .timings import GUID, Timing, find_timings

_SIGNATURE = re.compile(r"WEBVTT\b[\s:–—-]*")
_HEADER_FIELD = re.compile(r"(?:Kind|Language):|X-TIMESTAMP-MAP=")
_STREAM_TICKS = re.compile(r"MPEGTS:(\d{1,12})")
_LOCAL_TIME = re.compile(rf"LOCAL:({CLOCK})")
_TICKS_PER_MS = 90
_COMMENT = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)$")
_LONGEST_NUMBER = 9
_NUMBER = re.compile(rf"\d{{1,{_LONGEST_NUMBER}}}")
_GUID = re.compile(GUID)
_WEBEX_IDENTIFIER = re.compile(r'\d+ +"(?P<speaker>.{0,200})"(?: +\([^()]*\))?')
_LINES_TO_JUDGE_SPACING = 200


class CueScanner:
    """Reads one file's cues. Its attributes describe the file once `cues` is exhausted."""

    def __init__(self, text: str, collector: Collector) -> None:
        self._text = text
        self._collector = collector
        # A file whose line ends were doubled has a blank line even inside its blocks.
        head = islice(filled_lines(text), 1, _LINES_TO_JUDGE_SPACING)
        self._spacing = min((line.gap for line in head), default=0)
        self._identifier: str | None = None
        self._first_offset_ms: int | None = None
        self._shift_ms = 0
        self._signatures = {"WEBVTT"}
        self.has_signature = False
        self.dialect = "vtt"
        self.title: list[NumberedLine] = []
        self.stray_chars = 0
        """The size of the text that blank lines set apart from every cue."""
        self.is_numbered = True
        """Whether the cues' identifiers count up one by one."""

    def cues(self) -> Iterator[Cue]:
        """The cues, in the order of the file."""
        timings = find_timings(self._text)
        opened = next(timings, None)
        if opened is None:
            self.has_signature = any(
                _SIGNATURE.match(text) for *_, text in filled_lines(self._text)
            )
            return
        self._read_header(opened)
        while opened is not None:
            below, identifier = next(timings, None), self._identifier
            line, start_ms, end_ms, _, _, _, payload, following, plain_end = opened
            if start_ms is None or end_ms is None:
                self._collector.notice("kept a cue whose timing is damaged", line)
                self._collector.ledger.account_for(self._text[max(opened.start, 0) : opened.end])
            if self._shift_ms:
                start_ms, end_ms = self._shifted(start_ms), self._shifted(end_ms)
            if below and below.start == plain_end and (following or not identifier):
                self._identifier = following
            else:
                payload = self._untangle(opened, below)
            if below and self.is_numbered:
                self.is_numbered = _counts_on(identifier, self._identifier)
            webex = identifier and '"' in identifier and _WEBEX_IDENTIFIER.fullmatch(identifier)
            yield Cue(line, start_ms, end_ms, webex["speaker"] if webex else None, payload)
            opened = below

    def _shifted(self, time_ms: int | None) -> int | None:
        return None if time_ms is None else time_ms + self._shift_ms

    def _untangle(self, timing: Timing, below: Timing | None) -> str:
        """The payload of a cue whose lines have to be judged one by one."""
        end = below.start if below else len(self._text)
        body = list(self._without_headers(filled_lines(self._text[timing.end : end], timing.line)))
        if below:
            self._take_identifier(body, below.line)
        body = list(self._without_comments(body, in_header=False))
        stray = False
        for line in body[1:]:
            if line.gap > self._spacing:
                stray = True
                self._collector.notice("joined text after a blank line to its cue", line.number)
            if stray:
                self.stray_chars += len(line.text)
        return "\n".join([line.text for line in body])

    def _read_header(self, timing: Timing) -> None:
        lines = list(filled_lines(self._text[: max(timing.start, 0)]))
        self.has_signature = any(_SIGNATURE.match(line.text) for line in lines)
        if lines and not _SIGNATURE.match(lines[-1].text):
            last = lines[-1]
            leans_down = last.gap > timing.line - last.number - 1
            if _is_generated(last.text) or (self.has_signature and leans_down):
                self._identifier = lines.pop().text
                self._collector.ledger.account_for(self._identifier)
        if timing.dialect == "sbv" or not self.has_signature:
            is_srt = timing.dialect == "vtt" and _NUMBER.fullmatch(self._identifier or "")
            self.dialect = "srt" if is_srt else timing.dialect
        for line in self._without_comments(lines, in_header=True):
            signature = _SIGNATURE.match(line.text)
            if signature:
                self._signatures.add(line.text)
            text = line.text[signature.end() :] if signature else line.text
            if text and not _HEADER_FIELD.match(text):
                self.title.append(line._replace(text=text))
            else:
                self._read_header_field(text)
        self._collector.add_preamble(self.title)

    def _without_headers(self, lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
        """Leave out the header that each part has, where files were joined end to end."""
        in_header = False
        for line in lines:
            if line.text in self._signatures or (in_header and _HEADER_FIELD.match(line.text)):
                in_header = True
                self._read_header_field(line.text)
            else:
                in_header = False
                yield line

    def _read_header_field(self, text: str) -> None:
        """Each part of a stream may map its own times onto the stream's (RFC 8216, 3.5)."""
        self._collector.ledger.account_for(text)
        if (ticks := _STREAM_TICKS.search(text)) and (local := _LOCAL_TIME.search(text)):
            offset_ms = int(ticks[1]) // _TICKS_PER_MS - clock_ms(local[1])
            if self._first_offset_ms is None:
                self._first_offset_ms = offset_ms
            self._shift_ms = max(offset_ms - self._first_offset_ms, 0)

    def _take_identifier(self, body: list[NumberedLine], below: int) -> None:
        """Remove the last line of `body` if it names the cue whose timing is on line `below`."""
        if body and self._is_identifier(body[-1], below - body[-1].number - 1, len(body) == 1):
            line = body.pop()
            self._identifier = line.text
            self._collector.ledger.account_for(line.text)
            if " " in line.text and not _is_generated(line.text):
                self._collector.notice("read a line above a timing as the cue's name", line.number)
        else:
            self._identifier = None

    def _is_identifier(self, line: NumberedLine, gap_below: int, alone: bool) -> bool:
        previous = self._identifier
        leans_down = line.gap > gap_below
        if _NUMBER.fullmatch(line.text):
            if previous is None or not _NUMBER.fullmatch(previous):
                return leans_down
            return (
                leans_down
                or _counts_on(previous, line.text)
                or (line.gap == gap_below and not alone)
            )
        if _is_generated(line.text):
            return True
        # WebVTT allows any text as an identifier.
        return (
            self.dialect == "vtt"
            and leans_down
            and (previous is not None or not alone)
            and not ends_sentence(line.text)
        )

    def _without_comments(
        self, lines: list[NumberedLine], *, in_header: bool
    ) -> Iterator[NumberedLine]:
        """Leave out NOTE, STYLE and REGION blocks. One opens after a blank line."""
        in_comment = False
        for line in lines:
            opens_block = line.gap > self._spacing
            if (in_header or opens_block) and self.dialect == "vtt" and _COMMENT.match(line.text):
                in_comment = True
                self._collector.ledger.count("comments", "", amount=1)
            elif opens_block:
                in_comment = False
            if in_comment:
                self._collector.ledger.drop("comments", line.text, amount=0)
            else:
                yield line


def _counts_on(above: str | None, below: str | None) -> bool:
    if not (above and below and above.isdecimal() and len(above) <= _LONGEST_NUMBER):
        return False
    return str(int(above) + 1) == below.lstrip("0")


def _is_generated(identifier: str) -> bool:
    return any(form.fullmatch(identifier) for form in (_NUMBER, _GUID, _WEBEX_IDENTIFIER))
