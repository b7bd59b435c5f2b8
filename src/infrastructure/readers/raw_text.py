"""A text file's words as they stand, for an index that cannot wait for the file's reader."""

import html
import re

from ...application.ports import RawText, Source
from ...application.ports.read_options import ReadOptions
from .documents.markdown.masks import front_matter
from .formats import FAMILIES, FORMATS, formats_named, is_converted
from .input_file import InputFile
from .reader import possible_formats

# In these, words are escaped or lie in pieces between markup, so only a reader can tell them.
_ENCODED = ("json", "jsonl", "xml", "ass", "ttml")
_HEAD = 2000
_OPENS_AS_CAPTIONS = re.compile(r"\s*+(?:WEBVTT|\d++\s++[\d:.,]++ *+-->)")
_CUE_TIMING = re.compile(r"\n(?:(?<=\n\n)[\w/-]*\d[\w/-]*+\n)?[\d:.,]++ *+-->[^\n]*+")
_VOICE = re.compile(r"<v[ .]([^<>\n]*+)>")
_CUE_TAG = re.compile(r"</?(?:[cibuv]|ruby|rt|lang|font|\d[\d:.]++)\b[^<>\n]*+>|\{\\[^{}\n]*+\}")
_PAYLOAD = re.compile(r"base64,[A-Za-z0-9+/=]{100,}+")
_OPENING_HEADING = re.compile(r"\s*+(?:#{1,6} +([^\n]{1,200})|([^\n]{1,200})\n={3,}\s)")


def raw_text(source: Source, options: ReadOptions) -> RawText | None:
    """Return the text of `source` without reading its structure.

    Returns `None` if its reader would give words that do not stand in that text.
    """
    file = InputFile(source.name, source.data, options)
    if options.rename or _needs_its_reader(file):
        return None
    text = file.text
    if _OPENS_AS_CAPTIONS.match(text):
        spoken = _CUE_TAG.sub("", _VOICE.sub(r" \1 ", _CUE_TIMING.sub("", f"\n{text}")))
        return RawText(html.unescape(spoken))
    if file.suffix in (".vtt", ".webvtt", ".srt"):
        return None  # It is not what its name says, so its reader may have something to report.
    stated = front_matter(text)
    heading = _OPENING_HEADING.match(text, stated.end) if _may_have_headings(file) else None
    title = stated.title or (heading and (heading[1] or heading[2]))
    return RawText(_PAYLOAD.sub("", text), title, stated.date)


def _needs_its_reader(file: InputFile) -> bool:
    named = formats_named(file.options.format) if file.options.format else []
    for row in possible_formats(file, named):
        if row.name in _ENCODED or FAMILIES.get(row.name) in _ENCODED:
            return True
        if row.kind == "document" and is_converted(row):
            return True
    head = InputFile.of_text(file.text[:_HEAD], file.options)
    return any(row.name in _ENCODED and row.recognise and row.recognise(head) for row in FORMATS)


def _may_have_headings(file: InputFile) -> bool:
    """Whether a line that opens with `#` is a heading, and not a comment or data."""
    rows = [row.name for row in FORMATS if file.suffix in row.suffixes.split()]
    return not rows or rows[0] in ("markdown", "mdx", "rst", "text")
