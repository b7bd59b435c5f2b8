"""The `Readers` port, from the table of formats."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ...application.ports import RawText, Readers, Reading, Source, Wanted
from ...application.ports.read_options import ReadOptions
from ...domain.model.notice import Notice
from .decoding import decode
from .formats import FORMATS, formats_named

if TYPE_CHECKING:
    from ...domain.model.document import Document


def _read(source: Source, options: ReadOptions, kind: Wanted) -> Reading:
    from .reader import read_source

    return read_source(source, options, kind)


def _raw_text(source: Source, options: ReadOptions) -> RawText | None:
    from .raw_text import raw_text

    return raw_text(source, options)


def _read_text(text: str, format: str, heading_pattern: str | None) -> "Document":
    from .reader import read_text

    return read_text(text, format, heading_pattern)


def _plain_text(data: bytes, encoding: str | None) -> tuple[str, list[Notice]]:
    text, _, notices = decode(data, encoding)
    return text, notices


def _check(options: ReadOptions) -> None:
    if options.format is not None:
        formats_named(options.format)
    if options.encoding is not None:
        decode(b"", options.encoding)
    if options.heading_pattern is not None:
        from ...domain.base.text.patterns import LinePattern

        LinePattern(options.heading_pattern, "heading_pattern")
    if options.turn_pattern or options.fields:
        from .transcripts import check_options

        check_options(options)


def _extras_for(format: str) -> list[str]:
    extras = (row.extra for row in FORMATS if row.name == format and row.extra)
    return [name for name, module in extras if find_spec(module)]


def _suffixes_for(options: ReadOptions) -> frozenset[str]:
    rows = (row for row in FORMATS if options.ocr or row.name != "image")
    return frozenset(suffix for row in rows for suffix in row.suffixes.split())


class _TableReaders(Readers):
    def __reduce__(self) -> str | tuple[Any, ...]:
        """Go to a worker by name. Pickling the table would take longer than most files do."""
        return "READERS" if self is READERS else (Readers, tuple(self))


READERS = _TableReaders(
    FORMATS, _read, _raw_text, _read_text, _plain_text, _check, _extras_for, _suffixes_for
)
