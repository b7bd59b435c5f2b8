"""Rows of the table of formats."""

from .format import Format, lazy

PDF_FORMATS = (
    Format(
        "pdf",
        "document",
        ".pdf",
        "PDF, with pages, headings and tables",
        lazy("documents.pdf", "read"),
        lambda file: file.data.startswith(b"%PDF-"),
        is_binary=True,
    ),
)
