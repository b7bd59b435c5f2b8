"""Which format a text is in, and the reader for it.

Each reader is imported when it is used, since its patterns take longer to compile than most files
take to read.
"""

import re
from collections import deque
from typing import NoReturn

from ....domain.errors import InputError
from ....domain.notice import Notice
from ....domain.transcripts.model import Transcript
from ..formats import FAMILIES, Family
from ..input_file import InputFile
from .draft import Draft
from .front_matter import without_front_matter
from .markdown import from_converted_docx, from_markdown, from_text
from .options import renamed, roles_of
from .signatures import family_of, may_hold_cues
from .tags import has_turn_elements, with_openers, without_html
from .talk import Verdict, is_talk
from .web_page import is_web_page, page_text

# A document shows itself in its first pages, so its verdict does not grow with its size.
_HEAD_CHARS = 1 << 17
_FIRST_LINE_CHARS = 120
_UNMARK = {".md": from_markdown, ".markdown": from_markdown, ".docx": from_converted_docx}
_WEB_SUFFIXES = (".html", ".htm", ".xhtml")
_FIRST_CHARACTER = re.compile(r"\S")
_TURN_MARK = " [SPEAKER_TURN]"  # whisper.cpp's: somebody else speaks next, but not who.

_NEAR_TURNS = Notice(
    "read as a document, though parts look like turns. If it is a transcript, use --format plain"
)
_NEAR_RECORDS = Notice(
    "read as a document, though its records may be speech. If so, use --fields text=FIELD"
)


def find_transcript(file: InputFile, *, required: bool) -> Transcript | list[Notice]:
    """The transcript in `file`. If it is a document instead, any doubts about that.

    The content decides, with the suffix as a hint, unless the options name a format or a shape.
    With `required`, the result is a transcript or an `InputError`.
    """
    return _Reader(file, file.options.format, required=required).read()


def read_as(file: InputFile, name: str) -> Transcript:
    """The file in the format of that name."""
    found = _Reader(file, name, required=True).read()
    assert isinstance(found, Transcript)
    return found


