"""A transcript under construction: the one place that cleans, orders and numbers segments."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from ....domain.errors import InputError
from ....domain.notice import Notice
from ....domain.transcripts.model import Segment, Transcript
from .lines import Line

NO_SPEECH = "skipped an entry with no speech"

# Titles and notices go into the index, which has to stay small.
_MAX_TITLE_CHARS = 1000
_MAX_NOTICES_OF_A_KIND = 20

_SURROGATE = re.compile("[\ud800-\udfff]")


class Draft:
    """Collects what a reader finds, in the order of the file."""

    def __init__(self) -> None:
        self._segments: list[Segment] = []
        self._title: str | None = None
        self._notices: list[Notice] = []
        self._noticed: Counter[str] = Counter()
        self._dropped: Counter[str] = Counter()
        self._speakers: dict[str, str] = {}
        self._last_start_ms = 0
        self._in_order = True

    def add(
        self,
        text: str,
        start_ms: int | None = None,
        end_ms: int | None = None,
        speaker: str | None = None,
        *,
        raw_text: str | None = None,
        line: int | None = None,
    ) -> None:
        """Add one segment, or a notice if `text` is blank."""
        text = self._encodable(text.strip(), line)
        if not text:
            self.notice(NO_SPEECH, line)
            return
        if start_ms is not None:
            if start_ms < self._last_start_ms:
                self._in_order = False
                self.notice("moved an entry that starts before the one above it", line)
            if end_ms is not None and end_ms < start_ms:
                end_ms = None
                self.notice("left out an end time that lies before its start", line)
            self._last_start_ms = start_ms
        raw_text = _replace_surrogates(raw_text) if raw_text and raw_text != text else None
        number = str(len(self._segments) + 1)
        self._segments.append(
            Segment(number, start_ms, end_ms, self._shared_name(speaker), text, raw_text)
        )

    def add_title(self, lines: Sequence[Line]) -> None:
        """Keep what stands above the first cue or turn."""
        title = "\n".join(line.text for line in lines)
        if len(title) <= _MAX_TITLE_CHARS:
            self._title = _replace_surrogates(title) or None
            return
        self.notice("kept the opening text as speech: it is too long for a title", lines[0].number)
        self.add(title.replace("\n", " "), line=lines[0].number)

    def notice(self, message: str, line: int | None = None) -> None:
        self._noticed[message] += 1
        # Without a line, a second notice would say nothing new.
        if self._noticed[message] <= (1 if line is None else _MAX_NOTICES_OF_A_KIND):
            self._notices.append(Notice(message, line))

    def drop(self, kind: str, count: int = 1) -> None:
        """Count something that is left out on purpose."""
        self._dropped[kind] += count

    def finish(self, dialect: str) -> Transcript:
        if not self._segments:
            raise InputError("holds no speech. Check that the export finished, or export it again.")
        if not self._in_order:
            self._sort()
        listed = Counter(notice.message for notice in self._notices)
        notices = sorted(self._notices, key=lambda notice: notice.line or 0)
        notices += [
            Notice(f"{message} ({count:,} more)")
            for message, count in (self._noticed - listed).items()
        ]
        return Transcript(self._segments, dialect, self._title, notices, dict(+self._dropped))

    def _sort(self) -> None:
        """Order by start. A segment without one stays behind the segment that it followed."""
        latest = 0

        def position(segment: Segment) -> int:
            nonlocal latest
            if segment.start_ms is not None:
                latest = segment.start_ms
            return latest

        self._segments.sort(key=position)
        for index, segment in enumerate(self._segments):
            self._segments[index] = evolve(segment, id=str(index + 1))

    def _shared_name(self, speaker: str | None) -> str | None:
        """One tidy string for each speaker, however many segments they have."""
        if speaker is None:
            return None
        if speaker not in self._speakers:
            self._speakers[speaker] = _replace_surrogates(" ".join(speaker.split()))
        return self._speakers[speaker] or None

    def _encodable(self, text: str, line: int | None) -> str:
        repaired = _replace_surrogates(text)
        if repaired != text:
            self.notice("replaced half of a surrogate pair with U+FFFD", line)
        return repaired


def _replace_surrogates(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
