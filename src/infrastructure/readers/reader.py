"""Finds a source's format, and reads the source as a transcript or a document.

A `row` is a `Format`: one row of the table in `formats.py`.
"""

import re
from bisect import bisect_right
from collections import Counter

from attrs import evolve

from ...application.ports import Reading, Source, Wanted
from ...application.ports.read_options import ReadOptions
from ...domain.base.errors import ArgumentError, InputError
from ...domain.model.document import Document
from ...domain.model.kind import Kind
from ...domain.model.transcript import Transcript
from ...domain.reading.content.conservation import checked
from ...domain.reading.documents.captions import with_captions
from .format import Format
from .formats import FAMILIES, FORMATS, TRANSCRIPT_FORMATS, formats_named, is_converted
from .input_file import InputFile
from .signatures import refusal

# Many web applications export a page or plain text under the suffix of an office file.
_EXPORTED_AS_TEXT = {".xls": "tsv", ".doc": "text"}
_PAGE_OR_TABLE = re.compile(r"\A\s*+<.*?(?:html|table)\b", re.IGNORECASE | re.DOTALL)
_WRITTEN_FOR_PEOPLE = ("markdown", "html", "csv", "tsv")
_HEAD_CHARACTERS = 4096
_PLAIN_TEXT = FORMATS[-1]


def read_source(source: Source, options: ReadOptions, kind: Wanted = None) -> Reading:
    """Read `source` as `kind`, or as whichever kind it is. The result has all its warnings."""
    file = InputFile(source.name, source.data, options)
    content = _prefer_document(file) if kind == "readable" else read_file(file, kind)
    return Reading(evolve(content, notices=[*file.notices, *content.notices]), file.encoding)


def read_document(file: InputFile) -> Document:
    """Read a file that lies inside another as a document, with its encoding's warnings."""
    document = read_file(file, "document")
    assert isinstance(document, Document)
    return evolve(document, notices=[*file.notices, *document.notices])


def read_text(text: str, format: str, heading_pattern: str | None = None) -> Document:
    """Read `text` as a document in `format`. Raises `ArgumentError` for a binary format."""
    (row,) = formats_named(format, "document")
    if row.is_binary:
        raise ArgumentError(f"{format} is not a format of text. Use split_file.")
    return _read_as_document(
        row, InputFile.of_text(text, ReadOptions(heading_pattern=heading_pattern))
    )


def read_file(file: InputFile, kind: Kind | None) -> Transcript | Document:
    """Read `file` as `kind`. If that is `None`, the options or the content decide.

    Warnings about the encoding stay in `file.notices`.
    """
    options = file.options
    named = formats_named(options.format, kind) if options.format else []
    if len(named) == 1:
        kind = named[0].kind
    elif kind is None and (options.turn_pattern or options.fields):
        kind = "transcript"
    rows = possible_formats(file, named)
    row = next((row for row in rows if row.kind == "document"), None)
    if kind is None and row and len(rows) == 1 and not row.may_be_speech:
        kind = "document"
    if row and kind == "document":
        return _read_as_document(row, file)
    if kind == "document":
        return _read_as_document(_recognised(file, binary=False)[0], file)
    must_be_speech = kind == "transcript" or row is None
    return _speech_or_document(file, row or _text_format(file), must_be_speech)


def _prefer_document(file: InputFile) -> Transcript | Document:
    """Read `file` as a document, unless it is captions or speech in JSON."""
    named = formats_named(file.options.format) if file.options.format else []
    if any(
        row.name in _WRITTEN_FOR_PEOPLE or row.is_binary for row in possible_formats(file, named)
    ):
        return read_file(file, "document")
    content = read_file(file, None)
    if isinstance(content, Transcript) and FAMILIES.get(content.dialect) in ("turns", "columns"):
        return read_file(file, "document")
    return content


