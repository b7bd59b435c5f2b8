"""The table of formats. A new format is one module, and one row here."""

import re
from typing import Literal

from ...domain.base.errors import ArgumentError, unknown_name
from ...domain.model.kind import Kind
from .format import Format, lazy

PICTURE_KINDS = ("png", "jpeg", "tiff")

# How a file with no known suffix, such as standard input, shows its format.
_OPENINGS = {
    "html": re.compile(r"(?i)\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype\s+html|html[\s>])"),
    "ipynb": re.compile(r'\s*+\{\s*+"cells"\s*+:\s*+\[\s*+\{\s*+"(?:cell_type|attachments)"'),
    "json": re.compile(r'(?:\s*+\[)?\s*+\{\s*+"[^"\n]*+"\s*+:'),
    "xml": re.compile(r"\s*+<\?xml\s"),
    "log": re.compile(r"(?:\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d[^\n]*+\n){2}"),
    "diff": re.compile(r"diff --git |--- [^\n]++\n\+\+\+ |(?:From|commit) [0-9a-f]{40}\b"),
}
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


_AS_IT_STANDS = lazy("documents.text", "own_text")


def _code(name: str, suffixes: str) -> Format:
    read = lazy("documents.code", "read", name)
    extra = ("code", "tree_sitter")
    return Format(name, "document", suffixes, "Source code", read, _AS_IT_STANDS, extra=extra)


def _office(name: str, suffixes: str, summary: str, module: str, *arguments: str) -> Format:
    """A format that is known by its signature, whatever the file is called."""
    read, own = (lazy(f"documents.{module}", job, *arguments) for job in ("read", "own_text"))
    return Format(name, "document", suffixes, summary, read, own, lambda f: f.kind == name, True)


def _text(name: str, suffixes: str, summary: str, reader: str, *arguments: str) -> Format:
    module, _, function = reader.partition(":")
    read = lazy(f"documents.{module}", function or "read", *arguments)
    opening = _OPENINGS.get(name)
    recognise = (lambda file: opening.match(file.text) is not None) if opening else None
    return Format(name, "document", suffixes, summary, read, _AS_IT_STANDS, recognise)


def _converted(name: str, suffixes: str, summary: str, module: str) -> Format:
    """A text format whose reader rewrites the text, as HTML's does."""
    row = _text(name, suffixes, summary, module)
    return row._replace(own_text=lazy(f"documents.{module}", "own_text"))


def _or_speech(row: Format) -> Format:
    return row._replace(may_be_speech=True)


Family = Literal["cues", "ass", "ttml", "turns", "columns", "json"]
"""Formats that one reader reads."""

_SPEECH: tuple[tuple[str, Family, str, str], ...] = (
    ("vtt", "cues", ".vtt .webvtt", "WebVTT captions"),
    ("srt", "cues", ".srt", "SubRip captions"),
    ("sbv", "cues", ".sbv", "YouTube captions"),
    ("ass", "ass", ".ass .ssa", "ASS and SSA subtitles"),
    ("ttml", "ttml", ".ttml .dfxp", "TTML and YouTube's XML captions"),
    ("plain", "turns", "", "Turns in text, Markdown, HTML or Word"),
    ("zoom-chat", "turns", "", "Zoom's saved chat"),
    ("whatsapp", "turns", "", "WhatsApp's exported chat"),
    ("slack", "json", "", "A day of a Slack export"),
    ("chatgpt", "json", "", "ChatGPT's exported conversations"),
    ("claude", "json", "", "Claude's exported conversations"),
    ("tsv", "columns", ".tsv", "Speech in columns, with tabs"),
    ("csv", "columns", ".csv", "Speech in columns, with commas or semicolons"),
    ("json", "json", ".json", "Speech in JSON of any shape"),
    ("jsonl", "json", ".jsonl", "Speech in JSON Lines"),
    ("segments", "json", "", "chunkfit's own segments"),
    ("assemblyai", "json", "", "AssemblyAI's JSON"),
    ("aws", "json", "", "Amazon Transcribe's JSON"),
    ("azure", "json", "", "Azure Speech's JSON"),
    ("deepgram", "json", "", "Deepgram's JSON"),
    ("elevenlabs", "json", "", "ElevenLabs' JSON"),
    ("google", "json", "", "Google Speech-to-Text's JSON"),
    ("json3", "json", ".json3", "YouTube's JSON captions"),
    ("openai", "json", "", "OpenAI's plain and words-only replies"),
    ("podcast", "json", "", "Podcasting 2.0 JSON"),
    ("rev", "json", "", "Rev's JSON"),
    ("whisper", "json", "", "Whisper's JSON"),
    ("whisper-cpp", "json", "", "whisper.cpp's JSON"),
    ("whisperx", "json", "", "WhisperX's JSON"),
)

