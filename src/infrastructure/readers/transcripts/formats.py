"""Which format a text is in, and the reader for it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ....domain.errors import InputError, unknown_name
from ....domain.notice import Notice
from ....domain.transcripts.model import Transcript
from ..input_file import InputFile
from .captions import looks_like_captions, read_captions
from .json_reader import looks_like_json, may_hold_speech, read_json
from .json_shapes import SHAPES
from .lines import Line, filled_lines
from .markdown import from_converted_docx, from_markdown
from .tsv import looks_like_tsv, read_tsv
from .turn_detection import looks_like_turns
from .turns import read_turns

_CUE_FORMATS = ("vtt", "srt", "sbv")
_CUE_SUFFIXES = (".vtt", ".webvtt", ".srt", ".sbv")

FORMATS = (*_CUE_FORMATS, "plain", "tsv", "json", *SHAPES)
"""The names that `--format` takes for a transcript."""

SUFFIXES = (*_CUE_SUFFIXES, ".tsv", ".json")
"""The extensions that never stand for a document."""

# A document shows itself in its first pages, so its verdict does not grow with its size.
_HEAD_CHARS = 1 << 17

_UNMARK = {".md": from_markdown, ".markdown": from_markdown, ".docx": from_converted_docx}
_FIRST_CHARACTER = re.compile(r"\S")
_CODE_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|script|div)", re.IGNORECASE)


class _File(NamedTuple):
    text: str
    suffix: str
    raw_text: bool

    def head(self) -> "_File":
        first = _FIRST_CHARACTER.search(self.text)
        start = first.start() if first else len(self.text)
        return self._replace(text=self.text[start : start + _HEAD_CHARS])

    def lines(self) -> Iterable[Line]:
        unmark = _UNMARK.get(self.suffix)
        return unmark(filled_lines(self.text)) if unmark else filled_lines(self.text)

    def captions(self, dialect: str | None = None) -> Transcript | None:
        return read_captions(self.lines(), dialect, raw_text=self.raw_text)


def find_transcript(file: InputFile, *, required: bool) -> Transcript | list[Notice]:
    """The transcript in `file`. If it is a document instead, any doubts about that."""
    options = file.options
    found = parse_transcript(
        file.text,
        suffix=file.suffix,
        format=options.format,
        required=required,
        raw_text=options.raw_text,
    )
    return found or []


def read_as(file: InputFile, name: str) -> Transcript:
    """The file in the format of that name."""
    return _read_as(name, _File(file.text, file.suffix, file.options.raw_text))


def parse_transcript(
    text: str,
    *,
    suffix: str = "",
    format: str | None = None,
    required: bool = False,
    raw_text: bool = True,
) -> Transcript | None:
    """The transcript in `text`, or `None` if `text` is a document.

    The content decides, with `suffix` as a hint, unless `format` is given. With `required`, a
    `format` or one of `SUFFIXES`, the result is a transcript or an `InputError`. Without
    `raw_text`, cues do not keep their markup, which would take as much memory as their speech.
    """
    file = _File(text, suffix, raw_text)
    if format is not None:
        return _read_as(format, file)
    return _read_required(file) if required or suffix in SUFFIXES else _read_if_transcript(file)


def _read_as(name: str, file: _File) -> Transcript:
    if name not in FORMATS:
        raise unknown_name("transcript format", name, FORMATS)
    if name == "plain":
        return read_turns(file.lines)
    if name == "tsv":
        return read_tsv(file.text)
    if name not in _CUE_FORMATS:
        return read_json(file.text, None if name == "json" else name)
    transcript = file.captions(name)
    if transcript is None:
        raise _no_cues()
    return transcript


def _read_required(file: _File) -> Transcript:
    head, suffix = file.head().text, file.suffix
    if not head:
        raise InputError("is empty. Check that the export finished, or export it again.")
    if _WEB_PAGE.match(head):
        raise InputError(
            "is a web page (HTML or XML), not a transcript; often a login or error page. "
            "Sign in and download the transcript again."
        )
    if looks_like_json(head):
        return read_json(file.text)
    if suffix in _CUE_SUFFIXES:
        transcript = file.captions() or _read_if_transcript(file)
    else:
        transcript = _read_if_transcript(file) or file.captions()
    if transcript is not None:
        return transcript
    if suffix in _CUE_SUFFIXES:
        raise _no_cues()
    return _read_as(suffix[1:] if suffix in SUFFIXES else "plain", file)


def _read_if_transcript(file: _File) -> Transcript | None:
    head = file.head()
    if looks_like_json(head.text):
        try:
            return read_json(file.text) if may_hold_speech(head.text) else None
        except InputError:
            return None  # Nothing claimed that this JSON is a transcript.
    if looks_like_tsv(head.text):
        return read_tsv(file.text)
    if _CODE_FENCE.search(head.text):
        return None
    if looks_like_captions(head.lines()):
        return file.captions()
    is_short = len(file.text) <= _HEAD_CHARS
    if looks_like_turns(head.lines) and (is_short or looks_like_turns(file.lines)):
        return read_turns(file.lines)
    return None


def _no_cues() -> InputError:
    return InputError(
        "holds no cues: no line is a timing such as 00:00:01.000 --> 00:00:04.000. "
        "Export it again, or use --format plain or --format text."
    )
