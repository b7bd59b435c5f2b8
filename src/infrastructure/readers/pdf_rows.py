"""Rows of the table of formats."""

from .format import Format, lazy

PICTURE_KINDS = ("png", "jpeg", "tiff")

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
    Format(
        "image",
        "document",
        ".png .jpg .jpeg .tif .tiff",
        "PNG, JPEG and TIFF pictures of text, with --ocr",
        lazy("documents.pdf", "read_picture"),
        lambda file: file.kind in PICTURE_KINDS,
        is_binary=True,
    ),
)