_READ_SPEECH = lazy("transcripts", "read")
TRANSCRIPT_FORMATS = tuple(
    Format(
        name, "transcript", suffixes, summary, _READ_SPEECH, lazy("transcripts", "own_text", name)
    )
    for name, _, suffixes, summary in _SPEECH
)

FAMILIES = {
    key: family for name, family, suffixes, _ in _SPEECH for key in (name, *suffixes.split())
}
"""The family of each transcript format, by its name and by each of its suffixes."""

FORMATS = (
    *TRANSCRIPT_FORMATS,
    Format(
        "pdf",
        "document",
        ".pdf",
        "PDF, with pages, headings and tables",
        lazy("documents.pdf", "read"),
        lazy("documents.pdf", "own_text"),
        lambda file: file.data.startswith(b"%PDF-"),
        is_binary=True,
    ),
    Format(
        "image",
        "document",
        ".png .jpg .jpeg .tif .tiff",
        "PNG, JPEG and TIFF pictures of text, with --ocr",
        lazy("documents.pdf", "read_picture"),
        lazy("documents.pdf", "own_text_of_picture"),
        lambda file: file.kind in PICTURE_KINDS,
        is_binary=True,
    ),
    _or_speech(_office("docx", ".docx .docm .dotx", "Word", "docx")),
    _or_speech(_office("doc", ".doc", "Word 97 to 2003", "legacy.doc")),
    _or_speech(_office("rtf", ".rtf", "Rich text", "legacy.rtf")),
    _or_speech(_office("odt", ".odt", "OpenDocument text", "odf", "odt")),
    _office("pptx", ".pptx .pptm .ppsx", "PowerPoint", "slides.pptx"),
    _office("ppt", ".ppt .pps", "PowerPoint 97 to 2003", "slides.ppt"),
    _office("odp", ".odp", "OpenDocument slides", "odf", "odp"),
    _office("xlsx", ".xlsx .xlsm", "Excel", "sheets.xlsx"),
    _office("xls", ".xls", "Excel 97 to 2003, also its XML", "sheets.xls"),
    _office("ods", ".ods", "OpenDocument sheets", "odf", "ods"),
    _office("epub", ".epub", "Books", "epub"),
    _office("eml", ".eml .mht .mhtml", "E-mail, with attachments", "mail", "eml"),
    _office("msg", ".msg", "Outlook's messages", "mail", "msg"),
    _office("mbox", ".mbox", "Mailboxes", "mail", "mbox"),
    _or_speech(_converted("html", ".html .htm .xhtml", "Web pages", "html")),
    _converted("ipynb", ".ipynb", "Jupyter notebooks", "notebook"),
    _converted("docling", ".json", "docling's JSON", "docling")._replace(
        recognise=lambda file: bool(re.search(r'"schema_name": ?"DoclingDocument"', file.text))
    ),
    _or_speech(_text("csv", ".csv", "Tables with commas or semicolons", "data.delimited", "csv")),
    _or_speech(_text("tsv", ".tsv .tab", "Tables with tabs", "data.delimited", "tsv")),
    _or_speech(_text("json", ".json .geojson", "JSON", "data.json_records", "json")),
    _or_speech(_text("jsonl", ".jsonl .ndjson", "JSON Lines", "data.json_records", "jsonl")),
    _text("yaml", ".yaml .yml", "YAML", "data.yaml_records"),
    _or_speech(_text("xml", ".xml", "XML", "data.xml_records")),
    _or_speech(_text("log", ".log", "Logs", "data.logs")),
    _text("diff", ".diff .patch", "Diffs", "data.diffs"),
    _text("rst", ".rst", "reStructuredText", "light_markup:read_rst"),
    _text("asciidoc", ".adoc .asciidoc", "AsciiDoc", "light_markup:read_asciidoc"),
    _text("latex", ".tex .latex", "LaTeX", "light_markup:read_latex"),
    _text("mdx", ".mdx", "Markdown with components", "light_markup:read_mdx"),
    Format(
        "markdown",
        "document",
        ".md .markdown",
        "Markdown",
        lazy("documents.markdown", "read"),
        _AS_IT_STANDS,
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
        ".txt .text",
        "Plain text",
        lazy("documents.text", "read"),
        _AS_IT_STANDS,
        lambda _file: True,
        may_be_speech=True,
    ),
)


def is_converted(row: Format) -> bool:
    """Whether a document's text is its reader's work, and not the file's as it stands."""
    return row.own_text is not _AS_IT_STANDS


def formats_named(name: str, kind: Kind | None = None) -> list[Format]:
    """The rows that `--format NAME` stands for, if an input of `kind` is wanted."""
    named = [row for row in FORMATS if row.name == name]
    if not named:
        raise unknown_name("format", name, dict.fromkeys(row.name for row in FORMATS))
    if wanted := [row for row in named if kind in (None, row.kind)]:
        return wanted
    raise ArgumentError(f"{name} is a {named[0].kind} format, not a {kind} format.")
