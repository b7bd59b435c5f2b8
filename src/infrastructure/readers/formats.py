"""The table of formats. A new format is one module, and one row here."""

from ...domain.errors import ArgumentError, unknown_name
from ...domain.kind import Kind
from .document_rows import DOCUMENT_FORMATS
from .format import Format
from .pdf_rows import PDF_FORMATS
from .transcript_rows import TRANSCRIPT_FORMATS

FORMATS = (*TRANSCRIPT_FORMATS, *PDF_FORMATS, *DOCUMENT_FORMATS)


def formats_named(name: str, kind: Kind | None = None) -> list[Format]:
    """The rows that `--format NAME` stands for, if an input of `kind` is wanted."""
    named = [row for row in FORMATS if row.name == name]
    if not named:
        raise unknown_name("format", name, dict.fromkeys(row.name for row in FORMATS))
    if wanted := [row for row in named if kind in (None, row.kind)]:
        return wanted
    raise ArgumentError(f"{name} is a {named[0].kind} format, not a {kind} format.")
