"""Which form the speech in a text has, and the reader for it.

Each reader is imported when it is used, since its patterns take longer to compile than most files
take to read.
"""

import re
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from attrs import evolve

from ....domain.base.errors import InputError
from ....domain.model.notice import Notice
from ....domain.model.read_report import SignOfSpeech
from ....domain.model.transcript import Transcript
from ....domain.reading.speech.collector import Collector
from ....domain.reading.speech.evidence import HEAD_CHARS, Verdict, is_talk
from ..formats import FAMILIES, Family
from ..input_file import InputFile
from .options import roles_of
from .signatures import TURN_MARK, family_of, may_be_dated_chat, may_hold_cues, without_turn_marks

_FIRST_LINE_CHARS = 120
_FIRST_CHARACTER = re.compile(r"\S")
_NEAR_TURNS = Notice(
    "read as a document, though parts look like turns. If it is a transcript, use --format plain"
)
_NEAR_RECORDS = Notice(
    "read as a document, though its records may be speech. If so, use --fields text=FIELD"
)


class Doubts(NamedTuple):
    """What there is to say of a file that stays a document."""

    notices: Sequence[Notice] = ()
    signs: Sequence[SignOfSpeech] = ()


def find_transcript(file: InputFile) -> Transcript | Doubts:
    """The transcript in `file`, if its content shows it to be one. The suffix is a hint."""
    return _TranscriptReader(file, required=False).read()


def read(file: InputFile) -> Transcript:
    """The transcript in `file`, in the format that the options name or the content shows."""
    found = _TranscriptReader(file, required=True).read()
    assert isinstance(found, Transcript)
    return found


