"""Rows of the table of formats."""

import re

from .format import Format, lazy

_WEB_PAGE = re.compile(r"\s*+<(?:!doctype\s+html|html[\s>])", re.IGNORECASE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


def _code(name: str, suffixes: str) -> Format:
    return Format(name, "document", suffixes, "Source code", lazy("documents.code", "read", name))


DOCUMENT_FORMATS = (
    Format(
        "docx",
        "document",
        ".docx",
        "Word",
        lazy("documents.docx", "read"),
        lambda file: file.kind == "docx",
        is_binary=True,
        may_be_speech=True,
    ),
    Format(
        "html",
        "document",
        ".html .htm .xhtml",
        "Web pages",
        lazy("documents.html", "read"),
        lambda file: _WEB_PAGE.match(file.text) is not None,
        may_be_speech=True,
    ),
    Format(
        "markdown",
        "document",
        ".md .markdown",
        "Markdown",
        lazy("documents.markdown", "read"),
        lambda file: _MARKDOWN_HEADING.search(file.text) is not None,
        may_be_speech=True,
    ),
    _code("python", ".py .pyi .pyw"),
    _code("javascript", ".js .jsx .mjs .cjs"),
    _code("typescript", ".ts .mts .cts"),
    _code("tsx", ".tsx"),
    _code("go", ".go"),
    _code("rust", ".rs"),
    _code("java", ".java"),
    _code("c", ".c .h"),
    _code("cpp", ".cpp .cc .cxx .c++ .hpp .hh .hxx .h++ .ipp .tpp .inl .cppm .ixx"),
    # Last, since it takes whatever no other row recognises.
    Format(
        "text",
        "document",
        ".txt .text .rst",
        "Plain text",
        lazy("documents.text", "read"),
        lambda _file: True,
        may_be_speech=True,
    ),
)