class _Reader:
    def __init__(self, file: InputFile, name: str | None, *, required: bool) -> None:
        self._options, self._suffix = file.options, file.suffix
        self._name = name if name in FAMILIES else None
        self._roles = roles_of(file.options)
        self._pattern = None
        if file.options.turn_pattern is not None:
            from .turn_pattern import TurnPattern

            self._pattern = TurnPattern(file.options.turn_pattern)
        self._required = required or bool(self._roles or self._pattern)
        self._unmark = _UNMARK.get(file.suffix, from_text)
        self._draft = Draft()
        self._text = without_front_matter(file.text, self._draft)
        if marks := self._text.count(_TURN_MARK):
            self._draft.drop("turn_marks", marks)
            self._text = self._text.replace(_TURN_MARK, "")

    def read(self) -> Transcript | list[Notice]:
        found = self._read_family(FAMILIES[self._name] if self._name else None)
        return renamed(found, self._options.rename) if isinstance(found, Transcript) else found

    def _read_family(self, named: Family | None) -> Transcript | list[Notice]:
        head = _head(self._text)
        if not head and self._required:
            raise InputError("is empty. Check that the export finished, or export it again.")
        family = named or family_of(head)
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
        if self._suffix in _WEB_SUFFIXES:
            return self._web_page()
        if not self._pattern and has_turn_elements(head):
            self._text = with_openers(self._text)
        elif is_web_page(head, is_markdown=self._unmark is from_markdown):
            return self._web_page()
        return self._turns() if named else self._by_content(head)

    def _by_content(self, head: str) -> Transcript | list[Notice]:
        hinted = FAMILIES.get(self._suffix)
        is_timed_by_user = self._pattern is not None and self._pattern.has_time
        if not (is_timed_by_user or self._roles) and may_hold_cues(head):
            from .captions import looks_like_captions

            is_cues = hinted == "cues" or looks_like_captions(self._unmarked(head))
            if is_cues and (captions := self._captions()):
                return captions
        if self._pattern:
            return self._turns()
        is_table = bool(self._roles) or hinted == "columns"
        # Zoom's chat has columns too, but its messages run over several lines.
        is_chat = not self._roles and ":\t" in head[:_FIRST_LINE_CHARS]
        rows = [] if is_chat else self._columns(is_table=is_table)
        if isinstance(rows, Transcript):
            return rows
        is_data = self._roles or (is_table and not (is_chat or self._required))
        found = [] if is_data else self._likely_turns()
        if isinstance(found, Transcript) or not self._required:
            return found or rows
        if captions := self._captions():
            return captions
        if is_table:
            self._no_speech_field()
        return self._turns() if hinted in (None, "turns") else _no_cues()

    def _json(self, head: str) -> Transcript | list[Notice]:
        from .json_reader import is_evidently_speech, may_hold_speech, parse_json, read_json

        if not (self._required or may_hold_speech(head)):
            return []
        try:
            root = parse_json(self._text)
        except InputError:
            if self._required or is_evidently_speech(head):
                raise
            return []
        dialect = None if self._name in ("json", "jsonl") else self._name
        found = read_json(root, self._roles, self._draft, dialect, required=self._required)
        return found if isinstance(found, Transcript) else _doubts(found, _NEAR_RECORDS)

    def _columns(self, *, is_table: bool) -> Transcript | list[Notice]:
        from .columns import find_columns
        from .field_blocks import find_field_blocks
        from .records import judge_table, read_table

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
            return read_table(table, self._roles, self._draft, dialect)
        return _doubts(verdict, _NEAR_RECORDS)

    def _web_page(self) -> Transcript | list[Notice]:
        is_stated = self._name or self._pattern
        if is_stated or self._suffix != ".xml":
            self._text, self._unmark = page_text(self._text), from_text
            found = self._turns() if is_stated else self._likely_turns()
            if isinstance(found, Transcript) or not self._required:
                return found
        if not self._required:
            return []
        raise InputError(
            "is a web page (HTML or XML), not a transcript; often a login or error page. "
            "Sign in and download the transcript again."
        )

    def _subtitles(self, family: Family) -> Transcript:
        from .captions import add_cues
        from .subtitles import ass_cues, ttml_cues

        cues = (ass_cues if family == "ass" else ttml_cues)(self._text, self._draft)
        add_cues(self._draft, deque(cues), None, raw_text=self._options.raw_text)
        return self._draft.finish(family, sort=True)

    def _no_speech_field(self) -> NoReturn:
        from .records import no_speech_field

        raise no_speech_field("a table", self._roles)

    def _captions(self) -> Transcript | None:
        from .captions import read_captions

        labeller = self._pattern.label if self._pattern else None
        text, raw_text = self._unmarked(self._text), self._options.raw_text
        return read_captions(text, self._draft, self._name, labeller, raw_text=raw_text)

    def _turns(self) -> Transcript:
        from .turns import read_turns, scan_by_pattern, scan_turns

        if self._pattern:
            return read_turns(scan_by_pattern(self._text, self._unmark, self._pattern), self._draft)
        scan = scan_turns(self._shown(self._text), self._unmark, lenient=True)
        return read_turns(scan, self._draft)

    def _likely_turns(self) -> Transcript | list[Notice]:
        from .field_blocks import find_field_blocks
        from .screening import may_hold_turns

        head = _head(self._text)
        if not may_hold_turns(self._shown(head)) or find_field_blocks(head, {}):
            return []
        from .turn_detection import judge_turns
        from .turns import read_turns, scan_turns

        for text in (head, self._text) if len(self._text) > _HEAD_CHARS else (self._text,):
            scan = scan_turns(self._shown(text), self._unmark)
            if (verdict := judge_turns(scan)) is not Verdict.TRANSCRIPT:
                return _doubts(verdict, _NEAR_TURNS)
        return read_turns(scan, self._draft)

    def _shown(self, text: str) -> str:
        return without_html(text) if self._unmark is from_markdown else text

    def _unmarked(self, text: str) -> str:
        if self._unmark is from_text:
            return text
        return "\n".join(self._unmark(line.strip()) for line in text.split("\n"))


def _head(text: str) -> str:
    first = _FIRST_CHARACTER.search(text)
    return text[first.start() : first.start() + _HEAD_CHARS] if first else ""


def _doubts(verdict: Verdict, notice: Notice) -> list[Notice]:
    return [notice] if verdict is Verdict.NEAR_THE_LINE else []


def _no_cues() -> NoReturn:
    raise InputError(
        "holds no cues: no line is a timing such as 00:00:01.000 --> 00:00:04.000. "
        "Export it again, or use --format plain or --format text."
    )