class _TranscriptReader:
    def __init__(self, file: InputFile, *, required: bool) -> None:
        self._file, self._options = file, file.options
        self._name = file.options.format if file.options.format in FAMILIES else None
        self._roles = roles_of(file.options)
        self._pattern = None
        if file.options.turn_pattern is not None:
            from ....domain.reading.speech.turns.pattern import TurnPattern

            self._pattern = TurnPattern(file.options.turn_pattern)
        self._required = required or bool(self._roles or self._pattern)
        self._text = without_turn_marks(file.text)
        self._document = evolve(file.delivered, text=self._text)
        self._collector = Collector()

    def read(self) -> Transcript | Doubts:
        found = self._read_family(FAMILIES[self._name] if self._name else None)
        if isinstance(found, Transcript) and (marks := self._file.text.count(TURN_MARK)):
            report = evolve(found.report, syntax=[*found.report.syntax, TURN_MARK])
            return evolve(found, dropped={**found.dropped, "turn_marks": marks}, report=report)
        return found

    def _read_family(self, named: Family | None) -> Transcript | Doubts:
        head = _head(self._text)
        if not head and self._required and not self._document.extracted:
            raise InputError("is empty. Check that the export finished, or export it again.")
        family = named or (None if self._document.extracted else family_of(head))
        if family == "json":
            return self._json(head)
        if family in ("ass", "ttml"):
            return self._subtitles(family)
        if family == "cues":
            return self._captions() or _no_cues()
        if family == "columns":
            found = self._columns(is_table=True)
            if self._required and not isinstance(found, Transcript):
                self._no_speech_field()
            return found
        if chat := self._whatsapp(head):
            return chat
        return self._turns(required=True) if named else self._by_content(head)

    def _whatsapp(self, head: str) -> Transcript | None:
        is_stated = self._pattern or self._roles
        if is_stated or self._document.extracted or not may_be_dated_chat(head):
            return None
        from .exports.whatsapp import read_whatsapp

        return read_whatsapp(self._text)

    def _by_content(self, head: str) -> Transcript | Doubts:
        hinted = FAMILIES.get(self._file.suffix)
        is_timed_by_user = self._pattern is not None and self._pattern.has_time
        if not (is_timed_by_user or self._roles) and may_hold_cues(head):
            from .captions import looks_like_captions

            is_cues = hinted == "cues" or looks_like_captions(self._plain(head, Collector()))
            if is_cues and (captions := self._captions()):
                return captions
        if self._pattern:
            return self._turns(required=True)
        is_table = bool(self._roles) or hinted == "columns"
        # Zoom's chat has columns too, but its messages run over several lines.
        is_chat = not self._roles and ":\t" in head[:_FIRST_LINE_CHARS]
        records = Doubts() if is_chat else self._columns(is_table=is_table)
        if isinstance(records, Transcript):
            return records
        is_data = self._roles or (is_table and not (is_chat or self._required))
        found = Doubts() if is_data else self._turns(required=False)
        if isinstance(found, Transcript):
            return found
        if not self._required:
            return found._replace(notices=found.notices or records.notices)
        return self._force_transcript(hinted, is_table=is_table)

    def _force_transcript(self, hinted: Family | None, *, is_table: bool) -> Transcript | Doubts:
        """Read a file as the transcript that the user says it is, or say why it is none."""
        if self._document.format in ("html", "xml"):
            raise InputError(
                "is a web page (HTML or XML), not a transcript; often a login or error page. "
                "Sign in and download the transcript again.",
                "unsupported",
            )
        if captions := self._captions():
            return captions
        if is_table:
            self._no_speech_field()
        return self._turns(required=True) if hinted in (None, "turns") else _no_cues()

    def _json(self, head: str) -> Transcript | Doubts:
        from .json_reader import is_evidently_speech, may_hold_speech, parsed, read_json

        if not (self._required or may_hold_speech(head)):
            return Doubts()
        try:
            root = self._file.once(parsed)
        except InputError:
            if self._required or is_evidently_speech(head):
                raise
            return Doubts()
        dialect = None if self._name in ("json", "jsonl") else self._name
        found = read_json(root, self._roles, self._collector, dialect, required=self._required)
        return found if isinstance(found, Transcript) else _doubts(found, _NEAR_RECORDS)

    def _columns(self, *, is_table: bool) -> Transcript | Doubts:
        from ....domain.reading.speech.records.table import judge_table, read_table
        from .columns import find_columns
        from .field_blocks import find_field_blocks

        blocks = find_field_blocks(self._text, self._roles)
        table = blocks or find_columns(self._text, self._roles, is_table=is_table)
        verdict = judge_table(table, is_guess=not self._required) if table else Verdict.DOCUMENT
        if blocks and blocks.further and not is_talk(blocks.texts):  # A programme of talks.
            verdict = Verdict.NEAR_THE_LINE
        is_vouched_for = self._roles or (
            is_table and self._required and table and table.may_be_vouched_for
        )
        if table and (verdict is Verdict.TRANSCRIPT or is_vouched_for):
            dialect = "plain" if blocks else "tsv" if "\t" in _head(self._text) else "csv"
            return read_table(table, self._roles, self._collector, dialect)
        return _doubts(verdict, _NEAR_RECORDS)

    def _subtitles(self, family: Family) -> Transcript:
        from ....domain.reading.speech.cues.reading import add_cues
        from .subtitles import ass_cues, ttml_cues

        cues = (ass_cues if family == "ass" else ttml_cues)(self._text, self._collector)
        add_cues(self._collector, deque(cues), None, raw_text=self._options.raw_text)
        return self._collector.finish(family, sort=True)

    def _no_speech_field(self) -> NoReturn:
        from ....domain.reading.speech.records.table import no_speech_field

        raise no_speech_field("a table", self._roles)

    def _captions(self) -> Transcript | None:
        from .captions import read_captions

        labeller, collector = self._pattern.label if self._pattern else None, Collector()
        text = self._plain(self._text, collector)
        return read_captions(text, collector, self._name, labeller, raw_text=self._options.raw_text)

    def _plain(self, text: str, collector: Collector) -> str:
        """Cues that were pasted into a document are without its emphasis and its front matter."""
        if self._document.format == "text" and not text.startswith("---"):
            return text
        from ....domain.reading.speech.turns.shown import shown

        return shown(evolve(self._document, text=text), collector).plain()

    def _turns(self, *, required: bool) -> Transcript | Doubts:
        from ....domain.reading.speech.turns.reading import find_turns, read_by_pattern

        if self._pattern:
            return read_by_pattern(self._document, self._pattern)
        found = find_turns(self._document, required=required)
        if isinstance(found, Transcript):
            return found
        return _doubts(found.verdict, _NEAR_TURNS)._replace(signs=found.signs)


def _head(text: str) -> str:
    first = _FIRST_CHARACTER.search(text)
    return text[first.start() : first.start() + HEAD_CHARS] if first else ""


def _doubts(verdict: Verdict, notice: Notice) -> Doubts:
    return Doubts([notice] if verdict is Verdict.NEAR_THE_LINE else [])


def _no_cues() -> NoReturn:
    raise InputError(
        "holds no cues: no line is a timing such as 00:00:01.000 --> 00:00:04.000. "
        "Export it again, or use --format plain or --format text.",
        "unsupported",
    )
