"""Lines to turns, headings and notes, once it is known what opens a turn."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from attrs import define, field

from .clock import CLOCK
from .examination import EXAMINER_HEADING
from .layout import Kind, Row
from .lines import ends_sentence
from .openers import Opener
from .speakers import is_name, is_surely_person
from .stopped_names import SCENE_HEADING

_EXPORTER_LINE = re.compile(
    r"""(?P<name>[^:]{1,80})\ (?:started|stopped)\ transcription
    | (?:Transcription|Meeting)\ ended\ after\ \d+:\d\d:\d\d\W{0,4}
    | This\ editable\ transcript\ was\ computer\ generated\ .{0,150}
    | Transcribed\ by\ \S{0,20}otter\.ai\S{0,30}""",
    re.VERBOSE,
)
_ITALIC_LINE = re.compile(r"([*_])([^\s*_\[(][^*_]{0,100})\1")
_ONLY_A_TIME = re.compile(rf"(?::? ?[\[(]{CLOCK}[\])])?")  # As in "**Break:** [10:02]".
_MAX_HEADING_CHARS = 100


@define
class Turn:
    """Somebody's speech or, with no `opener`, a heading or a note."""

    row: Row
    opener: Opener | None
    speaker: str | None = None
    start: str | None = None
    end: str | None = None
    pieces: list[str] = field(factory=list)
    first_indent: int = 0
    """The length of the bullet before its first words."""
    loose_chars: int = 0
    """How much of it may as well be a document's paragraphs below the turn."""
    is_byline: bool = False


class TurnScanner:
    """Reads one file's turns, and keeps what it left out."""

    def __init__(
        self, rows: Iterable[Row], opener: Callable[[Row], Opener | None], cast: Collection[str]
    ) -> None:
        self.turns: list[Turn] = []
        self.dropped: Counter[str] = Counter()
        self.tail: list[Row] = []
        """The lines of the last turn, below its first words."""
        self.widest_gap = 0
        """The most blank lines inside any other turn."""
        self._open: Turn | None = None
        self._speaker: str | None = None
        self._is_timed = False
        for row in rows:
            if _is_exporter_line(row.text, cast):
                self.dropped["exporter_lines"] += 1
            else:
                self._read(row, opener(row))

    def _read(self, row: Row, opener: Opener | None) -> None:
        above = self._open
        if row.kind is Kind.RULE:
            self.dropped["rules"] += 1
            self._open = None if above and above.pieces else above
        elif opener and not (above and (_is_answer(opener, above) or _runs_on(row, opener, above))):
            self._begin(row, opener)
        elif heading := _as_heading(row, above):
            self.turns.append(Turn(heading, None, pieces=[heading.text]))
            self._open = None
            self._speaker = self._speaker if self._is_timed else None
        elif above and above.opener and row.kind is not Kind.TABLE:
            self.tail += [row] if above.pieces else []
            _continue(above, row)
        elif above and not (row.gap or row.indent or Kind.TABLE in (row.kind, above.row.kind)):
            above.pieces.append(row.text)
        else:
            self._open = Turn(row, None, pieces=[row.text])
            self.turns.append(self._open)

    def _begin(self, row: Row, opener: Opener) -> None:
        above = self._open
        if self.tail:
            self.widest_gap = max(self.widest_gap, *(line.gap for line in self.tail))
            self.tail = []
        turn = Turn(row, opener, opener.name, opener.start, opener.end)
        if opener.speech:
            turn.pieces.append(opener.speech)
        if opener.name:
            self._speaker, self._is_timed = opener.name, opener.start is not None
        else:  # A time does not end what somebody is saying.
            turn.speaker = self._speaker
        # A time on a line of its own belongs to the name above it, or else to the turn below.
        if above and above.opener and not above.pieces:
            if opener.name is None and above.start is None:
                turn.opener = above.opener
                self.turns.pop()
            elif above.opener.name in (None, opener.name):  # Teams writes a name twice.
                self.turns.pop()
                if turn.start is None:
                    turn.start, turn.end = above.start, above.end
        self._open = turn
        self.turns.append(turn)


def _is_answer(opener: Opener, above: Turn) -> bool:
    """Below a name that has its time, "10:30" is an answer. So is "Paris" below a bare name."""
    if above.pieces or above.opener is None or above.opener.name is None:
        return False
    if opener.name is None:
        return above.start is not None
    return opener.shape.is_bare_name and not is_surely_person(opener.name)


def _runs_on(row: Row, opener: Opener, above: Turn) -> bool:
    """Wrapping can put the end of "I yield to Mr. Ek." at the start of a line."""
    if row.gap or not (opener.shape.is_stopped and above.opener and above.pieces):
        return False
    return above.pieces[-1][-1].islower() or above.pieces[-1][-1] == ","


def _as_heading(row: Row, above: Turn | None) -> Row | None:
    """`row` if it is a heading: marked as one, or a short line all in bold or italics."""
    if row.kind is Kind.HEADING:
        return row
    if (row.gap and SCENE_HEADING.fullmatch(row.text)) or EXAMINER_HEADING.fullmatch(row.text):
        return row._replace(kind=Kind.HEADING)
    awaits_speech = above is not None and not above.pieces
    if awaits_speech or not row.gap or row.indent or ends_sentence(row.text):
        return None
    italic = _ITALIC_LINE.fullmatch(row.text)
    is_bold = 0 < row.bold_end <= _MAX_HEADING_CHARS
    if italic or (is_bold and _ONLY_A_TIME.fullmatch(row.text, row.bold_end)):
        return row._replace(kind=Kind.HEADING, text=italic[2] if italic else row.text)
    return None


def _continue(turn: Turn, row: Row) -> None:
    if not turn.pieces:
        turn.first_indent = row.indent
    elif turn.start is None and (
        turn.loose_chars
        or row.kind is Kind.CODE
        or (row.gap >= max(turn.row.gap, 1) and ends_sentence(turn.pieces[-1]))
    ):
        turn.loose_chars += len(row.text)
    turn.pieces.append(row.text)


def _is_exporter_line(text: str, cast: Collection[str]) -> bool:
    """Whether `text` is a line that Teams, Meet or Otter adds to every transcript."""
    match = _EXPORTER_LINE.fullmatch(text.strip("#*_ "))
    if match is None:
        return False
    name = match["name"]  # Unless it is one, somebody said "I think we stopped transcription".
    return name is None or name in cast or (" " in name and is_name(name))
