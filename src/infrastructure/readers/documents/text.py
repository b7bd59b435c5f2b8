"""Plain text, and the pictures that any text may hold as data URIs."""

import re

from attrs import evolve

from ....domain.model.document import Document
from ....domain.model.read_report import ReadReport
from ....domain.reading.content.conservation import OwnText
from ..input_file import InputFile

_MARK = ";base64,"
# A short payload does no harm, and may be what the text is about.
_PAYLOAD = re.compile(
    rf"data:[\w/+.;=-]{{0,200}}{_MARK}([A-Za-z0-9+/]{{64}}(?:[A-Za-z0-9+/]|\n(?=[\w+/]{{60}}))*+=*)"
)
_SHORTEST_OMITTED = 200


def read(file: InputFile) -> Document:
    """The file as plain text."""
    return without_payloads(Document(file.text))


def own_text(file: InputFile) -> list[OwnText]:
    """The own text of any format that is delivered as it stands."""
    return [OwnText("line {}", file.text)]


def without_payloads(document: Document) -> Document:
    """`document`, in which the payload of each long data URI falls between chunks."""
    text = document.text
    found = _PAYLOAD.finditer(text) if _MARK in text else ()
    spans = [uri.span(1) for uri in found if uri.end() - uri.start(1) >= _SHORTEST_OMITTED]
    if not spans:
        return document
    size = sum(end - start - text.count("\n", start, end) for start, end in spans)
    report = ReadReport(samples={"data_uris": text[spans[0][0] : spans[0][0] + 40]})
    dropped = {**document.dropped, "data_uris": size}
    return evolve(document, omitted=spans, dropped=dropped, report=report)