def _speech_or_document(
    file: InputFile, row: Format, must_be_speech: bool
) -> Transcript | Document:
    """Read `file` in the format `row`, and return the transcript in its text.

    If it holds none, return the document, or raise `InputError` if it `must_be_speech`.
    """
    from .transcripts import Doubts, find_transcript, renamed

    if row.is_binary and not row.may_be_speech:
        raise InputError(
            f"is a {row.name.upper()}, which is read as a document only.", "unsupported"
        )
    converted = _read_as_document(row, file) if is_converted(row) else None
    text = file.delivering(converted or Document(file.text, row.name))
    # All transcript formats share one reader, so any row will do.
    found = TRANSCRIPT_FORMATS[0].read(text) if must_be_speech else find_transcript(text)
    if isinstance(found, Doubts):
        document = converted or _read_as_document(row, file)
        report = evolve(document.report, signs=found.signs)
        return evolve(document, notices=[*found.notices, *document.notices], report=report)
    assert isinstance(found, Transcript)
    (own,) = formats_named(found.dialect, "transcript")
    transcript = renamed(checked(found, own.own_text(text)), file.options.rename)
    return transcript if converted is None else _with_findings_of(converted, transcript)


def _with_findings_of(document: Document, transcript: Transcript) -> Transcript:
    """Return `transcript` with the metadata and warnings of the `document` it was found in.

    The lines of a converted file are not the file's, so its warnings name segments instead.
    """
    lines = [segment.line or 0 for segment in transcript.segments]
    notices = [
        evolve(n, message=f"segment {bisect_right(lines, n.line) or 1}: {n.message}", line=None)
        if n.line
        else n
        for n in transcript.notices
    ]
    report = evolve(
        transcript.report,
        samples={**document.report.samples, **transcript.report.samples},
        unchecked=[*document.report.unchecked, *transcript.report.unchecked],
    )
    return evolve(
        transcript,
        segments=[evolve(segment, line=None) for segment in transcript.segments],
        notices=[*document.notices, *notices],
        dropped=dict(Counter(document.dropped) + Counter(transcript.dropped)),
        title=transcript.title or document.title,
        author=document.author,
        date=transcript.date or document.date,
        report=report,
    )


def _text_format(file: InputFile) -> Format:
    """Return the document format, such as HTML, of a file that is only known to be speech."""
    by_suffix = (
        row for row in FORMATS if row.may_be_speech and file.suffix in row.suffixes.split()
    )
    rows = [row for row in (*by_suffix, *_recognised(file, binary=False)) if not row.is_binary]
    is_plain = not rows[0].may_be_speech or (rows[0].name == "markdown" and file.suffix in FAMILIES)
    return _PLAIN_TEXT if is_plain else rows[0]


def possible_formats(file: InputFile, named: list[Format]) -> list[Format]:
    """Return the formats that `file` may be in, or raise `InputError` if none is readable.

    The formats that the user `named` decide, or else a binary signature, the suffix, or the text.
    But a binary format that may hold a transcript, such as Word, wins over a name.
    """
    binary = _recognised(file, binary=True)
    if binary and not (named and not binary[0].may_be_speech):
        return binary
    if file.kind and not binary and not (named and file.options.encoding):
        raise refusal(file.kind)
    by_suffix = [row for row in FORMATS if file.suffix in row.suffixes.split()]
    if not named and file.suffix in _EXPORTED_AS_TEXT:
        is_page = _PAGE_OR_TABLE.search(file.text, 0, _HEAD_CHARACTERS)
        return formats_named("html" if is_page else _EXPORTED_AS_TEXT[file.suffix], "document")
    return named or _by_content_among(by_suffix, file) or _recognised(file, binary=False)


def _by_content_among(rows: list[Format], file: InputFile) -> list[Format]:
    """Narrow `rows`, which share a suffix, by the content of `file`.

    Of several document formats, the last takes what no other recognises.
    """
    special = [row for row in rows if row.kind == "document"][:-1]
    known = [row for row in special if row.recognise and row.recognise(file)]
    return known[:1] or [row for row in rows if row not in special]


def _recognised(file: InputFile, *, binary: bool) -> list[Format]:
    """Return a list of the first format that recognises the content of `file`, or an empty one."""
    rows = (row for row in FORMATS if row.is_binary == binary and row.recognise)
    return next(([row] for row in rows if row.recognise and row.recognise(file)), [])


def _read_as_document(row: Format, file: InputFile) -> Document:
    """Read `file` in the format `row`, check for lost text, and add headings and captions."""
    document = row.read(file)
    assert isinstance(document, Document)
    document = checked(document, row.own_text(file))
    if pattern := file.options.heading_pattern:
        from ...domain.reading.documents.stated_headings import with_stated_headings

        document = with_stated_headings(document, pattern)
    return with_captions(document)
