"""Finds a source's row in the table of formats, and reads the source as that."""

import re
from collections import Counter

from attrs import evolve

from ...application.ports import Reading, Source
from ...application.settings.read_options import ReadOptions
from ...domain.content.conservation import checked
from ...domain.documents.captions import with_captions
from ...domain.documents.model import Document
from ...domain.errors import ArgumentError, InputError
from ...domain.kind import Kind
from ...domain.transcripts.model import Transcript
from .format import Format
from .formats import FORMATS, formats_named
from .input_file import InputFile
from .signatures import refusal

# Many web applications export a page or plain text under the suffix of an office file.
_EXPORTED_AS_TEXT = {".xls": "tsv", ".doc": "text"}
_PAGE_OR_TABLE = re.compile(r"\A\s*+<.*?(?:html|table)\b", re.IGNORECASE | re.DOTALL)
_HEAD = 4096


def read_source(source: Source, options: ReadOptions, kind: Kind | None = None) -> Reading:
    """The speech or the text in `source`: of `kind`, or of whichever kind it is."""
    file = InputFile(source.name, source.data, options)
    content = _content(file, kind)
    return Reading(evolve(content, notices=[*file.notices, *content.notices]), file.encoding)


def read_document(file: InputFile) -> Document:
    """A file inside another, as a document."""
    document = _content(file, "document")
    assert isinstance(document, Document)
    return evolve(document, notices=[*file.notices, *document.notices])


def read_text(text: str, format: str) -> Document:
    """The structure of a document that is text already."""
    (row,) = formats_named(format, "document")
    if row.is_binary:
        raise ArgumentError(f"{format} is not a format of text. Use split_file.")
    return _document(row, InputFile.of_text(text, ReadOptions()))


def _content(file: InputFile, kind: Kind | None) -> Transcript | Document:
    options = file.options
    named = formats_named(options.format, kind) if options.format else []
    if len(named) == 1:
        kind = named[0].kind
    elif kind is None and (options.turn_pattern or options.fields):
        kind = "transcript"
    rows = _candidates(file, named)
    row = next((row for row in rows if row.kind == "document"), None)
    if kind is None and row and len(rows) == 1 and not row.may_be_speech:
        kind = "document"
    if row and kind == "document":
        return _document(row, file)
    if kind == "document":
        return _document(_recognised(file, binary=False)[0], file)
    return _speech_or_document(file, row, required=kind == "transcript" or row is None)


def _speech_or_document(
    file: InputFile, row: Format | None, *, required: bool
) -> Transcript | Document:
    from .transcripts import find_transcript

    converted = None
    if row and row.is_binary:
        if not row.may_be_speech:
            raise InputError(f"is a {row.name.upper()}, which is read as a document only.")
        converted = _document(row, file)
        # Every word processor's file is converted to the same Markdown as Word's.
        file = InputFile.of_text(converted.text, file.options, ".docx")
    found = find_transcript(file, required=required)
    if not isinstance(found, Transcript):
        assert row is not None
        document = converted or _document(row, file)
        return evolve(document, notices=[*found, *document.notices])
    if converted is None:
        return found
    dropped = dict(Counter(converted.dropped) + Counter(found.dropped))
    return evolve(found, notices=[*converted.notices, *found.notices], dropped=dropped)


def _candidates(file: InputFile, named: list[Format]) -> list[Format]:
    """The rows that `file` may belong to. A text format may be inside a binary one, as in Word."""
    binary = _recognised(file, binary=True)
    if binary and not (named and not binary[0].may_be_speech):
        return binary
    if file.kind and not binary and not (named and file.options.encoding):
        raise refusal(file.kind)
    by_suffix = [row for row in FORMATS if file.suffix in row.suffixes.split()]
    if not named and file.suffix in _EXPORTED_AS_TEXT:
        is_page = _PAGE_OR_TABLE.search(file.text, 0, _HEAD)
        return formats_named("html" if is_page else _EXPORTED_AS_TEXT[file.suffix], "document")
    return named or by_suffix or _recognised(file, binary=False)


def _recognised(file: InputFile, *, binary: bool) -> list[Format]:
    """The first row that knows `file` by its content, if one does."""
    rows = (row for row in FORMATS if row.is_binary == binary and row.recognise)
    return next(([row] for row in rows if row.recognise and row.recognise(file)), [])


def _document(row: Format, file: InputFile) -> Document:
    document = row.read(file)
    assert isinstance(document, Document)
    return with_captions(checked(document, row.own_text(file)))
