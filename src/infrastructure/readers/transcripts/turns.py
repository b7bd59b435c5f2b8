"""Turn-style text: Teams, Meet, Otter, and transcripts that people type."""

from collections.abc import Iterator

from attrs import define, field

from ....domain.transcripts.model import Transcript
from .draft import NO_SPEECH, Draft
from .lines import Line, Lines, ends_sentence
from .split_headings import join_split_headings
from .turn_openers import Opener, is_exporter_line, is_rule, named_opener, timed_opener
from .turn_style import find_style

_MAX_WRAPPED_TURN_CHARS = 5000
_MAX_TIMED_TURN_CHARS = 50_000


@define
class Turn:
    line: Line
    speaker: str | None
    start_ms: int | None
    end_ms: int | None
    is_time_mark: bool
    """Whether the opening line holds nothing but a time."""
    pieces: list[str] = field(factory=list)
    chars: int = 0
    prose_chars: int = 0
    """How much of the text may as well be a document's paragraphs below the turn."""


class TurnScanner:
    """Reads one file's turns. Its attributes describe the file once `turns` is exhausted."""

    def __init__(self, lines: Lines, draft: Draft) -> None:
        self._lines = join_split_headings(lines)
        self._draft = draft
        self._style = find_style(self._lines())
        self.title: list[Line] = []
        self.is_export = False
        """Whether the file has a line that only a transcription service writes."""

    def turns(self) -> Iterator[Turn]:
        turn: Turn | None = None
        for line in self._spoken_lines():
            opener = self._opener(line.text, turn)
            if opener is not None:
                if turn is None:
                    self._draft.add_title(self.title)
                following = self._open(line, opener, turn)
                if turn is not None and turn.pieces:
                    yield turn
                turn = following
            elif turn is None:
                self.title.append(line)
            else:
                self._continue(turn, line)
        if turn is not None and (turn.pieces or not turn.is_time_mark):
            yield turn

    def _spoken_lines(self) -> Iterator[Line]:
        for line in self._lines():
            if is_exporter_line(line.text, self._style.speakers):
                self.is_export = True
                self._draft.drop("exporter_lines")
            elif is_rule(line.text):
                self._draft.drop("rules")
            else:
                yield line

    def _opener(self, text: str, turn: Turn | None) -> Opener | None:
        style = self._style
        opener = named_opener(text)
        if (
            opener is not None
            and opener.family is not None
            and opener.name in style.speakers
            and opener.family.stands_alone == style.stands_alone
        ):
            return opener
        if (
            turn is not None
            and turn.start_ms is not None
            and not (turn.pieces or turn.is_time_mark)
        ):
            return None  # Below a name that has its time, "10:30" is an answer.
        return timed_opener(text, with_speech=style.stamps_speech)

    def _open(self, line: Line, opener: Opener, above: Turn | None) -> Turn:
        is_time_mark = not (opener.name or opener.speech)
        turn = Turn(line, opener.name, opener.start_ms, opener.end_ms, is_time_mark)
        if opener.speech:
            turn.pieces.append(opener.speech)
            turn.chars = len(opener.speech)
        if above is None:
            return turn
        if is_time_mark:  # It does not end what somebody is saying.
            turn.speaker = above.speaker
        if above.pieces:
            return turn
        if not (above.is_time_mark or is_time_mark):
            self._draft.notice(NO_SPEECH, above.line.number)
        elif turn.start_ms is None:  # A bare time mark dates the turn below it.
            turn.start_ms, turn.end_ms = above.start_ms, above.end_ms
        return turn

    def _continue(self, turn: Turn, line: Line) -> None:
        if turn.start_ms is not None:
            is_prose = turn.chars > _MAX_TIMED_TURN_CHARS
        else:
            opens_paragraph = line.gap >= max(turn.line.gap, 1) and bool(turn.pieces)
            is_prose = turn.chars > _MAX_WRAPPED_TURN_CHARS or (
                opens_paragraph and ends_sentence(turn.pieces[-1])
            )
        if not turn.prose_chars and (is_prose or line.text.startswith("#")):
            self._draft.notice("joined text with no speaker to the turn above", line.number)
            turn.prose_chars = len(line.text)
        elif turn.prose_chars:
            turn.prose_chars += len(line.text)
        turn.pieces.append(line.text)
        turn.chars += len(line.text)


def read_turns(lines: Lines) -> Transcript:
    """The turns in `lines`. Where nothing opens a turn, each line is a segment."""
    draft = Draft()
    scanner = TurnScanner(lines, draft)
    has_turns = False
    for turn in scanner.turns():
        has_turns = True
        text = " ".join(turn.pieces)
        draft.add(text, turn.start_ms, turn.end_ms, turn.speaker, line=turn.line.number)
    if not has_turns:
        draft = Draft()
        draft.notice("found no speakers and no times, so each line is a segment")
        for line in lines():
            draft.add(line.text, line=line.number)
    return draft.finish("plain")
