"""A transcript under construction: the one place that cleans, orders and numbers segments."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count, pairwise, repeat

from attrs import evolve

from ...base.errors import InputError
from ...base.text.surrogates import well_formed
from ...model.notice import Notice
from ...model.transcript import Segment, Transcript
from ..content.ledger import Ledger
from .lines import NumberedLine
from .order import by_time, strays

NO_SPEECH = "skipped an entry with no speech"

# Titles and notices go into the index, which has to stay small.
_LONGEST_TITLE = 200
_MAX_NOTICES_OF_A_KIND = 20

_MIN_UNNAMED_SHARE = 0.15
_MAX_REPEATED_NAME_SHARE = 0.2
_UNNAMED_VOICE = (">>", "- ")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|♪.*")


class Collector:
    """Collects what a reader finds, in the order of the file."""

    def __init__(self) -> None:
        self.ledger = Ledger()
        self.title: str | None = None
        self.date: str | None = None
        self.inferred: dict[str, str] = {}
        # Columns, since a segment cannot change once it is made and the whole file has a say.
        self._texts: list[str] = []
        self._starts: list[int | None] = []
        self._ends: list[int | None] = []
        self._speakers: list[str | None] = []
        self._raw_texts: list[str | None] = []
        self._lines: list[int | None] = []
        self._levels: dict[int, int] = {}
        """Of the headings, by position."""
        self._names: dict[str | None, str | None] = {None: None}
        self._notices: list[Notice] = []
        self._noticed: Counter[str] = Counter()

    def add(
        self,
        text: str,
        start_ms: int | None = None,
        end_ms: int | None = None,
        speaker: str | None = None,
        line: int | None = None,
        raw_text: str | None = None,
    ) -> None:
        """Add one segment, or a notice if `text` is blank."""
        text = text.strip()
        if not text:
            self.notice(NO_SPEECH, line)
            self.ledger.account_for(speaker or "")
            return
        if well_formed(text) != text:
            self.notice("replaced half of a surrogate pair with U+FFFD", line)
            text = well_formed(text)
        if start_ms is not None and end_ms is not None and end_ms < start_ms:
            end_ms = None
            self.notice("left out an end time that lies before its start", line)
        if speaker not in self._names:  # One tidy string for each, however often they speak.
            self._names[speaker] = well_formed(" ".join(str(speaker).split())) or None
        self._texts.append(text)
        self._starts.append(start_ms)
        self._ends.append(end_ms)
        self._speakers.append(self._names[speaker])
        self._raw_texts.append(well_formed(raw_text) if raw_text and raw_text != text else None)
        self._lines.append(line)

    def add_heading(self, text: str, level: int, line: int | None) -> None:
        """Add a segment that is a heading between turns."""
        self._levels[len(self._texts)] = level
        self.add(text, line=line)

    def add_preamble(self, lines: Sequence[NumberedLine]) -> None:
        """Keep what stands above the first cue or record: a line as the title, and the rest."""
        for line in lines:
            if not self.take_title(line.text):
                self.add(line.text, line=line.number)

    def take_title(self, text: str) -> bool:
        """Make `text` the title, if it is the first thing in the file and short enough."""
        is_title = self.title is None and not self._texts and len(text) <= _LONGEST_TITLE
        if is_title:
            self.title = text
        return is_title

    def notice(self, message: str, line: int | None = None) -> None:
        """Warn. Many warnings of one kind are summed up."""
        self._noticed[message] += 1
        # Without a line, a second notice would say nothing new.
        if self._noticed[message] <= (1 if line is None else _MAX_NOTICES_OF_A_KIND):
            self._notices.append(Notice(message, line))

    def hold_names(self) -> None:
        """If names come only at a change of speaker, let each hold until the next."""
        speakers = self._speakers
        unnamed = speakers.count(None)
        if not _MIN_UNNAMED_SHARE * len(speakers) <= unnamed < len(speakers) - 1:
            return
        repeats = sum(1 for above, below in pairwise(speakers) if above and above == below)
        if repeats > _MAX_REPEATED_NAME_SHARE * (len(speakers) - unnamed):
            return
        self.inferred["speakers"] = "a name holds until the next"
        held = None
        for position, text in enumerate(self._texts):
            if speakers[position] or text.startswith(_UNNAMED_VOICE):
                held = speakers[position]
            elif not _SOUND.fullmatch(text):
                speakers[position] = held

    def finish(self, dialect: str, *, sort: bool = False) -> Transcript:
        """The transcript. Where times run backward, they go or, with `sort`, their entries move."""
        if not self._texts:
            raise InputError("holds no speech. Check that the export finished, or export it again.")
        known = [start for start in self._starts if start is not None]
        in_order = known == sorted(known)
        if not (in_order or sort):
            self._leave_out_strays()
        columns = (self._starts, self._ends, self._speakers, self._texts, self._raw_texts)
        usual = repeat(None), repeat(False), repeat(False), repeat(0)
        segments = list(map(Segment, map(str, count(1)), *columns, *usual, self._lines))
        for position, level in self._levels.items():
            segments[position] = evolve(segments[position], heading=True, level=level)
        if sort and not in_order:
            segments = self._sorted(segments)
        title, dropped = self.title and well_formed(self.title), dict(+self.ledger.dropped)
        notices = self._summed_notices()
        return Transcript(
            segments,
            dialect,
            title,
            notices,
            dropped,
            self.date,
            self.inferred,
            report=self.ledger.report(),
        )

    def _leave_out_strays(self) -> None:
        for position in strays(self._starts):
            self.notice("left out a time that is out of order", self._lines[position])
            if position and self._ends[position - 1] == self._starts[position]:
                self._ends[position - 1] = None
            self._starts[position] = self._ends[position] = None

    def _sorted(self, segments: list[Segment]) -> list[Segment]:
        timed = ((start, n) for n, start in enumerate(self._starts) if start is not None)
        for (above, _), (start, position) in pairwise(timed):
            if start < above:
                line = self._lines[position]
                self.notice("moved an entry that starts before the one above it", line)
        order = enumerate(by_time(self._starts), 1)
        return [evolve(segments[position], id=str(number)) for number, position in order]

    def _summed_notices(self) -> list[Notice]:
        unlisted = self._noticed - Counter(notice.message for notice in self._notices)
        return [
            *sorted(self._notices, key=lambda notice: notice.line or 0),
            *(Notice(f"{message} ({more:,} more)") for message, more in unlisted.items()),
        ]
